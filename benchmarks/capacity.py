"""One replica with a noisy tenant, with 1,000 tenants, and under a long steady load. Needs wrk."""

import itertools
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cluster import ASK, Backend, Cluster, cluster, repeating, theme
from harness import Client, parser, wait_for
from load import Target, measure, memory_mb

HOURS = {"text": "hours"}


def shop(servers: Cluster) -> Client:
    """A new tenant's admin at the replica, with its theme published."""
    admin = servers.replicas[0].of(servers.keeper.tenant())
    admin.call("PUT", "/v1/themes/shop", theme("Nine to six."))
    return admin


def flood(servers: Cluster, caller: Client, seconds: int) -> float:
    """Asks a rule as fast as it answers, and returns how many times a second that was."""
    pid = servers.replicas[0].process.pid
    target = Target(caller.url + ASK, HOURS, pid, {"Authorization": f"Bearer {caller.key}"})
    return measure(target, seconds, servers.keeper.folder).per_second


def p99_ms(caller: Client, seconds: int = 10, rate: int = 200) -> float:
    """Timed from when each request was due, so that a stall counts for all those that it delays."""

    def ask(due: float) -> float:
        caller.call("POST", ASK, HOURS)
        return time.monotonic() - due

    began, asked = time.monotonic(), []
    with ThreadPoolExecutor(16) as pool:
        for n in range(seconds * rate):
            due = began + n / rate
            time.sleep(max(0, due - time.monotonic()))
            asked.append(pool.submit(ask, due))
    return statistics.quantiles([each.result() for each in asked], n=100)[-1] * 1e3


def neighbours(servers: Cluster, hanging: int = 200) -> None:
    quiet, noisy, model = shop(servers), shop(servers), Backend()
    print(f"p99 of 200 requests a second, alone: {p99_ms(quiet):.1f} ms")
    with ThreadPoolExecutor(hanging) as pool:
        flooding = pool.submit(flood, servers, noisy, 12)
        time.sleep(2.5)
        print(f"… beside a flood: {p99_ms(quiet):.1f} ms ({flooding.result():,.0f} a second)")

        model.pause = 20
        noisy.call("PUT", "/v1/providers/default", model.provider)
        for n in range(hanging):
            pool.submit(noisy.send, "POST", ASK, {"text": f"compare {n}"})
        wait_for("the model calls", lambda: len(model.paths) >= hanging)
        print(f"… beside {hanging} model calls that hang: {p99_ms(quiet):.1f} ms")


def many_tenants(servers: Cluster, count: int = 1000) -> None:
    keys, replica = [shop(servers).key for _ in range(count)], servers.replicas[0]
    replica.kill()
    began = time.monotonic()
    replica.start()
    ready = time.monotonic()
    for key in keys:
        Client(replica.port, key).call("POST", ASK, HOURS)
    print(
        f"{count} tenants: ready in {ready - began:.2f} s; {memory_mb(replica.process.pid):.0f} MB "
        f"once each has been asked, which took {(time.monotonic() - ready) / count * 1e3:.1f} ms"
    )


def soak(servers: Cluster, minutes: int) -> None:
    admin, model, numbers = shop(servers), Backend(), itertools.count()
    admin.call("PUT", "/v1/providers/default", model.provider)

    def paced(text: str, conversation: bool) -> None:
        n = next(numbers)
        name = str(n // 1000) if conversation else None
        admin.call("POST", ASK, {"text": text.format(n), "user": str(n), "conversation": name})
        time.sleep(0.002 if text == "hours" else 0.05)

    def publish() -> None:
        admin.call("PUT", "/v1/themes/shop", theme(str(next(numbers))))
        time.sleep(1)

    sizes = []
    with repeating(partial(paced, "hours", False), partial(paced, "compare {}", True), publish):
        for _ in range(minutes):
            time.sleep(60)
            sizes.append(round(memory_mb(servers.replicas[0].process.pid)))
    print(f"{next(numbers):,} requests and publishes; MB after each minute: {sizes}")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("runs", nargs="*", default=["neighbours", "tenants", "soak"])
    options.add_argument("--minutes", type=int, default=10, help="of the soak")
    arguments = options.parse_args()
    for name in arguments.runs:
        with cluster(arguments.turnout, replicas=1) as servers:
            if name == "soak":
                soak(servers, arguments.minutes)
            else:
                {"neighbours": neighbours, "tenants": many_tenants}[name](servers)


if __name__ == "__main__":
    main()
