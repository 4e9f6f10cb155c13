# Sourced by the scripts beside this folder.
# shellcheck shell=bash

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)

# RUSTC is meant for the submissions, and may be too old for the program itself.
build() {
    if [ ! -x "$root/target/debug/xtask" ]; then
        echo "Building the scripts' program; this happens once." >&2
    fi
    (cd "$root" && unset RUSTC && cargo build --quiet --package xtask --target-dir target)
}

# Not `cargo run`, whose variables would reach the programs that are checked and timed.
run() {
    XTASK_ROOT=$root exec "$root/target/debug/xtask" "$@"
}
