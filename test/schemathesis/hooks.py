"""Steers generated requests past the 404s and the first refusals, with the valid ones in valid.json.

It logs each answer's operation and status to statuses.txt.
"""

import base64
import collections
import json
import pathlib

import schemathesis

VALID = json.loads(pathlib.Path("valid.json").read_text(encoding="utf-8"))
STATUSES = pathlib.Path("statuses.txt").open("w", encoding="utf-8", buffering=1)
examples_ids = set()
sent = collections.Counter()


def name_of(operation):
    return operation.definition.raw["operationId"]


def body_of(operation, valid):
    """Returns the media type and the body, or None twice."""
    content = base64.b64decode(valid["body"])
    for media_type in operation.definition.raw.get("requestBody", {}).get("content", {}):
        return media_type, json.loads(content or "{}") if media_type == "application/json" else content
    return None, None


@schemathesis.hook
def before_add_examples(context, examples):
    """Has every operation begin with its valid requests, before any other has changed a setting."""
    for valid in VALID[name_of(context.operation)]:
        media_type, body = body_of(context.operation, valid)
        content = {"media_type": media_type, "body": body} if media_type else {}
        case = context.operation.Case(path_parameters=dict(valid["path"]), query=dict(valid["query"]), **content)
        examples_ids.add(case.id)
        examples.append(case)


@schemathesis.hook
def before_call(context, case, kwargs):
    name = name_of(case.operation)
    count = sent[name]
    sent[name] += 1
    valid = VALID[name][count % len(VALID[name])]
    case.headers["Authorization"] = "Bearer " + valid["token"]
    if case.id in examples_ids:
        return
    # One request in four keeps a generated part of its path.
    generated = one_of(case.path_parameters, count // 4) if count % 4 == 3 else {}
    case.path_parameters = valid["path"] | generated
    # Every other one is valid but for one field, since a handler stops at the first that is wrong.
    if count % 2 == 0 and isinstance(case.query, dict):
        case.query = valid["query"] | one_of(case.query, count // 2)
    _, body = body_of(case.operation, valid)
    if count % 2 == 0 and isinstance(body, dict) and isinstance(case.body, dict):
        case.body = body | one_of(case.body, count // 2)


def one_of(fields, index):
    items = list((fields or {}).items())
    return dict([items[index % len(items)]]) if items else {}


@schemathesis.hook
def after_call(context, case, response):
    print(name_of(case.operation), response.status_code, file=STATUSES)
