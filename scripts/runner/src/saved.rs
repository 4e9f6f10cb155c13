//! The inputs on which a solution has failed. The scripts save them, and every check runs them again.

use crate::show::{excerpt, is_short};
use crate::{Judgement, Rules, RunOn, pairs};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// No more are run, so that a check stays quick however many have been saved.
const MOST: usize = 10;

pub struct Saved {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Saved {
    pub fn judge(&self, rules: &Rules, program: RunOn) -> Result<Judgement> {
        let mut judgement = rules.judge_files(program, &self.input, self.answer.as_deref())?;
        if !judgement.verdict.is_accepted() {
            let text = pairs::read(&self.input)?;
            if is_short(&text) {
                judgement.details.insert_str(0, &format!("input:    {}\n", excerpt(&text)));
            }
            judgement.details +=
                "\nThis is a saved failure. If the input or its answer was wrong, delete the file.";
        }
        Ok(judgement)
    }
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
