"""Measures Turnout beside its peers, in one run, against one model server that answers at once.

Turnout runs as users run it: with authentication, and with the request log on.
"""

import itertools
import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import peers
from harness import Client, Server, parser, serve
from load import Figures, Target, measure

VERBS = "show list open close check print find count send track".split()
NOUNS = [a + b + c for a, b, c in itertools.product(["ba", "de", "fi", "go", "lu"], repeat=3)]
DESCRIPTIONS = [f"Looks up the {noun} of an item." for noun in NOUNS[:10]]
PROTOCOL = "2025-06-18"


def tool(n: int, description: str) -> dict[str, Any]:
    return {
        "name": f"tool_{n}",
        "description": description,
        "complexity": "simple",
        "kind": "reply",
        "reply": "Item {{ item }} is ready.",
        "input_schema": {
            "type": "object",
            "required": ["item"],
            "properties": {"item": {"type": "integer"}},
        },
    }


def publish(admin: Client) -> None:
    tools = [tool(n, description) for n, description in enumerate(DESCRIPTIONS)]
    words = itertools.islice(itertools.product(NOUNS, NOUNS, VERBS), 10_000)
    rules = [
        {"tool": f"tool_{n % 10}", "patterns": [f"{verb} [the] {first} {second} (of|for) {{item}}"]}
        for n, (first, second, verb) in enumerate(words)
    ]
    admin.call("PUT", "/v1/themes/plain", {})
    admin.call("PUT", "/v1/themes/rules", {"tools": tools, "rules": rules})
    admin.call("PUT", "/v1/themes/agents", {"tools": tools})


def our_targets(server: Server) -> dict[str, Target]:
    """Each is tried once, to be sure that it does the work that its name says."""
    admin = server.tenant()
    publish(admin)
    user = Client(admin.port, admin.call("POST", "/v1/keys", {"name": "a", "role": "user"})["key"])
    text = f"track the {NOUNS[3]} {NOUNS[77]} for @"
    by_rule = [{"role": "user", "content": text}]
    call = {"name": "ask", "arguments": {"text": text}}
    work = {
        "chat, to the model": (
            "/v1/chat/completions",
            {"model": "plain", "messages": peers.MESSAGES},
            1,
        ),
        "ask, by rule": ("/v1/themes/rules/ask", {"text": text}, 0),
        "chat, by rule": ("/v1/chat/completions", {"model": "rules", "messages": by_rule}, 0),
        "MCP, by rule": (
            "/mcp/rules",
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
            0,
        ),
        "classifier and ReAct": (
            "/v1/themes/agents/ask",
            {"text": peers.MESSAGES[0]["content"]},
            2,
        ),
    }
    user.headers["Accept"] = "application/json, text/event-stream"
    user.headers["MCP-Protocol-Version"] = PROTOCOL
    targets = {}
    for name, (path, body, llm_calls) in work.items():
        first = json.dumps(body).replace("@", "1").encode()
        reply = json.dumps(user.call("POST", path, first))
        assert '"answered"' in reply and f'"llm_calls": {llm_calls}' in reply, reply
        targets[name] = Target(user.url + path, body, server.process.pid, user.headers)
    return targets


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--seconds", type=int, default=5, help="of each row, in each round")
    options.add_argument("--rounds", type=int, default=5)
    arguments = options.parse_args()
    with ExitStack() as running:
        folder = Path(running.enter_context(TemporaryDirectory()))
        model = running.enter_context(peers.instant_model(folder))
        turnout = serve(arguments.turnout, llm_base_url=model, llm_model="instant")
        targets = our_targets(running.enter_context(turnout))
        for peer in (peers.tensorzero, peers.litellm):
            targets[peer.__name__] = running.enter_context(peer(model, folder))
        # In turns, so that a change in the machine's speed touches every row.
        rounds = [
            {name: measure(target, arguments.seconds, folder) for name, target in targets.items()}
            for _ in range(arguments.rounds)
        ]
        llama_index = peers.llama_index_cpu_us(model, DESCRIPTIONS)

    rows = {name: Figures.median([one[name] for one in rounds]) for name in targets}
    print("| Work | Requests/s | p50, ms | p99, ms | CPU, µs | Memory, MB |")
    for name, figures in rows.items():
        print(f"| {name} | {figures} |")
    print(f"| LlamaIndex, classifier and ReAct | | | | {llama_index:,.0f} | |\n")
    for ours, theirs in [
        ("chat, to the model", "tensorzero"),
        ("ask, by rule", "tensorzero"),
        ("chat, by rule", "ask, by rule"),
        ("MCP, by rule", "ask, by rule"),
    ]:
        print(f"{ours} / {theirs}: {rows[ours].per_second / rows[theirs].per_second:.2f}")
    print(f"LlamaIndex's CPU / ours: {llama_index / rows['classifier and ReAct'].cpu_us:.0f}")


if __name__ == "__main__":
    main()
