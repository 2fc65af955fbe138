#!/usr/bin/env bash
# Writes the whole proof of gomoku from its book, and verifies it within 4 GB. It takes about a minute, after the build.
set -euo pipefail

cargo build --locked --release --bin inarow
inarow=${CARGO_TARGET_DIR:-target}/release/inarow
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$inarow" solve --game gomoku --weak startpos --proof "$scratch/gomoku.txt"
(ulimit -v 3900000 && "$inarow" verify --json "$scratch/gomoku.txt") | tee "$scratch/result"
grep -q '"winner":"x"' "$scratch/result"
grep -qx 'start 15\(/15\)\{14\} x' "$scratch/gomoku.txt"
