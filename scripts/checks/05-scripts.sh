#!/usr/bin/env bash
# Formats and lints the shell scripts, and formats the C++, which the tests compile.
set -euo pipefail

scripts/apt-install shellcheck shfmt clang-format

mapfile -t scripts < <(git ls-files -z | xargs -0 shfmt --find)
shfmt --indent 4 --case-indent --diff "${scripts[@]}"
shellcheck "${scripts[@]}"
mapfile -t sources < <(git ls-files '*.cpp' '*.hpp')
clang-format --dry-run --Werror --style='{BasedOnStyle: Google, IndentWidth: 4, ColumnLimit: 120}' "${sources[@]}"
