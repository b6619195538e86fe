"""The whole story on an intent data set: traffic, suggestions accepted in rounds, and savings.

A scripted model stands in for the LLM. It names the true label, and a random wrong one for 5% of
requests. Its tokens are counted as one for every four bytes of JSON.
"""

import json
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from harness import Client, parser, read_rows, serve

WRONG = 0.05
SAMPLE = 1_000
ANSWER = "Here is a short answer to your request, as a model would word it."
Row = dict[str, Any]


def tokens(value: Any) -> int:
    return len(json.dumps(value, separators=(",", ":"))) // 4


def description(label: str) -> str:
    return f"Handles requests about {label.replace('_', ' ')}."


def intent_theme(labels: list[str], examples: list[Row], language: str) -> dict[str, Any]:
    """One tool for each label, which answers with its name."""
    tools = [
        {
            "name": label,
            "description": description(label),
            "complexity": "simple",
            "kind": "reply",
            "reply": label,
            "examples": [row["text"] for row in examples if row["label"] == label],
        }
        for label in labels
    ]
    return {"language": language, "tools": tools}


def call_of(label: str) -> Row:
    call = {"id": "call_0", "type": "function", "function": {"name": label, "arguments": "{}"}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


@contextmanager
def scripted_model(rows: list[Row], labels: list[str]) -> Iterator[str]:
    """Yields the base URL of an OpenAI-compatible server that knows these rows."""
    verdicts = {}
    for row in rows:
        dice = random.Random(row["text"])
        others = [label for label in labels if label != row["label"]]
        verdicts[row["text"]] = dice.choice(others) if dice.random() < WRONG else row["label"]

    def reply(body: Row) -> Row:
        # The direct agent puts passages before the request.
        label = verdicts[body["messages"][-1]["content"].rsplit("\n", 1)[-1]]
        if body["messages"][0]["content"].startswith("Classify"):
            return {"role": "assistant", "content": "tool" if label else "direct"}
        return call_of(label) if label else {"role": "assistant", "content": ANSWER}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            message = reply(body)
            prompt = tokens([body["messages"], body.get("tools", [])])
            usage = {"prompt_tokens": prompt, "completion_tokens": tokens(message)}
            choice = {"message": message, "finish_reason": "stop"}
            payload = json.dumps({"choices": [choice], "usage": usage}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def send(admin: Client, path: str, rows: list[Row]) -> list[Row]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda row: admin.call("POST", path, {"text": row["text"]}), rows))


def score(admin: Client, dev: list[Row]) -> str:
    """Coverage and precision. `route` runs nothing, and nothing is learned from it."""
    tools = [decision.get("tool") for decision in send(admin, "/v1/themes/story/route", dev)]
    taken = [(tool, row["label"]) for tool, row in zip(tools, dev, strict=True) if tool]
    right = sum(tool == label for tool, label in taken)
    precision = f"{right / len(taken):.1%}" if taken else "-"
    return f"{right / sum(row['label'] is not None for row in dev):.1%} | {precision}"


def spend(admin: Client, theme: str, rows: list[Row]) -> tuple[int, int]:
    replies = send(admin, f"/v1/themes/{theme}/ask", rows)
    used = sum(r["usage"]["input_tokens"] + r["usage"]["output_tokens"] for r in replies)
    return sum(reply["llm_calls"] for reply in replies), used


def plain_spend(rows: list[Row], labels: list[str]) -> tuple[int, int]:
    """A classifier, an agent with every tool, then a worded answer that is shown no tool."""
    listing = "\n".join(f"- {label}: {description(label)}" for label in labels)
    classifier = {"role": "system", "content": f"Reply direct or tool. Tools:\n{listing}"}
    schema = {"type": "object", "properties": {}}
    tools = [
        {
            "type": "function",
            "function": {"name": label, "description": description(label), "parameters": schema},
        }
        for label in labels
    ]
    calls: list[Any] = []
    for row in rows:
        request, label = {"role": "user", "content": row["text"]}, row["label"]
        calls.append([classifier, request, "tool"])
        if label:
            calls.append([tools, request, call_of(label)])
        calls.append([request, [call_of(label), label] if label else [], ANSWER])
    return len(calls), sum(map(tokens, calls))


def learn(admin: Client, traffic: list[Row], dev: list[Row], rounds: int) -> None:
    truth = {row["text"].strip(): row["label"] for row in traffic}
    print("| Round | Requests | Accepted | Mislabelled | Listing | Coverage | Precision |")
    print(f"|---|---|---|---|---|---|---|\n| 0 | 0 | 0 | 0 | - | {score(admin, dev)} |", flush=True)
    for number in range(rounds):
        batch = traffic[number::rounds]
        send(admin, "/v1/themes/story/ask", batch)
        start = time.monotonic()
        found = admin.call("GET", "/v1/themes/story/suggestions")["suggestions"]
        seconds = time.monotonic() - start
        ids = [one["id"] for one in found]
        admin.call("POST", "/v1/themes/story/suggestions/accept", {"ids": ids})
        wrong = sum(truth.get(one["text"], one["tool"]) != one["tool"] for one in found)
        cells = [number + 1, len(batch), len(ids), wrong, f"{seconds:.1f} s", score(admin, dev)]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("data", type=Path, help="holds train.jsonl, train10.jsonl and dev.jsonl")
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("--language", default="en")
    options.add_argument("--no-examples", action="store_true", help="start from descriptions only")
    given = options.parse_args()
    train, dev = read_rows(given.data / "train.jsonl"), read_rows(given.data / "dev.jsonl")
    examples = [] if given.no_examples else read_rows(given.data / "train10.jsonl")
    labels = sorted({row["label"] for row in train if row["label"]})
    held = {row["text"] for row in examples + dev}
    traffic = [row for row in train if row["text"] not in held]
    random.Random(0).shuffle(traffic)
    sample = random.Random(0).sample(dev, SAMPLE)

    with scripted_model(train + dev, labels) as base_url, serve(given.turnout) as server:
        admin = server.tenant()
        admin.call("PUT", "/v1/providers/default", {"base_url": base_url, "model": "scripted"})
        # The sample goes to a copy, so that the theme which learns never sees it.
        for name in ("story", "copy"):
            admin.call("PUT", f"/v1/themes/{name}", intent_theme(labels, examples, given.language))
        before = spend(admin, "copy", sample)
        learn(admin, traffic, dev, given.rounds)
        after = spend(admin, "story", sample)

    plain = plain_spend(sample, labels)
    print(f"\n| {SAMPLE:,} requests | LLM calls | Tokens | Fewer calls | Fewer tokens |")
    print("|---|---|---|---|---|")
    for name, (calls, used) in [("Plain pipeline", plain), ("Before", before), ("After", after)]:
        print(
            f"| {name} | {calls:,} | {used:,} | {plain[0] / calls:.1f}x | {plain[1] / used:.1f}x |"
        )


if __name__ == "__main__":
    main()
