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

  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: cargo test --workspace
