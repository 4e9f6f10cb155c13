#!/usr/bin/env bash
# Builds the bundles with each compiler and edition, and as AtCoder does. No warning is allowed,
# and every result must pass the samples.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/samples.sh
. .ci/samples.sh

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
    for problem in "${problems[@]}"; do
        cp "$work/$problem-$5.rs" "$project/src/main.rs"
        (cd "$project" && RUSTC=$1/rustc RUSTFLAGS="--cfg atcoder -D warnings" \
            "$1/cargo" build --quiet --release --target-dir target)
        samples "$problem" "$project/target/release/main" "AtCoder's $("$1/cargo" -V), $5"
    done
}

oldest=$(toolchain 1.70)
judge=$(toolchain 1.89)
current=$(rustc --print sysroot)/bin

for problem in "${problems[@]}"; do
    scripts/bundle.sh --stdout --atcoder "$problem" >"$work/$problem-imports.rs"
    RUSTC=$oldest/rustc scripts/bundle.sh --stdout "$problem" >"$work/$problem-whole.rs"
    for tools in "$oldest" "$judge" "$current"; do
        # The first is plain `rustc -O`, which means 2015.
        for edition in "" 2018 2021 2024; do
            [ "$tools$edition" != "${oldest}2024" ] || continue
            "$tools/rustc" -O -D warnings ${edition:+--edition "$edition"} \
                -o "$work/main" "$work/$problem-whole.rs"
            samples "$problem" "$work/main" "$("$tools/rustc" -V), edition ${edition:-2015}"
        done
    done
done

atcoder "$judge" 2024 0.5.0 0.14.0 whole
atcoder "$judge" 2024 0.5.0 0.14.0 imports
atcoder "$oldest" 2021 0.4.5 0.11.0 whole

# People who keep AtCoder's toolchain can build the whole workspace with it.
RUSTC=$judge/rustc "$judge/cargo" check --quiet --locked --workspace --target-dir "$work/check"
