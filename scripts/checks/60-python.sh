#!/usr/bin/env bash
# Lints every Python file, then builds the wheel and tests it as installed.
set -euo pipefail

tools=$PWD/.tools/python
wheels=$PWD/.tools/wheels
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
# Most of an installation's time would go to compiling modules that are never imported.
install() { pip install --quiet --disable-pip-version-check --no-compile "$@"; }
export PATH=$tools/bin:$PATH
install --requirement bindings/python/requirements-dev.txt

ruff format --check .
ruff check .

rm -rf "$wheels"
CARGO=$PWD/scripts/checks/cargo maturin build --locked --profile dev --compression-method stored --out "$wheels"
wheel=$(echo "$wheels"/inarow-*.whl)
pip uninstall --quiet --yes inarow 2>/dev/null
install "${wheel}[pettingzoo,dask]"

git ls-files -z --cached --others --exclude-standard '*.py' '*.pyi' ':!*/tests/*' ':!tests/*' | xargs -0 mypy
(cd .tools && python -m mypy.stubtest inarow._native)
pytest --quiet
