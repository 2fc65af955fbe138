#!/usr/bin/env bash
# Plays the example bot on a host, times moves under load, and kills the host under it. The machine must be quiet.
set -euo pipefail

tools=$PWD/.tools/guest
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check websockets
PATH=$tools/bin:$PATH cargo test --locked --release --test page hosting -- --ignored --nocapture --test-threads 1
