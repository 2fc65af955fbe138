#!/usr/bin/env bash
# Runs the page's tests over both transports, where the usual check takes one.
set -euo pipefail

BOTH_TRANSPORTS=1 bash scripts/checks/30-page.sh
