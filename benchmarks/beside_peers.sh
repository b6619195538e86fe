#!/usr/bin/env bash
# Builds Turnout, installs its peers, and measures them all in one run. It needs wrk and nginx.
# Usage: benchmarks/beside_peers.sh DATA, where DATA holds clinc150/ and massive_fr/.
set -euo pipefail
data=$(realpath "${1:?name the folder of the intent data sets}")
cd "$(dirname "$0")/.."

peers=target/peers
python3 -m venv "$peers"
"$peers/bin/pip" install --quiet psutil tensorzero==2026.6.0 'litellm[proxy]~=1.108.0' \
  'llama-index-core~=0.14.0' llama-index-llms-openai-like semantic-router==1.1.1 torch transformers
cargo build --release --locked

"$peers/bin/python" benchmarks/speed.py
"$peers/bin/python" benchmarks/streams.py
"$peers/bin/python" benchmarks/examples_speed.py "$data"
