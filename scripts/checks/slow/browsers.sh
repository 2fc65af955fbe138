#!/usr/bin/env bash
# Plays the static site, and games on a host, in Firefox and in WebKit, the engine of Safari. With SCREENSHOTS set to a folder, it leaves pictures there.
set -euo pipefail

scripts/apt-install firefox-esr webkit2gtk-driver xvfb xauth
PATH=$PATH:$PWD/.tools/drivers/bin
command -v geckodriver >/dev/null || micromamba create -y -q -p .tools/drivers -c conda-forge geckodriver
scripts/checks/cargo test --no-run --quiet --test page
scripts/build-site
xvfb-run --auto-servernum --server-args="-screen 0 1280x900x24" node --test-reporter=spec tests/browser/other-browsers.js
