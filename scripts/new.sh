#!/usr/bin/env bash
# Starts a new problem. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$0")/xtask/run.sh"

build || exit 2
run new "$@"
