"""Runs the MCP conformance suite's server scenarios against a fixture theme, for both eras.

Needs Node 22, `npm install -g @modelcontextprotocol/conformance@0.2.0-alpha.12` and
`pip install mcp`. The suite sends no credential, so it goes through a relay that adds one.
"""

import json
import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

from harness import Client, free_port, parser, running, serve, wait_for

HERE = Path(__file__).parent
REVISIONS = ["2025-11-25", "2026-07-28"]
# Scenarios of what Turnout does not declare or do. docs/mcp.md gives the reasons.
LEFT_OUT = re.compile(
    "resource(s-|-not)|prompts-|completion-|logging|sampling|elicitation|input-required|sse-polling"
)
# Checks of the same, inside scenarios that otherwise apply.
LEFT_OUT_CHECKS = re.compile("2549-(prompts|resources)-|(undeclared|missing)-capability")


class Relay(ThreadingTCPServer):
    daemon_threads = True
    target: Client


class AddsKey(BaseRequestHandler):
    """Passes bytes through, with one more header after each request line."""

    server: Relay

    def handle(self) -> None:
        target = self.server.target
        line = b" HTTP/1.1\r\n"
        with_key = line + f"Authorization: Bearer {target.key}\r\n".encode()
        with socket.create_connection(("127.0.0.1", target.port)) as upstream, suppress(OSError):
            threading.Thread(target=self.pass_back, args=[upstream], daemon=True).start()
            while chunk := self.request.recv(1 << 16):
                upstream.sendall(chunk.replace(line, with_key))
            upstream.shutdown(socket.SHUT_RDWR)

    def pass_back(self, upstream: socket.socket) -> None:
        with suppress(OSError):
            while chunk := upstream.recv(1 << 16):
                self.request.sendall(chunk)
            self.request.shutdown(socket.SHUT_RDWR)


def run_suite(url: str, revision: str, folder: Path) -> bool:
    """Prints each scenario's outcome. True if every check that applies passed."""
    suite = ["conformance", "server", "--url", url, "--suite", "all", "--spec-version", revision]
    subprocess.run([*suite, "--output-dir", folder], capture_output=True, check=False)
    passed, failed, left_out = 0, 0, 0
    for file in sorted(folder.glob("*/checks.json")):
        name = re.sub(r"^server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name)
        if LEFT_OUT.search(name):
            left_out += 1
            continue
        checks = json.loads(file.read_text())
        failures = [check["id"] for check in checks if check["status"] == "FAILURE"]
        excused = set(filter(LEFT_OUT_CHECKS.search, failures))
        failures = [check for check in failures if check not in excused]
        print("FAIL" if failures else "ok  ", revision, name)
        for check in checks:
            if check["id"] in excused:
                print(f"       left out: {check['id']}")
            elif check["status"] in ("FAILURE", "WARNING"):
                print(f"       {check['status']} {check['id']}: {check.get('errorMessage', '')}")
        passed, failed = passed + (not failures), failed + bool(failures)
    print(f"{revision}: {passed} scenarios pass, {failed} fail, {left_out} are left out")
    return passed > 0 and not failed


def main() -> None:
    port = free_port()
    with (
        serve(parser(__doc__).parse_args().turnout) as server,
        running([sys.executable, HERE / "mcp_fixture.py", str(port)], server.folder / "fixture"),
        Relay(("127.0.0.1", 0), AddsKey) as relay,
    ):
        wait_for("the fixture's server", lambda: Client(port).send("GET", "/"))
        relay.target = server.tenant()
        theme = (HERE / "mcp_fixture.toml").read_text().replace("PORT", str(port))
        relay.target.call("PUT", "/v1/themes/fixture", theme.encode(), "application/toml")
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{relay.server_address[1]}/mcp/fixture"
        outcomes = [run_suite(url, revision, server.folder / revision) for revision in REVISIONS]
    raise SystemExit(not all(outcomes))


if __name__ == "__main__":
    main()
