#!/usr/bin/env bash
# Uses the last commit as a stranger would: installed, and unpacked in a path with a space.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/common.sh
. .ci/common.sh

# What is checked is that a package has all that it needs, so it is not optimised.
install() {
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
        cargo install --quiet --locked --target-dir "$work/installs" "$@"
}

git clone --quiet . "$work/remote"
install --root "$work/from-git" --git "file://$work/remote" "${problems[0]}"
samples "${problems[0]}" "$work/from-git/bin/${problems[0]}" "installed from git"

copy="$work/my contests"
mkdir "$copy"
git archive HEAD | tar -xm -C "$copy"
# The registry's crates need not be built again. Ours are, since their files have today's date.
mkdir "$copy/target"
cp -Rp target/debug "$copy/target"
for problem in "${problems[@]}"; do
    install --root "$work/from-archive" --path "$copy/crates/$problem"
    samples "$problem" "$work/from-archive/bin/$problem" "installed from an archive"
done

# Each `console` block of the README is one command and what it prints. Further problems
# may add lines, and the table's sizes and counts may change.
unpinned() { sed -E '/^Checked with/d; s/ +/ /g; s/[0-9.]+ KiB.*//' "$1"; }
cd "$copy"
awk -v to="$work/shown-" '
    /^```/ { shown = ($0 == "```console"); n += shown; next }
    shown && /^\$ / { print substr($0, 3) > (to n ".sh"); next }
    shown { print > (to n ".out") }
' README.md
for command in "$work"/shown-*.sh; do
    bash "$command" >"$work/printed"
    if grep -vxFf <(unpinned "$work/printed") <(unpinned "${command%.sh}.out"); then
        echo "The README shows the lines above, but they are not in: $(cat "$work/printed")" >&2
        exit 1
    fi
    echo "ok: $(cat "$command")"
done

cargo test --quiet -p fu --test samples

# The template is linted here, where it is a crate.
(cd / && "$copy/scripts/new.sh" ci-blank && "$copy/scripts/bundle.sh" ci-blank)
cargo fmt --check -p ci-blank
cargo clippy --quiet -p ci-blank --all-targets --all-features -- -D warnings

# AtCoder's crates need a download, so they are tried here and not in the tests.
cargo add --quiet -p ci-blank ac-library-rs@=0.2.0 num@=0.4.3 rand@=0.9.1 superslice@=1.0.0
cat >crates/ci-blank/src/main.rs <<'RUST'
use num::Integer;
use rand::Rng;
use superslice::Ext;

fn main() {
    let roll = rand::rng().random_range(0..6);
    let mut sets = ac_library::Dsu::new(6);
    sets.merge(roll, (roll + 1) % 6);
    println!("{}", sets.groups().len().lcm(&[1, 2].lower_bound(&2)));
}
RUST
: >judge-samples/ci-blank/a.in
echo 5 >judge-samples/ci-blank/a.out
scripts/bundle.sh ci-blank 2>&1 | tee "$work/printed"
grep -q 'passed  AtCoder only (imports num, rand and superslice)' "$work/printed"
grep -q 'your build has rand 0.9.1' "$work/printed"
