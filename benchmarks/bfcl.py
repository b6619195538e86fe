"""Publishes each tool set of BFCL's "multiple" file, and has a scripted model make the right call.

The data is the Berkeley Function Calling Leaderboard's (ShishirPatil/gorilla, Apache-2.0), as JSON
Lines of {"id", "text", "label", "args", "tools"}. Every tool is an `http` tool, so what is compared
is what really left the server.
"""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from harness import Client, parser, read_rows, serve

TYPES = {"dict": "object", "float": "number", "tuple": "array"}


def json_schema(schema: Any) -> Any:
    """BFCL's Python type names as JSON Schema's. Nothing else is changed."""
    converted = dict(schema)
    if (kind := converted.pop("type", "any")) != "any":
        converted["type"] = TYPES.get(kind, kind)
    if "items" in schema:
        converted["items"] = json_schema(schema["items"])
    if "properties" in schema:
        converted["properties"] = {k: json_schema(v) for k, v in schema["properties"].items()}
    return converted


def right_call(accepted: Any) -> Any:
    """The first of each argument's accepted values. An empty string means that it is left out."""
    if isinstance(accepted, list):
        return [right_call(item) for item in accepted]
    if not isinstance(accepted, dict):
        return accepted
    firsts = {name: next((v for v in values if v != ""), "") for name, values in accepted.items()}
    return {name: right_call(value) for name, value in firsts.items() if value != ""}


class Stage(ThreadingHTTPServer):
    """The model, and the systems behind the tools."""

    description = ""
    arguments: Any = None
    received: list[tuple[str, Any]]


class Handler(BaseHTTPRequestHandler):
    server: Stage

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        if self.path.endswith("/chat/completions"):
            reply = {"choices": [{"message": self.message(body), "finish_reason": "stop"}]}
        else:
            self.server.received.append((self.path[1:], body))
            reply = {}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def message(self, request: Any) -> Any:
        """A model knows a tool by its description, whatever name it was offered under."""
        if "tools" not in request:
            return {"content": "tool"}
        offered = [tool["function"] for tool in request["tools"]]
        name = next(f["name"] for f in offered if f["description"] == self.server.description)
        function = {"name": name, "arguments": json.dumps(self.server.arguments)}
        return {"tool_calls": [{"id": "1", "type": "function", "function": function}]}

    def log_message(self, format: str, *args: Any) -> None:
        pass


def theme(row: Any, url: str) -> Any:
    fixed = {"complexity": "tool", "kind": "http", "method": "POST", "effect": "read"}
    tools = [
        fixed
        | {
            "name": tool["name"],
            "description": tool["description"],
            "input_schema": json_schema(tool["parameters"]),
            "url": f"{url}/{tool['name']}",
            "reply": "Done.",
        }
        for tool in row["tools"]
    ]
    return {"tools": tools}


def faults(row: Any, admin: Client, stage: Stage) -> Iterator[str]:
    tool = next(tool for tool in row["tools"] if tool["name"] == row["label"])
    stage.description, stage.arguments = tool["description"], right_call(row["args"])
    stage.received = []
    status, reply = admin.send("POST", "/v1/themes/bfcl/ask", {"text": row["text"]})
    if status != 200 or [name for name, _ in stage.received] != [row["label"]]:
        yield f"{status}, and the tools received {stage.received}: {reply}"
        return
    properties, sent = tool["parameters"]["properties"], stage.received[0][1]
    for name in sent.keys() | stage.arguments.keys():
        expected = stage.arguments.get(name, properties.get(name, {}).get("default"))
        if name not in sent or sent[name] != expected:
            yield f"`{name}` arrived as {sent.get(name)!r}, not {expected!r}"


def main() -> None:
    options = parser(__doc__)
    options.add_argument("rows", type=Path)
    arguments = options.parse_args()
    rows, published, intact = read_rows(arguments.rows), 0, 0
    with Stage(("127.0.0.1", 0), Handler) as stage, serve(arguments.turnout) as server:
        threading.Thread(target=stage.serve_forever, daemon=True).start()
        url, admin = f"http://127.0.0.1:{stage.server_port}", server.tenant()
        admin.call("PUT", "/v1/providers/default", {"base_url": url, "model": "scripted"})
        for row in rows:
            status, reply = admin.send("PUT", "/v1/themes/bfcl", theme(row, url))
            found = list(faults(row, admin, stage)) if status < 300 else [reply["error"]["message"]]
            published += status < 300
            intact += not found
            for fault in found:
                print(row["id"], fault)
    print(f"{len(rows)} tool sets: {published} published, {intact} calls arrived intact")
    raise SystemExit(intact < len(rows))


if __name__ == "__main__":
    main()
