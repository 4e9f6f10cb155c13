//! The inputs on which a solution has failed. The scripts save them, and every check runs them again.

use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// No more are run, so that a check stays quick however many have been saved.
const MOST: usize = 10;

pub struct Saved {
    pub input: PathBuf,
    /// Without one, the solution only has to run within the limits.
    pub answer: Option<PathBuf>,
}

pub fn folder(root: &Path, problem: &str) -> PathBuf {
    root.join("target/stress").join(problem)
}

/// The newest first. Subfolders are left out.
pub fn newest(folder: &Path) -> Result<Vec<Saved>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let paths = entries.flatten().map(|entry| entry.path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|ending| ending == "in"));
    let dated = inputs.filter_map(|input| Some((input.metadata().ok()?.modified().ok()?, input)));
    let with_answer = |(_date, input): (_, PathBuf)| {
        let answer = Some(input.with_extension("out")).filter(|answer| answer.exists());
        Saved { input, answer }
    };
    Ok(dated.k_largest(MOST).map(with_answer).collect())
}
