#!/usr/bin/env bash
# Checks the code for macOS and Windows, and runs the command-line tests on Windows under Wine and on ARM Linux under QEMU.
set -euo pipefail

scripts/apt-install wine wine64 gcc-mingw-w64-x86-64 qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
target_dir=${CARGO_TARGET_DIR:-$PWD/target}/cross
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

prefix=$PWD/.tools/rust-cross
command -v micromamba >/dev/null || { echo "error: this check needs micromamba" >&2 && exit 1; }
[[ -x $prefix/bin/cargo ]] || micromamba create -y -q -p "$prefix" -c conda-forge \
    {rust,rust-src,rust-std-aarch64-apple-darwin,rust-std-x86_64-pc-windows-msvc}=1.96.0
cross() {
    PATH=$prefix/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$target_dir cargo "$1" --locked --quiet "${@:2}"
}

cross clippy --all-targets --workspace --exclude inarow-python --features inarow/desktop --target aarch64-apple-darwin --target x86_64-pc-windows-msvc -- -D warnings

# conda-forge lacks the standard library for the other two targets, so it is built from its source.
# That leaves out MinGW's start-up objects, which on x86-64 are empty.
startup=$prefix/lib/rustlib/x86_64-pc-windows-gnu/lib
mkdir -p "$startup"
for object in rsbegin rsend; do x86_64-w64-mingw32-gcc -x c -c /dev/null -o "$startup/$object.o"; done
# Debian 12's Wine lacks the library that Rust asks for random numbers. An older function takes the same arguments.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$scratch/random.def"
x86_64-w64-mingw32-gcc -shared "$scratch/random.def" -o "$scratch/bcryptprimitives.dll"
# Wine's folder links to the whole disk, so it stays out of the checkout, where linters would follow that.
WINEPREFIX=$scratch/wine WINEPATH=$scratch WINEDEBUG=-all CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
    cross test -Zbuild-std --release --target x86_64-pc-windows-gnu --test cli

# An emulated test could not start an emulated program, so this machine's tests drive them.
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cross build -Zbuild-std --release --target aarch64-unknown-linux-gnu
for program in inarow n_en_raya; do
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu "%s" "$@"\n' \
        "$target_dir/aarch64-unknown-linux-gnu/release/$program" >"$scratch/$program"
    chmod +x "$scratch/$program"
done
INAROW_PROGRAMS=$scratch cargo test --locked --quiet --test cli
