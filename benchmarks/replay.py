"""The time to replay 100,000 logged requests, drawn from an intent data set's training rows."""

import random
import time
from pathlib import Path

from harness import parser, read_rows, serve
from learning import intent_theme, send

REQUESTS = 100_000


def main() -> None:
    options = parser(__doc__)
    options.add_argument("data", type=Path, help="holds train.jsonl and train10.jsonl")
    given = options.parse_args()
    examples = read_rows(given.data / "train10.jsonl")
    traffic = random.Random(0).choices(read_rows(given.data / "train.jsonl"), k=REQUESTS)
    labels = sorted({row["label"] for row in examples if row["label"]})
    with serve(given.turnout) as server:
        admin = server.tenant()
        admin.call("PUT", "/v1/themes/past", intent_theme(labels, examples, "en"))
        send(admin, "/v1/themes/past/route", traffic)
        draft = intent_theme(labels, examples[1:], "en")
        start = time.monotonic()
        replay = admin.call("POST", "/v1/themes/past/replay", draft)
        seconds = time.monotonic() - start
    wordings = len({row["text"] for row in traffic})
    print(f"{replay['total']:,} requests, {wordings:,} wordings: {seconds:.1f} s with the training")


if __name__ == "__main__":
    main()
