"""Search time, memory and restart time with many passages in one theme.

Passages are random runs of words from a folder's docs.jsonl, with random vectors, written straight
to the database with psql. The queries are those of its queries.jsonl. Linux only.
"""

import random
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from documents import percentile, send, wait_until_ready
from harness import Client, Server, parser, read_rows, serve

SEARCH = "/v1/themes/big/search"


def statements(words: list[str], documents: int, passages: int) -> Iterator[str]:
    """Adds documents to the only library, as ingestion would have left them."""
    chance = random.Random(1)
    yield "CREATE TEMP TABLE made (n int, id uuid, position int, text text, vector bytea);"
    yield "COPY made FROM STDIN;"
    for document in range(documents):
        edition = uuid.UUID(int=chance.getrandbits(128))
        for position in range(1, passages + 1):
            starts = [chance.randrange(len(words)) for _ in range(10)]
            text = " ".join(word for start in starts for word in words[start : start + 8])
            # A word of its own, so that the vocabulary grows as a real one does.
            text += f" ref{chance.getrandbits(24)}"
            yield f"{document}\t{edition}\t{position}\t{text}\t\\\\x{chance.randbytes(384).hex()}"
    yield "\\."
    yield f"""
        INSERT INTO documents (tenant_id, theme_id, document_id, details, size)
        SELECT tenant_id, theme_id, n, '{{}}', 0 FROM libraries, made WHERE position = 1;
        INSERT INTO editions (tenant_id, id, theme_id, document_id, role, stage, model, details,
                              format, content, total, revision)
        SELECT tenant_id, id, theme_id, n, 'live', 'done', model, '{{}}', '', '', {passages}, n + 2
        FROM libraries, made WHERE position = 1;
        INSERT INTO passages (tenant_id, edition_id, position, heading, context, text, vector)
        SELECT tenant_id, id, position, '', '', text, vector FROM libraries, made;
        UPDATE libraries SET revision = {documents + 1}, passages = {documents * passages + 1};
    """


def run_sql(data: Path, lines: Iterator[str]) -> None:
    socket = str(next(data.rglob(".s.PGSQL.5432")).parent)
    command = ["psql", "-qX", "-v", "ON_ERROR_STOP=1", "-h", socket, "turnout", "turnout"]
    subprocess.run(command, input="\n".join(lines).encode(), check=True)


def peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def timed(user: Client, text: str, limit: int) -> float:
    began = time.perf_counter()
    found = user.call("POST", SEARCH, {"text": text, "limit": limit})
    assert found["complete"] and not found["cached"]
    return (time.perf_counter() - began) * 1000


def main() -> None:
    options = parser(__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--documents", type=int, default=10_000)
    options.add_argument("--passages", type=int, default=10, help="in each document")
    arguments = options.parse_args()
    texts = (row["text"] for row in read_rows(arguments.folder / "docs.jsonl"))
    words = " ".join(texts).replace("\\", "").split()
    queries = sorted({row["text"] for row in read_rows(arguments.folder / "queries.jsonl")})[::3]

    with tempfile.TemporaryDirectory(prefix="turnout-") as name:
        Path(name).chmod(0o711)
        data = Path(name) / "data"
        with serve(arguments.turnout, data_dir=str(data)) as server:
            admin = server.tenant()
            admin.call("PUT", "/v1/themes/big", {"language": arguments.folder.name[-2:]})
            send(admin, "big", [{"id": "first", "title": None, "text": "One real document."}])
            wait_until_ready(admin, "big")
            timed(admin, "first", 10)
            before = peak_megabytes(server)
            run_sql(data, statements(words, arguments.documents, arguments.passages))
        began = time.perf_counter()
        with serve(arguments.turnout, data_dir=str(data)) as server:
            admin = Client(server.operator.port, admin.key)
            timed(admin, "first", 10)
            print(f"start to first result: {time.perf_counter() - began:.1f} s")
            whole = [timed(admin, text, 11) for text in queries]
            # Another limit misses the cache of results, and hits that of embeddings.
            ranking = [timed(admin, text, 10) for text in queries]
            for label, times in ("without", ranking), ("with", whole):
                median, high = percentile(times, 0.5), percentile(times, 0.95)
                print(f"search {label} embedding: median {median:.1f} ms, p95 {high:.1f} ms")
            print(
                f"peak memory: {peak_megabytes(server):.0f} MB, against {before:.0f} MB when empty"
            )


if __name__ == "__main__":
    main()
