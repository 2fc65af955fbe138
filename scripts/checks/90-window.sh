#!/usr/bin/env bash
# Opens the desktop window on software OpenGL and plays a move in it.
set -euo pipefail

scripts/apt-install xvfb xauth xdotool x11-apps imagemagick libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6

# Building a test shares the other checks' work, and links the program again with its window.
scripts/checks/cargo test --no-run --quiet --features inarow/desktop --test released
xvfb-run --auto-servernum --server-args="-screen 0 1280x900x24" crates/window/tests/window/on-screen.sh "${CARGO_TARGET_DIR:-target}/debug/inarow"
