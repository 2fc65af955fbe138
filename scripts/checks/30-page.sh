#!/usr/bin/env bash
# Builds the static site, lints and type-checks the page, and plays on it in Chromium over both transports.
set -euo pipefail

# Only Debian has the headless shell, which is the quickest. Elsewhere any Chromium will do.
[[ -n ${CHROMIUM:-} ]] || scripts/apt-install chromium-headless-shell || command -v chromium chromium-browser google-chrome
npm ci --no-audit --no-fund
npm run --silent lint

# Unlike a plain build, this shares all its work with the Rust tests.
scripts/checks/cargo test --no-run --quiet
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings scripts/build-site --quick
npm run --silent types
npm run --silent test
