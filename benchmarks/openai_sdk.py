"""Tries the OpenAI-compatible API with the official `openai` package (pip install openai)."""

from collections.abc import Callable
from typing import Any

import openai

from harness import expect, parser, serve

THEME = b"""
[[tools]]
name = "double"
description = "Doubles a number."
complexity = "simple"
kind = "formula"
formula = "n * 2"
reply = "That makes {{ result }}."
input_schema = { type = "object", required = ["n"], properties = { n = { type = "number" } } }

[[tools]]
name = "check"
description = "Checks the server."
complexity = "tool"
kind = "http"
effect = "write"
url = "SERVER/healthz"
reply = "Checked."

[[rules]]
tool = "double"
patterns = ["double {n}"]

[[rules]]
tool = "check"
patterns = ["check the server"]
"""


def raises(kind: type[Exception], call: Callable[[], object]) -> bool:
    try:
        call()
    except kind:
        return True
    return False


def ask(client: Any, *said: str, model: str = "sums", **parameters: Any) -> Any:
    roles = ["user", "assistant"]
    messages = [{"role": roles[n % 2], "content": text} for n, text in enumerate(said)]
    return client.chat.completions.create(model=model, messages=messages, **parameters)


def main() -> None:
    with serve(parser(__doc__).parse_args().turnout) as server:
        admin = server.tenant()
        theme = THEME.replace(b"SERVER", admin.url.encode())
        admin.call("PUT", "/v1/themes/sums", theme, "application/toml")
        client = openai.OpenAI(base_url=f"{admin.url}/v1", api_key=admin.key, max_retries=0)

        expect("models", [model.id for model in client.models.list()] == ["sums"])
        plain = ask(client, "double 21", temperature=0)
        expect("plain", plain.choices[0].message.content == "That makes 42.")
        expect("the decision", plain.turnout["llm_calls"] == 0)

        chunks = list(ask(client, "double 2", stream=True, stream_options={"include_usage": True}))
        text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)
        expect("streamed", text == "That makes 4." and chunks[-1].usage.total_tokens == 0)

        question = ask(client, "check the server").choices[0].message.content
        confirmed = ask(client, "check the server", question, "yes")
        expect("multi-turn", confirmed.choices[0].message.content == "Checked.")

        stranger = client.with_options(api_key="wrong")
        expect("401", raises(openai.AuthenticationError, lambda: ask(stranger, "hi")))
        expect("404", raises(openai.NotFoundError, lambda: ask(client, "hi", model="other")))
        expect("422", raises(openai.UnprocessableEntityError, lambda: ask(client, "hi", n=2)))
        tenant = server.operator.call("GET", "/v1/tenants")["tenants"][0]["id"]
        server.operator.call("PATCH", f"/v1/tenants/{tenant}/limits", {"requests_per_minute": 1})
        expect("429", raises(openai.RateLimitError, lambda: [ask(client, "hi") for _ in "abc"]))


if __name__ == "__main__":
    main()
