name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@1.95
      - name: Build the programs
        run: |
          build=(cargo build --locked --profile dist --features desktop)
          if [[ $RUNNER_OS == Linux ]]; then
            # A program needs a C library as new as the one that it was built with, so this uses an old one.
            docker run --rm --user "$(id -u)" --volume "$PWD:/src" --workdir /src rust:1.95-bookworm "${build[@]}"
          else
            "${build[@]}"
          fi
      - name: Pack the programs
        env:
          NAME: inarow-${{ github.ref_name }}-${{ matrix.target }}
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          target/dist/inarow solve startpos
          mkdir "$NAME" dist
          cp -R target/dist/{inarow,n_en_raya}"$SUFFIX" README.md LICENSE-* docs "$NAME"
          if [[ -n $SUFFIX ]]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Pack the Gomocup entry
        if: runner.os == 'Windows'
        env:
          # The tournament's machines may lack Visual C++'s runtime.
          RUSTFLAGS: -C target-feature=+crt-static
        run: scripts/pack-gomocup --target ${{ matrix.target }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: auto
          # On Linux this runs in a container, with an older C library than the programs were built with.
          args: --locked --profile dist --out dist --target-dir target/wheel
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
