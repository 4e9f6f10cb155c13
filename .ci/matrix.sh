#!/usr/bin/env bash
# Builds every problem's bundle with each compiler and edition, and runs the samples through it.
#
# All must pass on AtCoder's compiler. One whose manifest says `metadata.ci.portable = true` must
# pass everywhere and without a warning, in AtCoder's Cargo projects too. For the others, the rest
# of the matrix is only reported.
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

# atcoder TOOLCHAIN EDITION PROCONIO ITERTOOLS FORM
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
TOML
    for problem in "${portable[@]}"; do
        cp "$work/$problem-$5.rs" "$project/src/main.rs"
        (cd "$project" && RUSTC=$1/rustc RUSTFLAGS="--cfg atcoder -D warnings" \
            "$1/cargo" build --quiet --release --target-dir target)
        samples "$problem" "$project/target/release/main" "AtCoder's $("$1/cargo" -V), $5"
    done
}

# alone PROBLEM TOOLCHAIN EDITION. No edition is plain `rustc -O`, which means 2015.
alone() {
    "$2/rustc" -O -D warnings ${3:+--edition "$3"} -o "$work/main" "$work/$1-whole.rs" &&
        samples "$1" "$work/main" "$("$2/rustc" -V), edition ${3:-2015}"
}

is_portable() {
    grep -qs '^metadata.ci.portable = true' "crates/$1/Cargo.toml"
}

oldest=$(toolchain 1.70)
judge=$(toolchain 1.89)
current=$(rustc --print sysroot)/bin

portable=()
for problem in "${problems[@]}"; do
    RUSTC=$judge/rustc scripts/bundle.sh --stdout "$problem" >"$work/$problem-whole.rs"
    if is_portable "$problem"; then
        portable+=("$problem")
        scripts/bundle.sh --stdout --atcoder "$problem" >"$work/$problem-imports.rs"
        RUSTC=$oldest/rustc scripts/bundle.sh --stdout "$problem" >"$work/$problem-whole.rs"
    fi
    for tools in "$oldest" "$judge" "$current"; do
        for edition in "" 2018 2021 2024; do
            if [ "$tools$edition" = "${oldest}2024" ]; then
                continue
            elif is_portable "$problem"; then
                alone "$problem" "$tools" "$edition"
            elif ! alone "$problem" "$tools" "$edition" 2>/dev/null; then
                echo "not portable: $problem, $("$tools/rustc" -V), edition ${edition:-2015}"
            fi
        done
    done
done

atcoder "$judge" 2024 0.5.0 0.14.0 whole
atcoder "$judge" 2024 0.5.0 0.14.0 imports
atcoder "$oldest" 2021 0.4.5 0.11.0 whole

# People who keep AtCoder's toolchain can build the whole workspace with it.
RUSTC=$judge/rustc "$judge/cargo" check --quiet --locked --workspace --target-dir "$work/check"
