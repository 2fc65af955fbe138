#!/usr/bin/env bash
# Lints every Python file, then builds the wheel and tests it as installed.
set -euo pipefail

tools=$PWD/.tools/python
wheels=$PWD/.tools/wheels
manifest=bindings/python/Cargo.toml
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
export PATH=$tools/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1 CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
pip install --quiet --requirement bindings/python/requirements-dev.txt

ruff format --check .
ruff check .
cargo fmt --check --manifest-path $manifest

rm -rf "$wheels"
# Clippy lints as it compiles here, which spares the dependencies a second pass.
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings maturin build --locked --profile dev --out "$wheels"
wheel=$(echo "$wheels"/inarow-*.whl)
pip uninstall --quiet --yes inarow 2>/dev/null
pip install --quiet "${wheel}[pettingzoo,dask]"

git ls-files -z --cached --others --exclude-standard '*.py' '*.pyi' ':!*/tests/*' ':!tests/*' | xargs -0 mypy
(cd .tools && python -m mypy.stubtest inarow._native)
pytest --quiet
