"""Runs schemathesis on the OpenAPI document: no 5xx, and no reply that breaks its schema."""

import subprocess
import sys

from cluster import Backend, theme
from harness import Client, parser, serve

CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance"
LEFT_OUT = [
    # The server would call the addresses that the fuzzer makes up.
    "sign_in_put_provider",
    "providers_put",
    "mcp_discover",
    # These would take away what the other calls need.
    "keys_revoke",
    "themes_delete",
]
CONFIG = """
[parameters]
"path.theme" = "shop"
"""


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--examples", default="50", help="for each operation")
    arguments = options.parse_args()
    model, failed = Backend(), False
    with serve(arguments.turnout, allow_hosts="", llm_base_url=model.url, llm_model="a") as server:
        admin = server.tenant()
        admin.call("PUT", "/v1/themes/shop", theme("Nine to six."))
        (server.folder / "schemathesis.toml").write_text(CONFIG)
        runs: list[tuple[Client, str]] = [(admin, "exclude"), (server.operator, "include")]
        for caller, verb in runs:
            command = [sys.executable, "-m", "schemathesis.cli", "run"]
            command += [f"{caller.url}/openapi.json", f"-HAuthorization: Bearer {caller.key}"]
            command += [f"--checks={CHECKS}", f"--max-examples={arguments.examples}"]
            command += [f"--{verb}-path-regex=/tenants|/metrics", "--phases=coverage,fuzzing"]
            command += [f"--exclude-operation-id={name}" for name in LEFT_OUT]
            failed |= subprocess.run(command, cwd=server.folder, check=False).returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
