#!/usr/bin/env bash
# Installs the last commit from git, and the working tree from its unpacked packages, and uses both outside the checkout.
set -euo pipefail

command -v curl >/dev/null || scripts/apt-install curl
checkout=$PWD
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT
# Sharing the built dependencies, and optimising nothing, saves about ten minutes.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

expect() {
    grep -q -- "$1" <<<"$2" || { echo "error: expected '$1' in: ${2:0:500}" >&2 && exit 1; }
}

install_and_use() {
    local bin=$scratch/installed/bin address
    cargo install --quiet --force --debug --config profile.dev.package.inarow-engine.opt-level=0 --root installed "$@"
    # Only the books can answer within one node.
    expect "startpos 1" "$("$bin/inarow" solve --nodes 1 startpos)"
    expect "11426225755 -4 -3 -4 3 -4 -3 -4" "$("$bin/inarow" solve --all --nodes 1 11426225755)"
    expect '"best":"[gk]8"' "$("$bin/inarow" analyze --game gomoku --player engine:depth=2 --json "h8 a1 i8 a15 j8")"
    expect "PARTIDA FINALIZADA" "$("$bin/n_en_raya" -p1 inteligente -id1 1 -p2 inteligente -id2 1 -d 7 -nogui | tail -3)"

    exec {output}< <(exec "$bin/inarow" serve --port 0 --no-open)
    server=$!
    address=$(grep -m 1 -o 'http://[0-9.:]*' <&"$output")
    expect 'role="status"' "$(curl -fsS --noproxy '*' "$address/")"
    expect import "$(curl -fsS --noproxy '*' "$address/js/main.js")"
    kill "$server"
    server=
}

cargo package --quiet --locked --no-verify --allow-dirty --workspace --exclude 'inarow-wasm*' --exclude inarow-python
cd "$scratch"
install_and_use --locked --git "file://$checkout" inarow

# The usual checks build the wheel their own way, so this one is pip's.
python3 -m venv python
MATURIN_PEP517_ARGS="--profile dev" python/bin/pip install --quiet --disable-pip-version-check "$checkout"
expect '^1$' "$(python/bin/python -c 'import inarow; print(inarow.solve("startpos").score)')"

# No registry has the packages, so each is found where it is unpacked.
patches=()
for package in "$CARGO_TARGET_DIR"/package/inarow-*.crate; do
    [[ $(stat -c %s "$package") -lt 10000000 ]] || { echo "error: $package is over 10 MB" >&2 && exit 1; }
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    [[ ${folder%-*} == inarow ]] || patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
install_and_use --path inarow-[0-9]* "${patches[@]}"
