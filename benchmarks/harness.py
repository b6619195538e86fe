"""What the benchmarks share: a real server of their own, and callers of it."""

import argparse
import http.client
import json
import os
import secrets
import select
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def parser(description: str | None) -> argparse.ArgumentParser:
    """Command-line options, with the binary to measure."""
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--turnout", type=Path, default=ROOT / "target/release/turnout")
    return options


def read_rows(path: Path) -> list[Any]:
    """The rows of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def expect(what: str, holds: bool) -> None:
    print("ok  " if holds else "FAIL", what)
    if not holds:
        raise SystemExit(1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


def wait_for(
    what: str, check: Callable[[], object], seconds: float = 300, every: float = 0.05
) -> None:
    """Polls until `check` is true. A refused connection counts as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if check():
                return
        except OSError:
            pass
        time.sleep(every)
    raise TimeoutError(f"gave up waiting for {what}")


class Client:
    """One credential at one loopback port. Each thread keeps a connection of its own."""

    def __init__(self, port: int, key: str = "") -> None:
        self.port, self.key = port, key
        self.url = f"http://127.0.0.1:{port}"
        self.headers = {"Authorization": f"Bearer {key}"}
        self._local = threading.local()

    def send(
        self, method: str, path: str, body: Any = None, content_type: str = "application/json"
    ) -> tuple[int, Any]:
        """The status and the reply, parsed if it is JSON. Bytes are sent as they are."""
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = self.headers | {"Content-Type": content_type}
        # Put back only after a whole exchange, so that a broken one is not used again.
        connection = self._local.__dict__.pop("connection", None)
        # The server closes an idle connection, which then reads as ready.
        if connection and connection.sock and select.select([connection.sock], [], [], 0)[0]:
            connection.close()
        connection = connection or http.client.HTTPConnection("127.0.0.1", self.port, timeout=900)
        connection.request(method, path, payload, headers)
        response = connection.getresponse()
        text = response.read().decode()
        self._local.connection = connection
        is_json = "application/json" in response.getheader("Content-Type", "")
        return response.status, json.loads(text) if is_json and text else text

    def call(
        self, method: str, path: str, body: Any = None, content_type: str = "application/json"
    ) -> Any:
        """The reply of a call that must succeed."""
        status, reply = self.send(method, path, body, content_type)
        if status >= 300:
            raise RuntimeError(f"{method} {path}: {status} {reply}")
        return reply


@dataclass
class Server:
    process: "subprocess.Popen[bytes]"
    operator: Client
    folder: Path

    def tenant(self) -> Client:
        """The admin of a new tenant, which has no limits."""
        created = self.operator.call("POST", "/v1/tenants", {"name": "Benchmark"})
        self.operator.call("DELETE", f"/v1/tenants/{created['id']}/limits")
        return Client(self.operator.port, created["admin_key"])


@contextmanager
def running(
    command: Sequence[str | Path], log: Path, environment: Mapping[str, str] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """A process that is stopped at the end of the block."""
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env={**os.environ, **(environment or {})}
        )
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def serve(turnout: Path, *arguments: str, **settings: str) -> Iterator[Server]:
    """Runs `turnout serve` on a Postgres of its own. `llm_model="x"` sets TURNOUT_LLM_MODEL."""
    port, token = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="turnout-") as name:
        folder = Path(name)
        # Postgres runs as another user when the server is root.
        folder.chmod(0o711)
        defaults = {
            "listen": f"127.0.0.1:{port}",
            "data_dir": str(folder / "data"),
            "operator_token": token,
            "allow_hosts": "127.0.0.1",
        }
        environment = {f"TURNOUT_{k.upper()}": v for k, v in (defaults | settings).items()}
        with running([turnout, "serve", *arguments], folder / "log", environment) as process:
            operator = Client(port, token)

            def is_ready() -> bool:
                if process.poll() is not None:
                    raise RuntimeError((folder / "log").read_text())
                return operator.send("GET", "/readyz")[0] == 200

            wait_for("the server", is_ready)
            yield Server(process, operator, folder)
