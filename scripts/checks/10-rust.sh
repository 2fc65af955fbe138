#!/usr/bin/env bash
# Formats, lints, documents and tests the Rust package.
set -euo pipefail

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

cargo fmt --check
# A macro declares the players' modules, which hides them from cargo.
rustfmt --check --edition 2024 crates/engine/src/player/builtin/*.rs
cargo clippy --locked --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib
cargo test --locked
