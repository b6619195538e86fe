"""How often a search calls relevant the passage that answers, and one for an unrelated request.

The folder is as for search_quality.py. The unrelated requests are rows with a `text`.
"""

from pathlib import Path

from documents import listing, send, wait_until_ready
from harness import parser, read_rows, serve

# As many as an agent is given.
PASSAGES = 5
UNRELATED = 300


def main() -> None:
    options = parser(__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("unrelated", type=Path)
    options.add_argument("--documents", type=int, default=240)
    arguments = options.parse_args()
    documents = read_rows(arguments.folder / "docs.jsonl")[: arguments.documents]
    held = {document["id"] for document in documents}
    queries = read_rows(arguments.folder / "queries.jsonl")
    queries = [query for query in queries if query["relevant"][0] in held]
    unrelated = read_rows(arguments.unrelated)
    unrelated = unrelated[:: max(1, len(unrelated) // UNRELATED)]
    with serve(arguments.turnout) as server:
        admin = server.tenant()
        admin.call("PUT", "/v1/themes/t", {"language": arguments.folder.name.rsplit("_", 1)[1]})
        send(admin, "t", documents)
        wait_until_ready(admin, "t")

        def sources(text: str) -> set[str]:
            found = admin.call("POST", "/v1/themes/t/search", {"text": text, "limit": PASSAGES})
            return {passage["document"] for passage in found["results"] if passage["relevant"]}

        answered = sum(query["relevant"][0] in sources(query["text"]) for query in queries)
        misled = sum(bool(sources(row["text"])) for row in unrelated)
        print(f"{listing(admin, 't')['passages']} passages")
        print(f"{answered / len(queries):.1%} of {len(queries)} questions get their document")
        print(f"{misled / len(unrelated):.1%} of {len(unrelated)} unrelated requests get a source")


if __name__ == "__main__":
    main()
