#!/usr/bin/env bash
# Type-checks the script in match reports, and replays a report in Chromium. It uses the page's tools.
set -euo pipefail

[[ -n ${CHROMIUM:-} ]] || command -v chromium-headless-shell chromium chromium-browser google-chrome >/dev/null ||
    scripts/apt-install chromium-headless-shell
[[ -d node_modules ]] || npm ci --no-audit --no-fund

# Unlike a plain build, this shares all its work with the Rust tests.
scripts/checks/cargo test --no-run --quiet
npx tsc --project crates/arena/src/results/report
node --test --test-reporter=spec tests/arena/report.test.js
