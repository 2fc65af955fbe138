#!/usr/bin/env bash
# Lints and tests the desktop window, then opens the real one on software OpenGL and plays a move in it.
set -euo pipefail

scripts/apt-install xvfb xauth xdotool x11-apps imagemagick libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6

# Clippy lints as it compiles here, which spares the toolkit's many crates a second pass.
# These tests search very little, and the library builds several times faster unoptimised.
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings \
    cargo test --locked -p inarow-window -p inarow --features desktop --config profile.dev.package.inarow-engine.opt-level=0 --test window
xvfb-run --auto-servernum --server-args="-screen 0 1280x900x24" crates/window/tests/window/on-screen.sh "${CARGO_TARGET_DIR:-target}/debug/inarow"
