#!/usr/bin/env bash
# Compiles every problem's bundle with each compiler and edition, and runs the samples through one
# build by each compiler.
#
# All must pass on AtCoder's compiler. One whose manifest says `metadata.ci.portable = true` must
# pass everywhere and without a warning, in AtCoder's Cargo projects too, whether the oldest or the
# newest compiler pruned it. For the others, the rest of the matrix is only reported.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/common.sh
. .ci/common.sh

# Prints the folder of this version's rustc and cargo, after installing it if need be.
toolchain() {
    if command -v micromamba >/dev/null; then
        local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gridkit-ci/rust-$1
        if [ ! -e "$prefix/installed" ]; then
            rm -rf "$prefix"
            micromamba create -qy -p "$prefix" -c conda-forge "rust=$1" >&2 || return
            touch "$prefix/installed"
        fi
        echo "$prefix/bin"
    else
        rustup toolchain install --profile minimal "$1" >&2 || return
        dirname "$(rustup which --toolchain "$1" rustc)"
    fi
}

# atcoder TOOLCHAIN EDITION PROCONIO ITERTOOLS FORM. A file without imports has been run already.
atcoder() {
    local project=$work/atcoder-$2 problem
    mkdir -p "$project/src"
    cat >"$project/Cargo.toml" <<TOML
[package]
name = "main"
version = "0.0.0"
edition = "$2"
[profile.release]
lto = true
[dependencies]
proconio = "=$3"
itertools = "=$4"
# All that those two depend on. Cargo 1.70 would take the newest, whatever Rust that needs.
either = "=1.15.0"
once_cell = "=1.18.0"
TOML
    for problem in "${portable[@]}"; do
        cp "$work/$problem-$5.rs" "$project/src/main.rs"
        local cargo=(env RUSTC="$1/rustc" RUSTFLAGS="--cfg atcoder -D warnings" "$1/cargo")
        local label
        label="AtCoder's $("$1/cargo" -V), $5"
        if [ "$5" = imports ]; then
            (cd "$project" && "${cargo[@]}" build --quiet --release --target-dir target)
            samples "$problem" "$project/target/release/main" "$label"
        else
            (cd "$project" && "${cargo[@]}" check --quiet --release --target-dir target)
            echo "compiles: $problem, $label"
        fi
    done
}

# alone PROBLEM FORM TOOLCHAIN EDITION. No edition is plain `rustc -O`, which means 2015.
alone() {
    local compile=("$3/rustc" -O -D warnings ${4:+--edition "$4"} -o "$work/main" "$work/$1-$2.rs")
    local label
    label="$2, $("$3/rustc" -V), edition ${4:-2015}"
    case $3:$4 in
    "$oldest:" | "$judge:2024" | "$current:2021") "${compile[@]}" && samples "$1" "$work/main" "$label" ;;
    *) "${compile[@]}" --emit=metadata && echo "compiles: $1, $label" ;;
    esac
}

# everywhere PROBLEM FORM
everywhere() {
    local tools edition
    for tools in "$oldest" "$judge" "$current"; do
        for edition in "" 2018 2021 2024; do
            if [ "$tools$edition" = "${oldest}2024" ]; then
                continue
            elif is_portable "$1"; then
                alone "$1" "$2" "$tools" "$edition"
            elif ! alone "$1" "$2" "$tools" "$edition" 2>/dev/null; then
                echo "not portable: $1, $("$tools/rustc" -V), edition ${edition:-2015}"
            fi
        done
    done
}

# bundle PROBLEM FORM TOOLCHAIN [FLAG]. The samples come later.
bundle() {
    RUSTC=$3/rustc "$work/xtask" bundle --no-samples --stdout ${4:+"$4"} "$1" >"$work/$1-$2.rs"
}

is_portable() {
    grep -qs '^metadata.ci.portable = true' "$XTASK_ROOT/crates/$1/Cargo.toml"
}

oldest=$(toolchain 1.70)
judge=$(toolchain 1.89)
current=$(rustc --print sysroot)/bin

portable=()
for problem in "${problems[@]}"; do
    if ! is_portable "$problem"; then
        bundle "$problem" whole "$judge"
        everywhere "$problem" whole
        continue
    fi
    portable+=("$problem")
    bundle "$problem" imports "$current" --atcoder
    bundle "$problem" whole "$current"
    everywhere "$problem" whole
    bundle "$problem" old "$oldest"
    if ! cmp -s "$work/$problem-old.rs" "$work/$problem-whole.rs"; then
        everywhere "$problem" old
    fi
done

atcoder "$judge" 2024 0.5.0 0.14.0 imports
atcoder "$judge" 2024 0.5.0 0.14.0 whole
atcoder "$oldest" 2021 0.4.5 0.11.0 whole

# No problem uses gridkit's tools for a contest, so its example becomes one, in a copy.
(
    export XTASK_ROOT=$work/copy
    git clone --quiet . "$XTASK_ROOT"
    "$work/xtask" new contest >/dev/null
    sed -i '/^name = "contest"$/a metadata.ci.portable = true' "$XTASK_ROOT/crates/contest/Cargo.toml"
    cp crates/gridkit/examples/contest.rs "$XTASK_ROOT/crates/contest/src/main.rs"
    sample=$XTASK_ROOT/judge-samples/contest/sample
    echo '2 3  1 1  ... ##.  ... ##.  1 9 2  9 9 4' >"$sample.in"
    printf '%s\n' 'route: RRD' 'walls below the top row: 2' 'marked walls: 1' \
        'columns of floor: 3' 'least toll on a torus: Some(6)' >"$sample.out"
    "$work/xtask" bundle --stdout contest >"$work/contest-whole.rs"
    everywhere contest whole
)
