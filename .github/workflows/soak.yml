# The soaks that are too long for every change.
name: Soak

on:
  schedule:
    - cron: "0 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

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
      - run: .ci/run

  soak:
    strategy:
      fail-fast: false
      matrix:
        shape: [capsule, cylinder, box]
        test: [long_soak, sweep_only_soak]
    runs-on: ubuntu-latest
    container: rust:1.95
    env:
      ANYHZ_SHAPE: ${{ matrix.shape }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked --release -p anyhz-parry ${{ matrix.test }} -- --ignored --nocapture
