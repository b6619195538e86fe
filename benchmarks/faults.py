"""Two replicas under load, through publishes, a race for a budget, and `kill -9`.

Prints what it saw, and fails if anything acknowledged is lost, doubled or inconsistent.
"""

import itertools
import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from typing import Any

from cluster import ASK, Backend, Cluster, cluster, repeating, theme
from harness import Client, parser, wait_for

HOURS = {"text": "hours"}


def publishes(servers: Cluster, count: int = 200) -> None:
    admin = servers.keeper.tenant()
    callers = [replica.of(admin) for replica in servers.replicas]
    admin.call("PUT", "/v1/themes/shop", theme("v1"))
    replies: list[Any] = []
    delays = []

    def ask(caller: Client) -> Any:
        replies.append(reply := caller.call("POST", ASK, HOURS))
        return reply

    with repeating(*[partial(ask, caller) for caller in callers * 2]):
        for version in range(2, count + 2):
            here, there = callers[version % 2], callers[1 - version % 2]
            here.call("PUT", "/v1/themes/shop", theme(f"v{version}"))
            published = time.monotonic()
            assert ask(here)["version"] == version
            while ask(there)["version"] != version:
                assert time.monotonic() - published < 30
            delays.append(time.monotonic() - published)

    assert all(reply["answer"] == f"v{reply['version']}" for reply in replies)
    print(
        f"{count} publishes: {len(replies)} requests, none failed or mixed two versions; "
        f"the other replica followed within {max(delays) * 1e3:.0f} ms"
    )


def budget(servers: Cluster, allowed: int = 10, count: int = 200) -> None:
    model, operator = Backend(), servers.keeper.operator
    model.pause = 0.2
    tenant = operator.call("POST", "/v1/tenants", {"name": "Budget"})
    admin = Client(operator.port, tenant["admin_key"])
    operator.call("PATCH", f"/v1/tenants/{tenant['id']}/limits", {"llm_calls_per_day": allowed})
    admin.call("PUT", "/v1/providers/default", model.provider)
    admin.call("PUT", "/v1/themes/shop", theme("Nine to six."))
    together = threading.Barrier(count)

    def ask(n: int) -> int:
        together.wait()
        return servers.replicas[n % 2].of(admin).send("POST", ASK, {"text": f"compare {n}"})[0]

    with ThreadPoolExecutor(count) as pool:
        statuses = Counter(pool.map(ask, range(count)))
    print(f"A budget of {allowed}: {len(model.paths)} calls reached the model; {dict(statuses)}")
    assert len(model.paths) == allowed and statuses == {200: allowed, 429: count - allowed}


@dataclass
class Writer:
    """Makes changes of every kind, and notes those that were acknowledged."""

    backend: Backend
    numbers: "itertools.count[int]" = field(default_factory=itertools.count)
    versions: list[tuple[int, str]] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    orders: list[int] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)
    failures: list[int] = field(default_factory=list)

    def attempt(self, caller: Client, method: str, path: str, body: object = None) -> Any:
        with suppress(OSError, HTTPException):
            status, reply = caller.send(method, path, body)
            if status < 300:
                return reply
            self.failures.append(status)
        time.sleep(0.05)
        return None

    def change(self, caller: Client) -> None:
        n, attempt = next(self.numbers), partial(self.attempt, caller)
        if reply := attempt("PUT", "/v1/themes/shop", theme(f"<{n}>", self.backend.url)):
            self.versions.append((reply["version"], f"<{n}>"))
        if reply := attempt("POST", "/v1/keys", {"name": str(n), "role": "user"}):
            self.keys.append(reply["id"])
        if attempt("PUT", path := f"/v1/themes/shop/documents/{n}", {"text": f"Note {n}."}):
            self.documents.append(path)
        if reply := attempt("POST", ASK, {"text": f"order {n}"}):
            # Three times, as a caller does who never hears back.
            confirm = f"/v1/requests/{reply['request_id']}/confirm"
            self.orders += [n for _ in range(3) if attempt("POST", confirm)]

    def ask(self, caller: Client) -> None:
        if reply := self.attempt(caller, "POST", ASK, HOURS):
            self.requests.append(reply["request_id"])
        time.sleep(0.005)


def kills(servers: Cluster, rounds: int = 20) -> None:
    admin, writer, chance = servers.keeper.tenant(), Writer(Backend()), random.Random(1)
    admin.call("PUT", "/v1/themes/shop", theme("first", writer.backend.url))
    callers = [replica.of(admin) for replica in servers.replicas]
    jobs = [partial(job, caller) for job in (writer.change, writer.ask) for caller in callers]
    with repeating(*jobs):
        for number in range(rounds):
            time.sleep(chance.uniform(0.5, 1.5))
            if number % 2:
                servers.kill_postgres()
            else:
                replica = chance.choice(servers.replicas)
                replica.kill()
                replica.start()
            wait_for("the database", lambda: admin.send("GET", "/v1/secrets")[0] == 200)

    # Reading the log makes a replica write the rows that it holds.
    for replica in servers.replicas:
        replica.of(admin).call("GET", "/v1/usage")
    tables = export(admin)
    sources = {row["version"]: row["source"] for row in tables["theme_versions"]}
    assert all(mark in sources[version] for version, mark in writer.versions)
    assert set(writer.keys) <= {row["id"] for row in tables["api_keys"]}
    for path in writer.documents:
        wait_for(path, partial(is_ready, admin, path))
    ordered = writer.backend.seen()
    assert all(ordered[f"/orders/{n}"] for n in writer.orders)
    assert max(ordered.values()) == 1 and len(set(writer.orders)) == len(writer.orders)
    logged = {row["request_id"] for row in tables["requests"]}
    print(
        f"{rounds} kills: none lost or doubled among {len(writer.versions)} publishes, "
        f"{len(writer.keys)} keys, {len(writer.documents)} documents and {len(writer.orders)} "
        f"confirmed writes; {len(set(writer.requests) - logged)} of {len(writer.requests)} log "
        f"rows lost; refusals by status: {dict(Counter(writer.failures))}"
    )


def export(admin: Client) -> dict[str, list[Any]]:
    tables = defaultdict(list)
    for line in map(json.loads, admin.call("GET", "/v1/export").splitlines()):
        tables[line["table"]].append(line["row"])
    return tables


def is_ready(admin: Client, document: str) -> bool:
    return bool(admin.call("GET", document)["status"] == "ready")


def main() -> None:
    with cluster(parser(__doc__).parse_args().turnout, replicas=2) as servers:
        for run in (publishes, budget, kills):
            run(servers)


if __name__ == "__main__":
    main()
