"""What publishing examples costs a server, and how its rules fare meanwhile. Linux only."""

import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness import Client, Server, parser, read_rows, serve
from intents import SETS, theme_of

THEME = "/v1/themes/intents"


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def rule_milliseconds(admin: Client, goes_on: Callable[[], bool]) -> float:
    """The median time of a request that a rule takes."""
    times: list[float] = []
    while not times or goes_on():
        began = time.perf_counter()
        assert admin.call("POST", f"{THEME}/route", {"text": "ping"})["stage"] == "rule"
        times.append(time.perf_counter() - began)
        time.sleep(0.02)
    return 1000 * statistics.median(times)


def measure(server: Server, admin: Client, step: str, job: Callable[[], Any]) -> None:
    def timed() -> float:
        began = time.perf_counter()
        job()
        return time.perf_counter() - began

    cpu = cpu_seconds(server)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(timed)
        rule = rule_milliseconds(admin, lambda: not running.done())
    costs = f"{running.result():.2f} s | {cpu_seconds(server) - cpu:.2f} s"
    print(f"| {step} | {costs} | {peak_megabytes(server):.0f} MB | {rule:.2f} ms |", flush=True)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("examples", type=Path, help="a set's train10.jsonl or train.jsonl")
    arguments = options.parse_args()
    theme = theme_of(read_rows(arguments.examples), SETS[arguments.examples.parent.name])
    first = theme["tools"][0]
    theme["rules"] = [{"tool": first["name"], "patterns": ["ping"]}]
    print("| Step | Time | CPU | Peak memory | A rule meanwhile |\n|---|---|---|---|---|")
    with serve(arguments.turnout) as server:
        admin = server.tenant()

        def publish() -> Any:
            return admin.call("PUT", THEME, theme)

        def roll_back() -> Any:
            return admin.call("POST", f"{THEME}/rollback", {"version": 2})

        admin.call("PUT", THEME, theme | {"tools": [first | {"examples": []}]})
        measure(server, admin, "Idle", lambda: time.sleep(2))
        measure(server, admin, "First publish", publish)
        first["examples"].append("one more example")
        measure(server, admin, "One example added", publish)
        first["reply"] = "Another reply"
        measure(server, admin, "One reply changed", publish)
        measure(server, admin, "Rollback", roll_back)


if __name__ == "__main__":
    main()
