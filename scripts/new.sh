#!/usr/bin/env bash
# Starts a new problem. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || echo "$0")")/xtask/run.sh"

build || exit 2
run new "$@"
