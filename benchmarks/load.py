"""Load from wrk, and what it costs the processes that take it."""

import json
import re
import statistics
import subprocess
import time
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Self

import psutil

# Each request gets another number, so that no cache helps.
SCRIPT = """
wrk.method = "POST"
local n = os.time() % 1000 * 1000000
function request()
  n = n + 1
  return wrk.format(nil, nil, nil, (string.gsub([==[BODY]==], "@", n)))
end
function done(summary, latency)
  local e = summary.errors
  io.write(string.format("RESULT %d %d %d %d %d\\n", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99), e.status + e.timeout + e.read + e.connect))
end
"""


@dataclass
class Target:
    """A request to repeat. Each `@` in the body becomes the request's number."""

    url: str
    body: object
    pid: int
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Figures:
    per_second: float
    p50_ms: float
    p99_ms: float
    cpu_us: float
    memory_mb: float

    @classmethod
    def median(cls, runs: list[Self]) -> Self:
        """Of each figure by itself."""
        return cls(*map(statistics.median, zip(*map(astuple, runs), strict=True)))

    def __str__(self) -> str:
        return (
            f"{self.per_second:,.0f} | {self.p50_ms:.2f} | {self.p99_ms:.2f} | "
            f"{self.cpu_us:,.0f} | {self.memory_mb:.0f}"
        )


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it started, such as its Postgres."""
    process = psutil.Process(pid)
    return sum(sum(p.cpu_times()[:4]) for p in [process, *process.children(recursive=True)])


def memory_mb(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss) / 1e6


def measure(target: Target, seconds: int, folder: Path) -> Figures:
    """Runs `wrk -t1 -c16` after a second of warming up. Any failed request is an error."""
    script = folder / "load.lua"
    script.write_text(SCRIPT.replace("BODY", json.dumps(target.body)))
    headers = {"Content-Type": "application/json"} | target.headers
    command = ["wrk", "-t1", "-c16", "--timeout", "30s", "-s", str(script), target.url]
    command += [part for name, value in headers.items() for part in ("-H", f"{name}: {value}")]
    subprocess.run([*command, "-d1s"], check=True, capture_output=True)
    time.sleep(1)

    before = cpu_seconds(target.pid)
    output = subprocess.run([*command, f"-d{seconds}s"], check=True, capture_output=True, text=True)
    # Work that was put off, such as the log's last batch, counts too.
    time.sleep(1)
    cpu = cpu_seconds(target.pid) - before
    requests, took_us, p50, p99, failed = map(int, re.split("RESULT", output.stdout)[1].split())
    if failed:
        raise RuntimeError(f"{failed} of {requests} requests to {target.url} failed")
    return Figures(
        requests / took_us * 1e6, p50 / 1e3, p99 / 1e3, cpu / requests * 1e6, memory_mb(target.pid)
    )
