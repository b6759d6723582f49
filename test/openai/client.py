"""Uses Warren with OpenAI's client, which OPENAI_BASE_URL and OPENAI_API_KEY are all the setup of."""

import base64

import openai

client = openai.OpenAI()


def user(content):
    return {"role": "user", "content": content}


def refusal(kind, call):
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def ask(text, **options):
    return client.chat.completions.create(
        model="Helper", messages=[user(text)], **options
    )


assert [model.id for model in client.models.list()] == ["Helper"]
assert client.models.retrieve("Helper").owned_by == "python"

first = ask("Write", temperature=0.2, max_tokens=100)
answer = first.choices[0]
assert (answer.message.content, answer.finish_reason) == ("Written.", "stop"), answer
assert (
    first.usage.total_tokens
    == first.usage.prompt_tokens + first.usage.completion_tokens
    > 0
)

# The answer goes back as the client's own object, and the model still has the first turn's tool result.
history = [user("Write"), answer.message, user("Count")]
with client.chat.completions.stream(
    model="Helper", messages=history, stream_options={"include_usage": True}
) as stream:
    pieces = [event.delta for event in stream if event.type == "content.delta"]
    second = stream.get_final_completion()
assert "".join(pieces) == second.choices[0].message.content == "1 results, 0 images", (
    pieces
)
assert second.usage.completion_tokens > 0

image = {
    "url": "data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n\0").decode()
}
seen = ask(
    [{"type": "text", "text": "Count"}, {"type": "image_url", "image_url": image}]
)
assert seen.choices[0].message.content == "0 results, 1 images"

assert refusal(openai.BadRequestError, lambda: ask("Count", n=2)).param == "n"
assert (
    refusal(openai.NotFoundError, lambda: client.models.retrieve("a/b")).code
    == "model_not_found"
)
assert (
    refusal(
        openai.NotFoundError,
        lambda: client.embeddings.create(model="Helper", input="a"),
    ).code
    == "unknown_url"
)
assert (
    refusal(
        openai.AuthenticationError, client.with_options(api_key="wrong").models.list
    ).code
    == "invalid_api_key"
)
assert (
    refusal(openai.InternalServerError, lambda: ask("Fail")).code
    == "model_unauthorized"
)
assert (
    refusal(openai.APIError, lambda: list(ask("Fail later", stream=True))).code
    == "model_unauthorized"
)
