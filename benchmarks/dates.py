"""The share of spoken French dates and times that a slot reads, by `turnout route`."""

import json
import subprocess
import tempfile
from pathlib import Path

from harness import parser, read_rows

THEME = """
language = "fr"
[[tools]]
name = "read"
description = "Reads a date or a time."
complexity = "simple"
kind = "reply"
reply = "read"
[tools.input_schema]
type = "object"
properties.date = { type = "string", format = "date" }
properties.time = { type = "string", format = "time" }
properties.duration = { type = "string", format = "duration" }
[[rules]]
tool = "read"
patterns = ["date [de|d'|du|au] {date}", "time [à] {time}", "time {duration}"]
"""


def main() -> None:
    options = parser(__doc__)
    options.add_argument("rows", type=Path, help='lines of {"kind", "text", "count"}')
    options.add_argument("--list", action="store_true", help="print each reading")
    given = options.parse_args()
    rows = read_rows(given.rows)
    with tempfile.NamedTemporaryFile("w", suffix=".toml", encoding="utf-8") as theme:
        print(THEME, file=theme, flush=True)
        requests = "".join(f"{row['kind']} {row['text']}\n" for row in rows)
        command = [given.turnout, "route", "--theme", theme.name]
        lines = subprocess.check_output(command, input=requests, encoding="utf-8").splitlines()
    for row, line in zip(rows, lines, strict=True):
        row["read"] = json.loads(line).get("arguments")
        if given.list:
            print(row["kind"], row["count"], row["text"], row["read"], sep="\t")
    read = [row for row in rows if row["read"]]
    share = sum(row["count"] for row in read) / sum(row["count"] for row in rows)
    print(f"{len(read)} of {len(rows)} spellings are read, which make {share:.1%} of the uses")


if __name__ == "__main__":
    main()
