"""What the benchmarks of documents share."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness import Client, wait_for


def send(admin: Client, theme: str, rows: Iterable[Any]) -> None:
    """Uploads rows of `id`, `title` and `text`."""

    def put(row: Any) -> None:
        document = {"title": row["title"], "text": row["text"]}
        admin.call("PUT", f"/v1/themes/{theme}/documents/{row['id']}", document)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(put, rows))


def listing(admin: Client, theme: str) -> Any:
    """The theme's totals, with its first failed document."""
    return admin.call("GET", f"/v1/themes/{theme}/documents?failed=true&limit=1")


def wait_until_ready(admin: Client, theme: str) -> None:
    wait_for("ingestion", lambda: listing(admin, theme)["pending"] == 0, seconds=7200, every=0.5)
    if failed := listing(admin, theme)["documents"]:
        raise RuntimeError(failed)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]
