"""Times every page of the console, with 1,000,000 logged requests and a theme of 150 tools."""

import html
import re
import shlex
import statistics
import subprocess
import time
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, OpenerDirector, build_opener

import harness

TOOLS, RUNS = 150, 5
FILL = "cargo bench -q -p turnout-ledger --bench log --"
VERBS = ["show", "count", "list", "find", "check", "track", "total", "print", "sort", "compare"]
THINGS = ["orders", "invoices", "parcels", "refunds", "visits", "tickets", "prices", "stock"]
THINGS += ["coupons", "reviews", "returns", "payments", "suppliers", "shifts", "bookings"]
UNLINKED = ["/admin/requests?q=absent", "/admin/requests?status=error"]


def theme() -> dict[str, Any]:
    jobs = [f"{verb} {thing}" for verb in VERBS for thing in THINGS][:TOOLS]
    openings = ["please", "can you", "I want to", "help me", "how do I", "go and"]
    tools = [
        {
            "name": f"tool_{n}",
            "description": f"{job.capitalize()}.",
            "complexity": "simple",
            "kind": "reply",
            "reply": "Done.",
            "input_schema": {"type": "object", "properties": {"order": {"type": "integer"}}},
            "examples": [f"{opening} {job}" for opening in openings],
        }
        for n, job in enumerate(jobs)
    ]
    return {
        "tools": tools,
        "rules": [
            {"tool": f"tool_{n}", "patterns": [f"{job} [now]"]} for n, job in enumerate(jobs)
        ],
        "keywords": [{"words": THINGS, "complexity": "simple"}],
        "tests": [{"text": job, "tool": f"tool_{n}"} for n, job in enumerate(jobs)],
    }


def join(link: str) -> OpenerDirector:
    """A browser that has followed an invitation, or the set-up link."""
    browser = build_opener(HTTPCookieProcessor())
    [csrf] = re.findall(r'<meta name="csrf" content="(.+?)"', browser.open(link).read().decode())
    form = {"csrf": csrf, "email": "ada@example.com", "password": "for a benchmark", "name": ""}
    browser.open(link, urlencode(form).encode())
    return browser


def kind_of(path: str) -> str:
    """One page stands for all those that differ from it only by an id or a tool."""
    return re.sub(r"[0-9a-f-]{36}|tool_\d+|/\d+$", "…", path)


def tour(browser: OpenerDirector, home: str, unlinked: list[str]) -> None:
    pages = {path: urljoin(home, path) for path in [urlsplit(home).path, *unlinked]}
    waiting = list(pages)
    for kind in waiting:
        milliseconds = []
        for _ in range(RUNS):
            began = time.perf_counter()
            page = browser.open(pages[kind]).read().decode()
            milliseconds.append((time.perf_counter() - began) * 1e3)
        first, median = milliseconds[0], statistics.median(milliseconds)
        print(f"{median:6.0f} {first:6.0f} {len(page) / 1e3:5.0f}  {kind}", flush=True)
        for link in re.findall(r'(?:href|hx-get)="(.+?)"', page):
            address = urljoin(pages[kind], html.unescape(link))
            found = kind_of(urlsplit(address).path)
            is_page = address.startswith(home) and not re.search(r"/language/|\.\w+$", found)
            if is_page and found not in pages:
                pages[found] = address
                waiting.append(found)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--fill", default=FILL, help="given a database URL and a tenant's id")
    options = parser.parse_args()
    with harness.serve(options.turnout) as server:
        operator, url = server.operator, server.operator.url
        admin = server.tenant()
        admin.call("PUT", "/v1/themes/shop", theme())
        [tenant] = operator.call("GET", "/v1/tenants")["tenants"]
        database = (server.folder / "data/url").read_text()
        fill = [*shlex.split(options.fill), database, tenant["id"]]
        subprocess.run(fill, check=True, cwd=harness.ROOT, stdout=subprocess.DEVNULL)
        # The inbox reads only the requests that came after the theme's first version.
        backdate = "UPDATE theme_versions SET published_at = now() - interval '30 days'"
        subprocess.run(["psql", "-q", database.split("?")[0], "-c", backdate], check=True)

        # No two logged texts are alike, which is a survey's worst case.
        for call in ("first", "second"):
            began = time.perf_counter()
            admin.call("GET", "/v1/themes/shop/suggestions")
            print(f"the suggestions' {call} listing: {time.perf_counter() - began:.2f} s")

        owner = {"email": "ada@example.com", "role": "owner"}
        invitation = operator.call("POST", f"/v1/tenants/{tenant['id']}/invitations", owner)
        [setup] = re.findall(r"\S+/operator/setup/\S+", (server.folder / "log").read_text())
        print("median  first    kB  (times in ms)")
        tour(join(url + invitation["path"]), f"{url}/admin", UNLINKED)
        tour(join(setup), f"{url}/operator", [])


if __name__ == "__main__":
    main()
