"""Themes made from public intent sets, and their scores under `turnout eval`."""

import json
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Each set's language.
SETS = {"clinc150": "en", "banking77": "en", "massive_fr": "fr"}


def theme_of(rows: Iterable[Any], language: str) -> dict[str, Any]:
    """A tool for each label. Its name and description say nothing that the label does not."""
    examples: dict[str, list[str]] = {}
    for row in rows:
        examples.setdefault(row["label"], []).append(row["text"])
    tools = [
        {
            "name": tool_name(label),
            "description": label.replace("_", " "),
            "complexity": "simple",
            "kind": "reply",
            "reply": label,
            "examples": texts,
        }
        for label, texts in examples.items()
    ]
    return {"language": language, "tools": tools}


def tool_name(label: str) -> str:
    return label.rstrip("?")


@contextmanager
def theme_file(theme: dict[str, Any]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "theme.json"
        path.write_text(json.dumps(theme))
        yield path


def cases_of(rows: Iterable[Any], theme: dict[str, Any]) -> list[Any]:
    """A row whose label is not a tool of the theme is out of scope."""
    names = {tool["name"] for tool in theme["tools"]}
    named = ((row["text"], tool_name(row["label"] or "")) for row in rows)
    return [{"text": text, "label": name if name in names else None} for text, name in named]


def evaluate(turnout: Path, theme: dict[str, Any], cases: Sequence[Any]) -> Any:
    with theme_file(theme) as path:
        lines = path.with_name("cases.jsonl")
        lines.write_text("".join(json.dumps(case) + "\n" for case in cases))
        command: list[str | Path] = [turnout, "eval", "--json", "--theme", path, lines]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)
