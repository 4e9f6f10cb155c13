name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # A newer clippy brings new lints, so the version is raised by hand.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: .ci/run

  # AtCoder's Rust, and the one that a newcomer installs.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      matrix:
        rust: ["1.89", stable]
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ matrix.rust }} --profile default && rustup default ${{ matrix.rust }}
      - run: cargo test --workspace
