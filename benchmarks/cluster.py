"""Replicas on one Postgres, a stand-in for what they call, and steady callers."""

import json
import secrets
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil

from harness import Client, Server, free_port, running, serve, wait_for

ASK = "/v1/themes/shop/ask"


def theme(hours: str, backend: str | None = None) -> dict[str, Any]:
    """A rule that answers with `hours`, and a keyword that leads to the model.

    With a `backend`, "order 7" also writes to it.
    """
    reply = {"name": "hours", "description": "Hours.", "complexity": "simple", "kind": "reply"}
    tools: list[dict[str, Any]] = [reply | {"reply": hours}]
    rules = [{"tool": "hours", "patterns": ["hours"]}]
    if backend:
        order = {
            "name": "order",
            "description": "Orders an item.",
            "complexity": "tool",
            "kind": "http",
            "method": "POST",
            "url": backend + "/orders/{{ item }}",
            "reply": "Ordered.",
            "input_schema": {"type": "object", "properties": {"item": {"type": "integer"}}},
        }
        tools.append(order)
        rules.append({"tool": "order", "patterns": ["order {item}"]})
    keywords = [{"words": ["compare"], "complexity": "react"}]
    return {"tools": tools, "rules": rules, "keywords": keywords}


class Backend(ThreadingHTTPServer):
    """Answers as a model server does, whatever the path, and counts each path's requests."""

    request_queue_size = 1024

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Completion)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.provider = {"base_url": self.url, "model": "stand-in"}
        self.paths: list[str] = []
        self.pause = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def seen(self) -> Counter[str]:
        return Counter(self.paths)

    def handle_error(self, *_: object) -> None:
        """Callers that are killed hang up."""


class Completion(BaseHTTPRequestHandler):
    server: Backend

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.paths.append(self.path)
        time.sleep(self.server.pause)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": "Done."}}]}).encode())

    def log_message(self, *_: object) -> None:
        pass


class Replica:
    def __init__(self, turnout: Path, log: Path, settings: dict[str, str], stack: ExitStack):
        self.port = free_port()
        command: list[str | Path] = [turnout, "serve", "--listen", f"127.0.0.1:{self.port}"]
        self._running, self._stack = partial(running, command, log, settings), stack
        self.start()

    def start(self) -> None:
        self.process: subprocess.Popen[bytes] = self._stack.enter_context(self._running())
        wait_for("a replica", lambda: Client(self.port).send("GET", "/readyz")[0] == 200)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def of(self, caller: Client) -> Client:
        return Client(self.port, caller.key)


class Cluster:
    """`keeper` only runs Postgres, and makes tenants: the load goes to `replicas`."""

    def __init__(self, keeper: Server, replicas: list[Replica]) -> None:
        self.keeper, self.replicas = keeper, replicas

    def kill_postgres(self) -> None:
        pid_file = self.keeper.folder / "data/postgres/data/postmaster.pid"
        postmaster = psutil.Process(int(pid_file.read_text().split()[0]))
        # Stopped first, so that it cannot react to its children's end.
        postmaster.send_signal(signal.SIGSTOP)
        for process in [*postmaster.children(), postmaster]:
            process.kill()


@contextmanager
def cluster(turnout: Path, replicas: int) -> Iterator[Cluster]:
    key = secrets.token_hex(32)
    with serve(turnout, secret_key=key) as keeper, ExitStack() as stack:
        socket_folder = keeper.folder / "data/postgres"
        settings = {
            "TURNOUT_DATABASE_URL": f"postgres:///turnout?user=turnout&host={socket_folder}",
            "TURNOUT_SECRET_KEY": key,
            "TURNOUT_ALLOW_HOSTS": "127.0.0.1",
        }
        log = keeper.folder / "replicas.log"
        yield Cluster(keeper, [Replica(turnout, log, settings, stack) for _ in range(replicas)])


@contextmanager
def repeating(*jobs: Callable[[], object]) -> Iterator[None]:
    """Runs each job over and over, on a thread of its own, until the block ends."""
    stop = threading.Event()
    errors: list[Exception] = []

    def repeat(job: Callable[[], object]) -> None:
        try:
            while not stop.is_set():
                job()
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=repeat, args=[job]) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    if errors:
        raise errors[0]
