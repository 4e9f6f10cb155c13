# Sourced by the other checks, at the workspace's root.
# shellcheck shell=bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The first column of the bundler's table.
scripts/bundle.sh --no-samples >"$work/table"
problems=()
while read -r problem _; do
    problems+=("$problem")
done < <(tail -n +3 "$work/table")

# samples PROBLEM PROGRAM LABEL
samples() {
    cargo xtask samples "$1" "$2" && echo "ok: $1, $3"
}
