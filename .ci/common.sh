# Sourced by the checks that follow the tests, at the workspace's root.
# shellcheck shell=bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

problems=()
for main in crates/*/src/main.rs; do
    problems+=("$(basename "${main%/src/main.rs}")")
done

# The scripts' program, as the tests have built it. Any other build would differ in its features.
cp target/debug/xtask "$work/xtask"
export XTASK_ROOT=$PWD

# samples PROBLEM PROGRAM LABEL
samples() {
    "$work/xtask" samples "$1" "$2" && echo "ok: $1, $3"
}
