"""How ingestion grows with the documents, and what it adds to rule requests at 200 a second.

Documents come from a folder's docs.jsonl, repeated as needed. Linux only.
"""

import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from documents import listing, percentile, send, wait_until_ready
from harness import Client, Server, parser, read_rows, serve

RATE = 200
RULE = {
    "tools": [
        {
            "name": "up",
            "description": "Status",
            "complexity": "simple",
            "kind": "reply",
            "reply": "Up",
        }
    ],
    "rules": [{"tool": "up", "patterns": ["status"]}],
}


def cpu_seconds(server: Server) -> float:
    """The server's own, without Postgres."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def rule_p99(user: Client, seconds: int) -> float:
    """In milliseconds from when each request was due, so that a stall counts for all it delays."""
    began = time.perf_counter() + 0.2

    def ask(number: int) -> float:
        due = began + number / RATE
        time.sleep(max(0, due - time.perf_counter()))
        user.call("POST", "/v1/themes/rules/ask", {"text": "status"})
        return (time.perf_counter() - due) * 1000

    with ThreadPoolExecutor(4) as pool:
        return percentile(list(pool.map(ask, range(RATE * seconds))), 0.99)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--documents", type=int, default=200, help="then ten times as many")
    options.add_argument("--seconds", type=int, default=10, help="of rule requests")
    arguments = options.parse_args()
    rows = read_rows(arguments.folder / "docs.jsonl")[: arguments.documents]

    def documents(count: int) -> list[Any]:
        return [row | {"id": n} for n, row in zip(range(count), itertools.cycle(rows))]

    with serve(arguments.turnout) as server:
        admin = server.tenant()
        for theme in "warm-up", "small", "large", "busy":
            admin.call("PUT", f"/v1/themes/{theme}", {"language": arguments.folder.name[-2:]})
        for theme, count in ("warm-up", 1), ("small", len(rows)), ("large", 10 * len(rows)):
            began, cpu = time.perf_counter(), cpu_seconds(server)
            send(admin, theme, documents(count))
            wait_until_ready(admin, theme)
            print(
                f"{theme}: {count} documents, {listing(admin, theme)['passages']} passages, "
                f"{time.perf_counter() - began:.1f} s, {cpu_seconds(server) - cpu:.1f} s of CPU",
                flush=True,
            )

        admin.call("PUT", "/v1/themes/rules", RULE)
        print(f"rule requests, idle: p99 {rule_p99(admin, arguments.seconds):.1f} ms")
        send(admin, "busy", documents(200 * arguments.seconds))
        print(f"rule requests, during ingestion: p99 {rule_p99(admin, arguments.seconds):.1f} ms")
        assert listing(admin, "busy")["pending"], "ingestion ended before the requests did"


if __name__ == "__main__":
    main()
