"""The peers that `speed.py` measures, and the instant model server that all of them call."""

import asyncio
import json
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Client, free_port, running, wait_for
from load import Target

MESSAGES = [{"role": "user", "content": "What is the capital of country number @?"}]
# It ends LlamaIndex's ReAct loop, and ours, at the first step.
COMPLETION = {
    "id": "chatcmpl-1",
    "object": "chat.completion",
    "created": 1,
    "model": "instant",
    "choices": [
        {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": "Thought: I know. Answer: Paris."},
        }
    ],
    "usage": {"prompt_tokens": 20, "completion_tokens": 8, "total_tokens": 28},
}
NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{ worker_connections 4096; }}
http {{
  access_log off; keepalive_requests 100000000; default_type application/json;
  server {{ listen 127.0.0.1:{port}; location / {{ return 200 '{reply}'; }} }}
}}
"""
TENSORZERO = """
[gateway]
disable_pseudonymous_usage_analytics = true
observability.enabled = false
[models.instant]
routing = ["instant"]
[models.instant.providers.instant]
type = "openai"
api_base = "{base_url}"
model_name = "instant"
api_key_location = "none"
"""
START_TENSORZERO = """
import signal, sys, tensorzero
gateway = tensorzero._start_http_gateway(
    config_file=sys.argv[1], clickhouse_url=None, postgres_url=None, valkey_url=None,
    async_setup=False)
open(sys.argv[2], "w").write(gateway.base_url)
signal.pause()
"""


@contextmanager
def instant_model(folder: Path) -> Iterator[str]:
    """nginx, with one fixed completion. Yields its base URL."""
    port, config = free_port(), folder / "nginx.conf"
    config.write_text(NGINX.format(folder=folder, port=port, reply=json.dumps(COMPLETION)))
    with running(["nginx", "-c", config], folder / "nginx.log"):
        wait_for("nginx", lambda: Client(port).send("GET", "/"))
        yield f"http://127.0.0.1:{port}/v1"


@contextmanager
def tensorzero(base_url: str, folder: Path) -> Iterator[Target]:
    """Its Rust gateway, with no authentication and no log."""
    config, address = folder / "tensorzero.toml", folder / "tensorzero.url"
    config.write_text(TENSORZERO.format(base_url=base_url))
    command: list[str | Path] = [sys.executable, "-c", START_TENSORZERO, config, address]
    with running(command, folder / "tensorzero.log") as process:
        wait_for("TensorZero", address.read_text)
        body = {"model": "tensorzero::model_name::instant", "messages": MESSAGES}
        yield Target(f"{address.read_text()}/chat/completions", body, process.pid)


@contextmanager
def litellm(base_url: str, folder: Path) -> Iterator[Target]:
    """Its proxy, with a master key and one worker."""
    port, config, key = free_port(), folder / "litellm.yaml", f"sk-{secrets.token_hex(16)}"
    model = {"model": "openai/instant", "api_base": base_url, "api_key": "none"}
    config.write_text(json.dumps({"model_list": [{"model_name": "m", "litellm_params": model}]}))
    program = Path(sys.executable).with_name("litellm")
    options = ["--config", str(config), "--host", "127.0.0.1", "--port", str(port)]
    environment = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MASTER_KEY": key}
    with running([program, *options], folder / "litellm.log", environment) as process:
        client = Client(port, key)
        wait_for("LiteLLM", lambda: client.send("GET", "/v1/models")[0] == 200)
        body = {"model": "m", "messages": MESSAGES}
        headers = {"Authorization": f"Bearer {key}"}
        yield Target(f"{client.url}/v1/chat/completions", body, process.pid, headers)


def llama_index_cpu_us(base_url: str, descriptions: list[str], requests: int = 200) -> float:
    """CPU for a request that an LLM classifies and a ReAct agent then answers in one step."""
    from llama_index.core.agent.workflow import ReActAgent
    from llama_index.core.tools import FunctionTool
    from llama_index.llms.openai_like import OpenAILike

    def look_up(item: str) -> str:
        return item

    llm = OpenAILike(model="instant", api_base=base_url, api_key="none", is_chat_model=True)
    tools = [
        FunctionTool.from_defaults(look_up, name=f"tool_{n}", description=description)
        for n, description in enumerate(descriptions)
    ]
    agent = ReActAgent(tools=[*tools], llm=llm, streaming=False)

    async def answer(count: int) -> None:
        for n in range(count):
            text = f"What is the capital of country number {n}?"
            await llm.acomplete(f"Reply direct, tool or react. Tools: {descriptions}\n{text}")
            await agent.run(text)

    async def timed() -> float:
        await answer(10)
        before = time.process_time()
        await answer(requests)
        return (time.process_time() - before) / requests * 1e6

    return asyncio.run(timed())
