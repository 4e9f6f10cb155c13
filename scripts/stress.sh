#!/usr/bin/env bash
# Hunts for an input on which a solution fails. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || echo "$0")")/xtask/run.sh"

build || exit 2
run stress "$@"
