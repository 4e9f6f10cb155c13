#!/usr/bin/env bash
# Uses the last commit as a stranger would: installed, and unpacked in a path with a space.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/samples.sh
. .ci/samples.sh

git clone --quiet . "$work/remote"
cargo install --quiet --locked --root "$work/from-git" --git "file://$work/remote" arc040d
samples arc040d "$work/from-git/bin/arc040d" "installed from git"

copy="$work/my contests"
mkdir "$copy"
git archive HEAD | tar -x -C "$copy"
for problem in "${problems[@]}"; do
    cargo install --quiet --locked --root "$work/from-archive" --path "$copy/crates/$problem"
    samples "$problem" "$work/from-archive/bin/$problem" "installed from an archive"
done

# Each `console` block of the README is one command and all that it prints.
cd "$copy"
awk -v to="$work/shown-" '
    /^```/ { shown = ($0 == "```console"); n += shown; next }
    shown && /^\$ / { print substr($0, 3) > (to n ".sh"); next }
    shown { print > (to n ".out") }
' README.md
for command in "$work"/shown-*.sh; do
    bash "$command" >"$work/printed"
    diff -I '^Checked with rustc' "${command%.sh}.out" "$work/printed"
    echo "ok: $(cat "$command")"
done

# The template is linted here, where it is a crate.
(cd / && "$copy/scripts/new.sh" toy && "$copy/scripts/bundle.sh" toy)
cargo fmt --check -p toy
cargo clippy --quiet -p toy --all-targets -- -D warnings
