#!/usr/bin/env bash
# Hunts for a board that another solution gets wrong. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$0")/xtask/run.sh"

build || exit 2
run stress "$@"
