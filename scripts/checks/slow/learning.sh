#!/usr/bin/env bash
# Trains MaskablePPO on the Gymnasium environment, and runs the AlphaZero example and the five-in-a-row trainer briefly. PyTorch takes some GB.
set -euo pipefail

tools=$PWD/.tools/learning
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
export PATH=$tools/bin:$PATH
install() { pip install --quiet --disable-pip-version-check --no-compile "$@"; }
install --requirement bindings/python/requirements-dev.txt sb3-contrib

wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
CARGO=$PWD/scripts/checks/cargo maturin build --locked --profile dev --compression-method stored --out "$wheels"
pip uninstall --quiet --yes inarow 2>/dev/null
install "$(echo "$wheels"/inarow-*.whl)[gymnasium]"
pytest --quiet --capture=no bindings/python/tests/learners.py
