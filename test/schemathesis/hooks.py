"""Steers generated requests past the 404s and the first refusals, with the valid ones in valid.json.

It logs each answer's operation and status to statuses.txt.
"""

import base64
import collections
import json
import os
import pathlib
import random

import schemathesis

VALID = json.loads(pathlib.Path("valid.json").read_text(encoding="utf-8"))
# What generation seldom comes up with. In the API's JSON, a string may stand for a number.
AWKWARD = {
    str: [
        "a\0b",
        "a" * 10_000,
        "İ" * 90,
        " ",
        "../..",
        "%_!\\",
        "9223372036854775807",
        "-9223372036854775808",
    ],
    int: [-1, 2**31 - 1, -(2**31)],
    float: ["NaN", "Infinity", 1e308, -1e308, 5e-324],
}
CURSORS = [
    b"null",
    b"-1",
    b"9223372036854775807",
    b'"\xff"',
    b'"\\u0000"',
    b'"\\ud800"',
    b'"../"',
    b"{}",
    b"[]",
]
example_ids = set()
sent = collections.Counter()


def name_of(operation):
    return operation.definition.raw["operationId"]


def body_of(operation, valid):
    """Returns the media type and the body, or None twice."""
    content = base64.b64decode(valid["body"])
    for media_type in operation.definition.raw.get("requestBody", {}).get(
        "content", {}
    ):
        return media_type, json.loads(
            content or "{}"
        ) if media_type == "application/json" else content
    return None, None


@schemathesis.hook
def before_add_examples(context, examples):
    """Has every operation begin with its valid requests, before any other has changed a setting."""
    for valid in VALID[name_of(context.operation)]:
        media_type, body = body_of(context.operation, valid)
        content = {"media_type": media_type, "body": body} if media_type else {}
        case = context.operation.Case(
            path_parameters=dict(valid["path"]), query=dict(valid["query"]), **content
        )
        example_ids.add(case.id)
        examples.append(case)


@schemathesis.hook
def before_call(context, case, kwargs):
    name = name_of(case.operation)
    count = sent[name]
    sent[name] += 1
    valid = VALID[name][count % len(VALID[name])]
    case.headers["Authorization"] = "Bearer " + valid["token"]
    if case.id in example_ids:
        return
    choose = random.Random(f"{os.environ['SEED']} {name} {count}")
    generated, case.path_parameters = case.path_parameters, dict(valid["path"])
    if generated and choose.random() < 0.2:
        key = choose.choice(sorted(generated))
        case.path_parameters[key] = generated[key]
    # Half are valid but for one field, since a handler stops at the first that is wrong.
    _, body = body_of(case.operation, valid)
    if count % 2 == 0 and isinstance(case.query, dict):
        case.query = spoil(valid["query"], case.query, choose)
    if count % 2 == 0 and isinstance(body, dict) and isinstance(case.body, dict):
        case.body = spoil(body, case.body, choose)


def spoil(valid, generated, choose):
    """Returns valid with one field, however deep, as it was generated or as something awkward of its kind."""
    if isinstance(generated, dict):
        valid = valid if isinstance(valid, dict) else {}
        if not generated:
            return dict(valid)
        key = choose.choice(list(generated))
        if key == "pageToken":
            return valid | {
                key: base64.urlsafe_b64encode(choose.choice(CURSORS))
                .decode()
                .rstrip("=")
            }
        return valid | {key: spoil(valid.get(key), generated[key], choose)}
    if isinstance(generated, list) and generated:
        return [
            spoil(
                valid[0] if isinstance(valid, list) and valid else None,
                generated[0],
                choose,
            )
        ]
    awkward = AWKWARD.get(type(generated))
    return choose.choice(awkward) if awkward and choose.random() < 0.6 else generated


@schemathesis.hook
def after_call(context, case, response):
    with open("statuses.txt", "a", encoding="utf-8") as statuses:
        print(name_of(case.operation), response.status_code, file=statuses)
