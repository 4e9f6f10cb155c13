//! `new.sh`.

use crate::output::{self, say, shown};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use gridkit_runner::Scratch;
use std::fs;
use std::path::Path;

/// Makes crates/NAME and judge-samples/NAME: a working toy problem to overwrite.
#[derive(clap::Args)]
pub struct Args {
    /// A letter, then letters, digits, - or _
    name: String,
}

const CRATE: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../template/README.md.in")),
    ("src/generate.rs", include_str!("../../template/src/generate.rs")),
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
/// Windows has taken these too, with any one digit after them.
const PORTS: [&str; 2] = ["com", "lpt"];
/// As on crates.io.
const LONGEST_NAME: usize = 64;

pub fn run(root: &Path, Args { name }: &Args) -> Result<bool> {
    check_name(name)?;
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
    let draft = Scratch::inside(&root)?;
    for (folder, files) in [("crate", &CRATE[..]), ("samples", &SAMPLES)] {
        for (file, text) in files {
            output::write(&draft.path().join(folder).join(file), text.replace("PROBLEM", name))?;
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

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let begins_well = name.starts_with(|c: char| c.is_ascii_alphabetic());
    ensure!(
        begins_well && name.chars().all(is_allowed) && name.len() <= LONGEST_NAME,
        "{name:?} is no crate name: expected a letter, then up to {} letters, digits, - or _",
        LONGEST_NAME - 1
    );
    let word = plain(name);
    let is_keyword = syn::parse_str::<syn::Ident>(&word).is_err();
    let without_digit = word.strip_suffix(|c: char| c.is_ascii_digit());
    let is_port = without_digit.is_some_and(|port| PORTS.contains(&port));
    let is_reserved = RESERVED.split(' ').any(|reserved| reserved == word);
    ensure!(!is_keyword && !is_port && !is_reserved, "{name:?} is a reserved word");
    Ok(())
}

/// Cargo and some file systems see no difference between a name and this spelling of it.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}
