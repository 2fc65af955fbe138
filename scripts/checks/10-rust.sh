#!/usr/bin/env bash
# Formats, lints, documents and tests the Rust workspace.
set -euo pipefail

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

cargo fmt --all --check
# A macro declares the players' modules, which hides them from cargo.
rustfmt --check --edition 2024 crates/engine/src/player/builtin/*.rs
scripts/checks/cargo test --no-fail-fast
# The documented API is the root's, and its items come from these three.
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib --no-default-features \
    -p inarow -p inarow-core -p inarow-platform -p inarow-engine
