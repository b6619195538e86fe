"""How much the example stage covers, and how precisely, on three public intent sets."""

from pathlib import Path
from typing import Any

from harness import parser, read_rows
from intents import SETS, cases_of, evaluate, theme_of

TRAINING_FILES = {"10": "train10.jsonl", "all": "train.jsonl"}


def coverage_at(result: Any, precision: float) -> float:
    points = [point for point in result["curve"] if point["precision"] >= precision]
    return max((float(point["coverage"]) for point in points), default=0)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("data", type=Path, help="holds a folder for each set")
    options.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    options.add_argument("--examples", nargs="+", choices=TRAINING_FILES, default=TRAINING_FILES)
    arguments = options.parse_args()
    print("| Set | Examples | At 98% | At 95% | Top-1 | Default: coverage | precision |")
    print("|---|---|---|---|---|---|---|")
    for name in arguments.sets:
        rows = read_rows(arguments.data / name / "dev.jsonl")
        if name == "clinc150":
            # Its dev split is 6% out of scope, where its test split is 18%.
            rows += 2 * [row for row in rows if row["label"] is None]
        for size in arguments.examples:
            theme = theme_of(read_rows(arguments.data / name / TRAINING_FILES[size]), SETS[name])
            result = evaluate(arguments.turnout, theme, cases_of(rows, theme))
            shares = [coverage_at(result, precision) for precision in (0.98, 0.95, 0)]
            shares += [result["coverage"], result["precision"] or 0]
            cells = " | ".join(f"{share:.1%}" for share in shares)
            print(f"| {name} | {size} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
