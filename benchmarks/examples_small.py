"""Small themes, drawn at random from an intent set: what they cover, and what else they take."""

import random
from pathlib import Path

from harness import parser, read_rows
from intents import SETS, cases_of, evaluate, theme_of


def main() -> None:
    options = parser(__doc__)
    options.add_argument("data", type=Path, help="holds a folder for each set")
    options.add_argument("--set", choices=SETS, default="clinc150")
    options.add_argument("--tools", type=int, nargs="+", default=[1, 2, 8])
    options.add_argument("--draws", type=int, default=20)
    options.add_argument("--others", type=int, default=600, help="other requests in each draw")
    arguments = options.parse_args()
    examples = read_rows(arguments.data / arguments.set / "train10.jsonl")
    requests = read_rows(arguments.data / arguments.set / "dev.jsonl")
    labels = sorted({row["label"] for row in examples})
    print("| Tools | Coverage | Other requests taken | In the worst draw |\n|---|---|---|---|")
    for size in arguments.tools:
        right, in_scope, taken = 0, 0, []
        for seed in range(arguments.draws):
            chance = random.Random(seed)
            drawn = chance.sample(labels, size)
            own = (row for row in examples if row["label"] in drawn)
            theme = theme_of(own, SETS[arguments.set])
            cases = cases_of(requests, theme)
            served = [case for case in cases if case["label"]]
            others = chance.sample([case for case in cases if not case["label"]], arguments.others)
            result = evaluate(arguments.turnout, theme, served + others)
            right += result["right"]
            in_scope += result["in_scope"]
            mistakes = sum(wrong["count"] for wrong in result["confusions"] if not wrong["label"])
            taken.append(mistakes / len(others))
        mean = sum(taken) / len(taken)
        print(f"| {size} | {right / in_scope:.1%} | {mean:.2%} | {max(taken):.2%} |", flush=True)


if __name__ == "__main__":
    main()
