"""The time to route one new request, against semantic-router with the same model and examples.

Both run on one and the same core, and take turns. Needs semantic-router 1.1, transformers
and torch.
"""

import json
import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from semantic_router import IndexedRouter, Route
from semantic_router.encoders import HuggingFaceEncoder

from harness import parser, read_rows
from intents import SETS, theme_file, theme_of

MODELS = {
    "clinc150": "sentence-transformers/all-MiniLM-L6-v2",
    "massive_fr": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
REQUESTS_A_TURN = 20

Router = Callable[[str], object]


@contextmanager
def turnout_router(turnout: Path, theme: dict[str, Any]) -> Iterator[Router]:
    """`turnout route`, asked one line at a time. The pipe's cost counts against it."""
    with theme_file(theme) as path:
        command: list[str | Path] = [turnout, "route", "--theme", path]
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet) as process:

            def route(text: str) -> object:
                assert process.stdin and process.stdout
                process.stdin.write(text.encode() + b"\n")
                process.stdin.flush()
                return json.loads(process.stdout.readline())

            yield route


def semantic_router(model: str, theme: dict[str, Any]) -> Router:
    routes = [Route(name=tool["name"], utterances=tool["examples"]) for tool in theme["tools"]]
    encoder = HuggingFaceEncoder(name=model, device="cpu")
    router: Router = IndexedRouter(encoder=encoder, routes=routes)
    return router


def seconds(router: Router, texts: list[str]) -> float:
    began = time.perf_counter()
    for text in texts:
        router(text)
    return time.perf_counter() - began


def main() -> None:
    options = parser(__doc__)
    options.add_argument("data", type=Path, help="holds a folder for each set")
    options.add_argument("--turns", type=int, default=20)
    arguments = options.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    torch.set_num_threads(1)
    print("| Set | Turnout | semantic-router | Ratio |\n|---|---|---|---|")
    for name, model in MODELS.items():
        theme = theme_of(read_rows(arguments.data / name / "train10.jsonl"), SETS[name])
        # No text comes twice, so that no cache answers.
        texts = sorted({row["text"] for row in read_rows(arguments.data / name / "dev.jsonl")})
        random.Random(0).shuffle(texts)
        peer = semantic_router(model, theme)
        with turnout_router(arguments.turnout, theme) as own:
            turns = []
            for _ in range(1 + arguments.turns):
                batch = [texts.pop() for _ in range(REQUESTS_A_TURN)]
                turns.append((seconds(own, batch), seconds(peer, batch)))
        # The first turn warms both up.
        requests = arguments.turns * REQUESTS_A_TURN
        ours, theirs = (1000 * sum(times) / requests for times in zip(*turns[1:], strict=True))
        print(f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f} |", flush=True)


if __name__ == "__main__":
    main()
