"""Times the publish of a theme with 10,000 patterns, from the PUT to its reply."""

import random
import statistics
import time

import harness

TOOLS, RUNS = 100, 5
SYLLABLES = [first + second for first in "bdfglmnprstv" for second in "aeiou"]
SHAPES = [
    "[<ask>] [the] {a} {b} of {{count}} [item[s]]",
    "(set|change) [the|my] {a} [{b}] to {{count}}",
    "<ask> {a} (for|about) {{topic}} in {b}",
    "{a} {b} [now|today]",
]
TOOL = """
[[tools]]
name = "tool_{n}"
description = "Does job {n}."
complexity = "simple"
kind = "reply"
reply = "Done."
[tools.input_schema]
type = "object"
properties = {{ count = {{ type = "integer" }}, topic = {{ type = "string" }} }}
"""


def theme(patterns: int, seed: int) -> bytes:
    """TOML with a rule for each pattern, which is the most work for that many."""
    chance = random.Random(seed)
    parts = ['[fragments]\nask = "(show [me]|give me|what is)"\n']
    parts += [TOOL.format(n=n) for n in range(TOOLS)]
    for n in range(patterns):
        a, b = ("".join(chance.choices(SYLLABLES, k=3)) for _ in range(2))
        pattern = chance.choice(SHAPES).format(a=a, b=b)
        parts.append(f'[[rules]]\ntool = "tool_{n % TOOLS}"\npatterns = ["{pattern}"]\n')
    return "\n".join(parts).encode()


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    with harness.serve(options.turnout) as server:
        admin = server.tenant()
        for patterns in (100, 1_000, 10_000, 20_000):
            seconds = []
            for seed in range(RUNS):
                text = theme(patterns, seed)
                began = time.perf_counter()
                admin.call("PUT", "/v1/themes/large", text, "application/toml")
                seconds.append(time.perf_counter() - began)
            median, worst = statistics.median(seconds), max(seconds)
            print(f"{patterns:>6} patterns: median {median:.3f} s, worst {worst:.3f} s")


if __name__ == "__main__":
    main()
