"""Tries MCP both ways: the official Python client before Turnout, the reference server behind it.

Needs `pip install mcp` and `npm install -g @modelcontextprotocol/server-everything`.
"""

import asyncio
import json
import tempfile
from pathlib import Path

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

from harness import Client, expect, parser, serve

THEME = b"""
[[mcp_servers]]
name = "everything"
include = ["*"]

[[tools]]
name = "echo"
description = "Repeats a message."
complexity = "simple"
kind = "mcp"
server = "everything"
effect = "read"

[[rules]]
tool = "echo"
patterns = ["repeat {message}"]
"""


async def use(admin: Client, mode: str, revision: str) -> None:
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {admin.key}"}, timeout=60)
    transport = streamable_http_client(f"{admin.url}/mcp/demo", http_client=http)
    async with http, mcp.Client(transport, mode=mode) as client:
        expect(f"the client speaks {revision}", client.protocol_version == revision)
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        expect("it lists the theme's tools, and ask", {"echo", "get-sum", "ask"} <= tools.keys())

        added = await client.call_tool("get-sum", {"a": 2, "b": 40})
        expect("it calls a tool", "42" in added.model_dump_json() and not added.is_error)
        weather = await client.call_tool("get-structured-content", {"location": "Chicago"})
        expect("a result fits its output schema", "temperature" in weather.structured_content)
        image = await client.call_tool("get-tiny-image")
        expect("an image comes through", any(block.type == "image" for block in image.content))
        expect("bad arguments are a tool's error", (await client.call_tool("get-sum")).is_error)

        asked = (await client.call_tool("ask", {"text": "repeat hello"})).structured_content
        expect("ask gives the decision", (asked["decision"], asked["llm_calls"]) == ("MATCH", 0))
        routed = await client.call_tool("ask", {"text": "sing", "route": True})
        expect("route gives NO_MATCH back", routed.structured_content["decision"] == "NO_MATCH")


def main() -> None:
    turnout = parser(__doc__).parse_args().turnout
    with tempfile.TemporaryDirectory() as folder:
        servers = Path(folder, "mcp.toml")
        servers.write_text('everything = { command = "mcp-server-everything", args = ["stdio"] }')
        with serve(turnout, mcp_servers=str(servers)) as server:
            created = server.operator.call("POST", "/v1/tenants", {"name": "Interop"})
            lending = {"mcp_servers": ["everything"]}
            server.operator.call("PATCH", f"/v1/tenants/{created['id']}", lending)
            admin = Client(server.operator.port, created["admin_key"])

            found = admin.call("POST", "/v1/mcp/discover", {"name": "everything"})["tools"]
            expect(f"the server's {len(found)} tools are discovered", len(found) > 1)
            admin.call("PUT", "/v1/themes/demo", THEME, "application/toml")
            reply = admin.call("POST", "/v1/themes/demo/ask", {"text": "repeat Bonjour, l'été"})
            shown = json.dumps(reply["answer"], ensure_ascii=False)
            holds = (reply["answer"], reply["llm_calls"]) == ("Echo: Bonjour, l'été", 0)
            expect(f"a rule calls echo with no LLM: {shown}", holds)

            expect("no key is a 401", Client(admin.port).send("POST", "/mcp/demo", {})[0] == 401)
            asyncio.run(use(admin, "legacy", "2025-11-25"))
            asyncio.run(use(admin, "auto", "2026-07-28"))


if __name__ == "__main__":
    main()
