"""Saves a small database of this release for tests/stored.rs, beside that folder's theme.toml."""

import json
import subprocess
from pathlib import Path

from harness import parser, serve, wait_for

SECRET_KEY = "a secret key that is for this fixture only"
DOCUMENT = "/v1/themes/shop/documents/returns"


def main() -> None:
    options = parser(__doc__)
    options.add_argument("folder", type=Path, help="tests/stored/VERSION")
    arguments = options.parse_args()
    folder: Path = arguments.folder
    with serve(arguments.turnout, secret_key=SECRET_KEY) as server:
        admin, theme = server.tenant(), (folder / "theme.toml").read_bytes()
        admin.call("PUT", "/v1/themes/shop", theme, "application/toml")
        provider = {"base_url": "https://llm.example/v1", "model": "a sealed model name"}
        admin.call("PUT", "/v1/providers/spare", provider)
        admin.call("PUT", DOCUMENT, {"text": "Returns are free for thirty days."})
        wait_for("the document", lambda: admin.call("GET", DOCUMENT)["status"] == "ready")
        admin.call("POST", "/v1/themes/shop/ask", {"text": "add vat to 5", "conversation": "first"})
        admin.call("GET", "/v1/usage")
        dump = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", "--username=turnout"]
        lines = subprocess.check_output([*dump, f"--host={server.folder}/data/postgres"], text=True)

    # Comments, and commands that only psql knows.
    sql = [line for line in lines.splitlines(True) if not line.startswith(("--\n", "-- ", "\\"))]
    (folder / "database.sql").write_text("".join(sql).replace("\n" * 3, "\n"))
    keys = {"secret_key": SECRET_KEY, "admin_key": admin.key}
    (folder / "keys.json").write_text(json.dumps(keys, indent=2) + "\n")


if __name__ == "__main__":
    main()
