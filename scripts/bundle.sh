#!/usr/bin/env bash
# Turns problems into checked main.rs files. See --help, or README.md beside this file.
set -eu
# shellcheck source=scripts/xtask/run.sh
. "$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || echo "$0")")/xtask/run.sh"

# An older submission must not pass for the one that was asked for.
remove_submissions() {
    local argument named=false
    case " $* " in *" --help "* | *" -h "*) return ;; esac
    for argument; do
        case $argument in -*) continue ;; esac
        named=true
        case $argument in */* | .*) continue ;; esac
        rm -f "$root/target/submissions/$argument/main.rs"
    done
    "$named" || rm -f "$root"/target/submissions/*/main.rs
}

if ! build; then
    remove_submissions "$@"
    exit 2
fi
run bundle "$@"
