"""nDCG@10 by document through the search endpoint, beside plain BM25 and a usual hybrid.

Each folder holds docs.jsonl (id, title, text) and queries.jsonl (text, relevant), and its name
ends in its language, as in piaf_fr. Needs numpy, bm25s and PyStemmer.
"""

import math
import re
import unicodedata
from pathlib import Path
from typing import Any

import bm25s
import numpy as np
import Stemmer

from documents import send, wait_until_ready
from harness import Client, parser, read_rows, serve, wait_for

MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
PASSAGE_WORDS = 60


def ndcg(rankings: list[list[str]], queries: list[Any]) -> float:
    def one(ranking: list[str], relevant: list[str]) -> float:
        top = list(dict.fromkeys(ranking))[:10]
        gain = sum(1 / math.log2(rank + 2) for rank, name in enumerate(top) if name in relevant)
        return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(relevant))))

    pairs = zip(rankings, queries, strict=True)
    return sum(one(ranking, query["relevant"]) for ranking, query in pairs) / len(queries)


def by_words(texts: list[str], questions: list[str], language: str) -> Any:
    """BM25, stemmed and with accents folded: a row of scores for each question."""
    stemmer = Stemmer.Stemmer(language)

    def terms(text: str) -> list[str]:
        stems = " ".join(stemmer.stemWords(re.findall(r"\w+", text.lower())))
        letters = unicodedata.normalize("NFD", stems)
        return "".join(letter for letter in letters if not unicodedata.combining(letter)).split()

    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index([terms(text) for text in texts], show_progress=False)
    return np.array([index.get_scores(terms(question)) for question in questions])


def embed(client: Client, texts: list[str]) -> Any:
    probe = {"model": MULTILINGUAL, "input": "ready?"}
    wait_for("the model", lambda: client.send("POST", "/v1/embeddings", probe)[0] == 200)
    vectors = []
    for start in range(0, len(texts), 256):
        batch = {"model": MULTILINGUAL, "input": texts[start : start + 256]}
        vectors += [
            row["embedding"] for row in client.call("POST", "/v1/embeddings", batch)["data"]
        ]
    return np.array(vectors)


def by_meaning(client: Client, documents: list[Any], questions: list[str]) -> Any:
    """The cosine of each document's best passage."""
    passages: list[str] = []
    starts = []
    for document in documents:
        words = document["text"].split()
        starts.append(len(passages))
        for start in range(0, len(words), PASSAGE_WORDS):
            passages.append(" ".join([document["title"], *words[start : start + PASSAGE_WORDS]]))
    cosines = embed(client, questions) @ embed(client, passages).T
    return np.maximum.reduceat(cosines, starts, axis=1)


def scaled(scores: Any) -> Any:
    low, high = scores.min(axis=1, keepdims=True), scores.max(axis=1, keepdims=True)
    return (scores - low) / np.maximum(high - low, 1e-9)


def measure(admin: Client, folder: Path) -> dict[str, float]:
    documents, queries = read_rows(folder / "docs.jsonl"), read_rows(folder / "queries.jsonl")
    theme, language = folder.name, folder.name.rsplit("_", 1)[1]
    questions = [query["text"] for query in queries]
    admin.call("PUT", f"/v1/themes/{theme}", {"language": language})
    send(admin, theme, documents)
    wait_until_ready(admin, theme)

    def searched(text: str) -> list[str]:
        found = admin.call("POST", f"/v1/themes/{theme}/search", {"text": text, "limit": 10})
        return [passage["document"] for passage in found["results"]]

    def scored(scores: Any) -> float:
        return ndcg(
            [[documents[n]["id"] for n in np.argsort(-row)[:10]] for row in scores], queries
        )

    words = by_words([f"{row['title']} {row['text']}" for row in documents], questions, language)
    meaning = by_meaning(admin, documents, questions)
    return {
        "BM25": scored(words),
        "multilingual model": scored(meaning),
        "both, min-max scaled and summed": scored(scaled(words) + scaled(meaning)),
        "Turnout": ndcg([searched(question) for question in questions], queries),
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("folders", type=Path, nargs="+")
    arguments = options.parse_args()
    with serve(arguments.turnout) as server:
        for folder in arguments.folders:
            for method, score in measure(server.tenant(), folder).items():
                print(f"{folder.name:12} {score:.3f}  {method}", flush=True)


if __name__ == "__main__":
    main()
