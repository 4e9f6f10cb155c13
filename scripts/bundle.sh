#!/usr/bin/env bash
# Turns problems into checked main.rs files. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$0")/xtask/run.sh"

if ! build; then
    # An older submission must not pass for the current one.
    rm -f "$root"/target/submissions/*/main.rs
    exit 2
fi
run bundle "$@"
