"""Sends real requests through a theme and a real LLM, and checks the count of its calls.

Every request must end in an answer or a clear error, and the log's `llm_calls` must equal what
a counting proxy saw go to the model.
"""

import random
import re
import threading
import urllib.error
import urllib.request
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import ROOT, Client, parser, read_rows, serve, wait_for


class CountingProxy(ThreadingHTTPServer):
    def __init__(self, upstream: str) -> None:
        super().__init__(("127.0.0.1", 0), Forward)
        self.upstream, self.calls = upstream, 0


class Forward(BaseHTTPRequestHandler):
    server: CountingProxy

    def do_POST(self) -> None:
        self.server.calls += 1
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {"Content-Type": "application/json"}
        try:
            reply = urllib.request.urlopen(
                urllib.request.Request(self.server.upstream + self.path, body, headers)
            )
        except urllib.error.HTTPError as refusal:
            reply = refusal
        # The server leaves at its deadline.
        with suppress(ConnectionError):
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.end_headers()
            self.wfile.writelines(reply)

    def log_message(self, *_: object) -> None:
        pass


def send_requests(tower: Client, texts: list[str]) -> None:
    endings: Counter[str] = Counter()
    for text in texts:
        status, reply = tower.send("POST", "/v1/themes/tour/ask", {"text": text, "user": "u"})
        ending = reply["status"] if status == 200 else f"{status} {reply['error']['code']}"
        assert status in (200, 502, 504), reply
        print(f"{ending} ({reply.get('stage')}, {reply.get('agent')}): {text}", flush=True)
        endings[ending] += 1
    print(dict(endings))


def stream_from_documents(admin: Client) -> None:
    admin.call("PUT", "/v1/themes/library", {})
    document = "/v1/themes/library/documents/loans"
    admin.call("PUT", document, {"text": "A member may borrow a book for 21 days."})
    wait_for("the document", lambda: admin.call("GET", document)["status"] == "ready")
    question = {"text": "For how many days can I borrow a book?", "stream": True}
    events = admin.call("POST", "/v1/themes/library/ask", question)
    print(Counter(re.findall(r"^event: (\w+)", events, re.MULTILINE)))
    print(events.strip().rsplit("data: ", 1)[1])


def main() -> None:
    options = parser(__doc__)
    options.add_argument("base_url", help="an OpenAI-compatible server, ending in /v1")
    options.add_argument("requests", type=Path, help='JSON Lines with a "text" field')
    options.add_argument("--theme", type=Path, default=ROOT / "config/demo/tour.toml")
    options.add_argument("--model", default="local")
    options.add_argument("--count", type=int, default=30)
    arguments = options.parse_args()
    rows = random.Random(1).sample(read_rows(arguments.requests), arguments.count)

    proxy = CountingProxy(arguments.base_url)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    base_url = f"http://127.0.0.1:{proxy.server_port}"
    with serve(arguments.turnout, llm_base_url=base_url, llm_model=arguments.model) as server:
        admin = server.tenant()
        theme = arguments.theme.read_bytes()
        admin.call("PUT", "/v1/themes/tour", theme, "application/toml")
        stream_from_documents(admin)
        send_requests(admin, [row["text"] for row in rows])
        logged = admin.call("GET", "/v1/usage")["llm_calls"]
        print(f"llm_calls: {logged} logged, {proxy.calls} seen by the model server")
        assert logged == proxy.calls


if __name__ == "__main__":
    main()
