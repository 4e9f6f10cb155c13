//! `new.sh`.

use crate::output::{self, say, shown};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// Makes crates/NAME and judge-samples/NAME: a working toy problem to overwrite.
#[derive(clap::Args)]
pub struct Args {
    /// A letter, then letters, digits, - or _
    name: String,
}

const CRATE: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../template/README.md.in")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("tests/samples.rs", include_str!("../../template/tests/samples.rs")),
];
const SAMPLES: [(&str, &str); 2] = [
    ("sample-1.in", include_str!("../../template/sample-1.in")),
    ("sample-1.out", include_str!("../../template/sample-1.out")),
];

/// Names that Rust, Cargo's own folders or Windows have taken.
const RESERVED: &str =
    "alloc core gen proc_macro std test build deps examples incremental target aux con nul prn";

pub fn run(root: &Path, Args { name }: &Args) -> Result<bool> {
    // Cargo and some file systems see no difference between these spellings.
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(is_allowed)
            && name.len() <= 64,
        "{name:?} is no crate name: expected a letter, then up to 63 letters, digits, - or _"
    );
    let is_keyword = syn::parse_str::<syn::Ident>(&plain(name)).is_err();
    ensure!(
        !is_keyword && !RESERVED.split(' ').any(|it| it == plain(name)),
        "{name:?} is a reserved word"
    );
    let root = fs::canonicalize(root)?;
    let (home, samples) = (root.join("crates").join(name), root.join("judge-samples").join(name));
    for path in [&home, &samples] {
        ensure!(path.symlink_metadata().is_err(), "{} exists already", shown(path));
    }
    Workspace::load(&root)?;
    // The lock file lists every platform's dependencies.
    let lock = fs::read_to_string(root.join("Cargo.lock"))?;
    let mut packages = lock.lines().filter_map(|line| line.strip_prefix("name = "));
    let clash = packages.find(|package| plain(package.trim_matches('"')) == plain(name));
    ensure!(clash.is_none(), "{name:?} clashes with the package {}", clash.unwrap_or_default());

    // Both folders are made aside and then moved in, so neither is ever seen half done.
    fs::create_dir_all(root.join("judge-samples"))?;
    let draft = tempfile::Builder::new().prefix(".new-").tempdir_in(&root)?;
    for (folder, files) in [("crate", &CRATE[..]), ("samples", &SAMPLES)] {
        for (file, text) in files {
            output::write(&draft.path().join(folder).join(file), &text.replace("PROBLEM", name))?;
        }
    }
    fs::rename(draft.path().join("samples"), &samples).with_context(|| shown(&samples))?;
    let placed = fs::rename(draft.path().join("crate"), &home).with_context(|| shown(&home));
    placed.inspect_err(|_| drop(fs::remove_dir_all(&samples)))?;
    Workspace::load(&root)?; // Adds the crate to the lock file.

    say(format!(
        "Write the solution in {}, and put its samples in {}. Then:\n\n    \
         cargo test -p {name}\n    {} {name}",
        shown(&home.join("src/main.rs")),
        shown(&samples),
        shown(&root.join("scripts/bundle.sh")),
    ))?;
    Ok(true)
}
