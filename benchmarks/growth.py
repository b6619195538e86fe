"""Times each feature through each interface, at a usual size and at ten times that.

A ratio over 10 means that the time grows faster than the job.
"""

import json
import os
import random
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode
from urllib.request import OpenerDirector

import documents
from harness import Client, Server, parser, read_rows, serve, wait_for
from intents import tool_name
from learning import intent_theme, scripted_model, send
from pages import join

TOOLS, EXAMPLES_A_TOOL, RULES_A_TOOL, DOCUMENTS, REQUESTS = 6, 20, 50, 20, 600
THEME = "/v1/themes/shop"
PAGES = "/admin/themes/shop"

# Each is timed before the next is asked for.
Jobs = Iterator[tuple[str, Callable[[], object]]]


@dataclass
class Inputs:
    theme: dict[str, Any]
    traffic: list[Any]
    passages: list[Any]
    questions: Iterator[str]


def draw(intents: Path, library: Path, scale: int) -> Inputs:
    chance = random.Random(scale)
    rows = [row for row in read_rows(intents / "train.jsonl") if row["label"]]
    rows = [row | {"label": tool_name(row["label"]), "text": row["text"].strip()} for row in rows]
    rows = [row for row in rows if "\n" not in row["text"]]
    labels = chance.sample(sorted({row["label"] for row in rows}), TOOLS * scale)
    rows = [row for row in rows if row["label"] in labels]
    chance.shuffle(rows)
    known = EXAMPLES_A_TOOL * len(labels)
    theme = intent_theme(labels, rows[:known], "en")
    theme["rules"] = [
        {"tool": label, "patterns": [f"(open|show) [the] form {n} of desk {desk}"]}
        for desk, label in enumerate(labels)
        for n in range(RULES_A_TOOL)
    ]
    find = {"name": "find", "description": "Searches.", "complexity": "tool", "kind": "search"}
    theme["tools"].append(find)
    passages = read_rows(library / "docs.jsonl")[: DOCUMENTS * scale]
    questions = (row["text"] for row in read_rows(library / "queries.jsonl"))
    return Inputs(theme, chance.choices(rows[known:], k=REQUESTS * scale), passages, questions)


def command_line(turnout: Path, admin: Client, inputs: Inputs, folder: Path) -> Jobs:
    def run(*arguments: str | Path, lines: str = "") -> None:
        environment = os.environ | {"TURNOUT_URL": admin.url, "TURNOUT_KEY": admin.key}
        command = [turnout, *arguments]
        subprocess.run(
            command, input=lines.encode(), env=environment, check=True, capture_output=True
        )

    theme, cases, files = folder / "theme.json", folder / "cases.jsonl", folder / "files"
    theme.write_text(json.dumps(inputs.theme))
    sample = inputs.traffic[: len(inputs.traffic) // 10]
    cases.write_text("".join(json.dumps(row) + "\n" for row in sample))
    files.mkdir()
    for n, row in enumerate(inputs.passages):
        (files / f"{n}.md").write_text(f"# {row['title']}\n\nFiled as {n}. {row['text']}")
    texts = "".join(row["text"] + "\n" for row in sample)
    yield "check, command", lambda: run("check", theme)
    yield "route, command", lambda: run("route", "--theme", theme, lines=texts)
    yield "eval, command", lambda: run("eval", "--theme", theme, cases)
    admin.call("PUT", "/v1/themes/files", {})
    yield "ingest, command", lambda: run("ingest", files, "--theme", "files")


def api(admin: Client, inputs: Inputs) -> Jobs:
    def ingest() -> None:
        documents.send(admin, "shop", inputs.passages)
        wait_for("ingestion", lambda: not documents.listing(admin, "shop")["pending"])

    def search() -> None:
        admin.call("POST", f"{THEME}/search", {"text": next(inputs.questions)})

    def mcp(method: str, parameters: object) -> None:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        reply = admin.call("POST", "/mcp/shop", message)
        assert not reply["result"].get("isError"), reply

    admin.headers["Accept"] = "application/json, text/event-stream"
    admin.headers["MCP-Protocol-Version"] = "2025-06-18"
    yield "publish, API", lambda: admin.call("PUT", THEME, inputs.theme)
    edited = inputs.theme | {"rules": inputs.theme["rules"][1:]}
    yield "publish one changed rule, API", lambda: admin.call("PUT", THEME, edited)
    yield "ingest, API", ingest
    yield "first search, API", search
    yield "search, API", search
    call = {"name": "find", "arguments": {"query": next(inputs.questions)}}
    yield "search, MCP", lambda: mcp("tools/call", call)
    yield "list tools, MCP", lambda: mcp("tools/list", {})
    yield "the requests themselves, API", lambda: send(admin, f"{THEME}/ask", inputs.traffic)
    yield "replay, API", lambda: admin.call("POST", f"{THEME}/replay", inputs.theme)
    for load in ("first suggestions", "suggestions"):
        yield f"{load}, API", lambda: admin.call("GET", f"{THEME}/suggestions")
    yield "log by text, API", lambda: admin.call("GET", "/v1/requests?q=absent")
    yield "log by stage, API", lambda: admin.call("GET", "/v1/requests?stage=classifier")
    yield "usage, API", lambda: admin.call("GET", "/v1/usage")
    yield "export, API", lambda: admin.call("GET", "/v1/export")


def console(server: Server, browser: OpenerDirector, inputs: Inputs) -> Jobs:
    def page(path: str, form: dict[str, str] | None = None) -> str:
        body = urlencode(form).encode() if form else None
        text: str = browser.open(server.operator.url + path, body).read().decode()
        return text

    [csrf] = re.findall(r'<meta name="csrf" content="(.+?)"', page("/admin"))
    yield "rules, page", lambda: page(f"{PAGES}/rules")
    yield "examples, page", lambda: page(f"{PAGES}/examples")
    tried = {"csrf": csrf, "text": "where is my new card"}
    yield "tester, page", lambda: page(f"{PAGES}/tester/results", tried)
    found = f"{PAGES}/documents?{urlencode({'q': next(inputs.questions)})}"
    yield "search, page", lambda: page(found)
    yield "suggestions, page", lambda: page(f"{PAGES}/inbox")
    yield "log by text, page", lambda: page("/admin/requests?q=absent")
    yield "log as CSV, page", lambda: page("/admin/requests.csv")


def measure(turnout: Path, inputs: Inputs) -> dict[str, float]:
    seconds = {}

    def record(jobs: Jobs) -> None:
        for name, job in jobs:
            began = time.perf_counter()
            job()
            seconds[name] = time.perf_counter() - began

    labels = sorted({row["label"] for row in inputs.traffic})
    with TemporaryDirectory() as name, scripted_model(inputs.traffic, labels) as model:
        (folder := Path(name)).chmod(0o711)
        settings = {"llm_base_url": model, "llm_model": "scripted", "data_dir": f"{folder}/data"}
        with serve(turnout, **settings) as server:
            admin = server.tenant()
            record(api(admin, inputs))
            [tenant] = server.operator.call("GET", "/v1/tenants")["tenants"]
            owner = {"email": "ada@example.com", "role": "owner"}
            link = server.operator.call("POST", f"/v1/tenants/{tenant['id']}/invitations", owner)
            record(console(server, join(admin.url + link["path"]), inputs))
            record(command_line(turnout, admin, inputs, folder))
        began = time.perf_counter()
        with serve(turnout, **settings) as server:
            seconds["start-up"] = time.perf_counter() - began
            first = {"text": "where is my new card"}
            Client(server.operator.port, admin.key).call("POST", f"{THEME}/route", first)
            seconds["start-up to a first decision by examples"] = time.perf_counter() - began
    return seconds


def main() -> None:
    options = parser(__doc__)
    options.add_argument("intents", type=Path, help="holds train.jsonl, with 60 labels or more")
    options.add_argument("library", type=Path, help="holds docs.jsonl and queries.jsonl")
    given = options.parse_args()
    usual, large = (measure(given.turnout, draw(given.intents, given.library, n)) for n in (1, 10))
    print("| Work | Usual, ms | Ten times, ms | Ratio |\n|---|---|---|---|")
    for name, seconds in usual.items():
        ratio = large[name] / seconds
        print(f"| {name} | {seconds * 1e3:,.0f} | {large[name] * 1e3:,.0f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
