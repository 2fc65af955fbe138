#!/usr/bin/env bash
# Builds the static site, lints and type-checks the page, and plays on it in Chromium over both transports.
set -euo pipefail

[[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser google-chrome >/dev/null || scripts/apt-install chromium
npm ci --no-audit --no-fund
npm run --silent lint

# Unlike a plain build, this shares all its work with the Rust tests.
scripts/checks/cargo test --no-run --quiet
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings scripts/build-site --quick
npm run --silent types
npm run --silent test
