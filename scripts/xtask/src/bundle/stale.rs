//! Whatever fails, no older file is left to be pasted by mistake.

use crate::output::shown;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "target/submissions";

pub fn submission(root: &Path, problem: &str) -> PathBuf {
    root.join(FOLDER).join(problem).join("main.rs")
}

/// No name means all.
pub fn remove(root: &Path, names: &[String]) -> Result<()> {
    for folder in fs::read_dir(root.join(FOLDER)).into_iter().flatten().flatten() {
        let name = folder.file_name().to_string_lossy().into_owned();
        let path = submission(root, &name);
        if path.exists() && (names.is_empty() || names.contains(&name)) {
            fs::remove_file(&path).with_context(|| format!("removing {}", shown(&path)))?;
        }
    }
    Ok(())
}

/// The same when Cargo cannot tell the names. A path then means its folder under `crates`.
pub fn remove_unresolved(root: &Path, arguments: &[String]) -> Result<()> {
    let folder = |argument: &str| {
        let path = fs::canonicalize(argument).ok()?;
        let inside = path.strip_prefix(fs::canonicalize(root.join("crates")).ok()?).ok()?;
        Some(inside.iter().next()?.to_string_lossy().into_owned())
    };
    let names = arguments.iter().map(|argument| folder(argument).unwrap_or(argument.clone()));
    let here = folder(".").filter(|_| arguments.is_empty());
    remove(root, &Vec::from_iter(names.chain(here)))
}
