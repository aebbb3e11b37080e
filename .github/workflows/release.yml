# Tests on real Windows, macOS and Arm, and attaches the zips to the release of a tag such as v0.2.0.
name: Test and release

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  GODOT_VERSION: 4.6.3-stable
  EMSCRIPTEN_VERSION: 4.0.9

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked
      - run: cargo run --locked --release -p anyhz-replay

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Install the toolchains
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target \
            x86_64-pc-windows-gnu,aarch64-apple-darwin,x86_64-apple-darwin,aarch64-unknown-linux-gnu,wasm32-unknown-emscripten
          sudo apt-get update
          sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install ziglang==0.17.1 cargo-zigbuild==0.24.1
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
          git clone --depth 1 https://github.com/emscripten-core/emsdk "$RUNNER_TEMP/emsdk"
          "$RUNNER_TEMP/emsdk/emsdk" install "$EMSCRIPTEN_VERSION"
          "$RUNNER_TEMP/emsdk/emsdk" activate "$EMSCRIPTEN_VERSION"
          echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >> "$GITHUB_PATH"
      - run: cargo xtask package-godot --all
      - run: cargo xtask package-command
      - run: cargo xtask package-c --all
      - run: cargo xtask package-dotnet --all
      - run: cargo package --locked --workspace --exclude={anyhz-bench,anyhz-c,anyhz-godot,anyhz-replay,anyhz-scene,anyhz-web,xtask,xtask-bindgen,xtask-cbindgen}
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: |
            dist/*.zip
            dist/*.nupkg
          if-no-files-found: error

  # The runners have Android's NDK and Xcode. Nothing runs these libraries.
  phones:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, phone: android, target: aarch64-linux-android }
          - { os: macos-latest, phone: ios, target: aarch64-apple-ios }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - run: cargo xtask package-godot --phone ${{ matrix.phone }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.phone }}
          path: dist/*.zip
          if-no-files-found: error

  # The very files that are released, on the systems that they are for.
  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, system: windows-x86_64, godot: win64.exe, program: "*_console.exe" }
          - { os: macos-latest, system: macos, godot: macos.universal, program: Godot }
          - { os: ubuntu-latest, system: linux-x86_64, godot: linux.x86_64, program: "Godot_*" }
          - { os: ubuntu-24.04-arm, system: linux-arm64, godot: linux.arm64, program: "Godot_*" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - name: Run the command
        run: |
          unzip -q dist/anyhz-${{ matrix.system }}.zip
          anyhz-${{ matrix.system }}/anyhz compare
          anyhz-${{ matrix.system }}/anyhz lint godot/addons/anyhz/example_2d
      - name: Test the addon in Godot
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          gh release download "$GODOT_VERSION" --repo godotengine/godot-builds \
            --pattern "Godot_v${GODOT_VERSION}_${{ matrix.godot }}.zip" --output engine.zip
          unzip -q engine.zip -d engine
          GODOT=$(find "$PWD/engine" -type f -name '${{ matrix.program }}') \
            cargo xtask test-godot --zip dist/anyhz-godot.zip

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, test, try, phones]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist*
          merge-multiple: true
          path: dist
      - name: Attach the zips
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
