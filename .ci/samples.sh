# Sourced by the other checks, at the workspace's root.
# shellcheck shell=bash

# shellcheck disable=SC2034 # The callers use it.
problems=(arc040d blockade fu)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# samples PROBLEM PROGRAM LABEL
samples() {
    local input
    for input in "judge-samples/$1"/*.in; do
        "$2" <"$input" | diff - "${input%.in}.out"
    done
    echo "ok: $1, $3"
}
