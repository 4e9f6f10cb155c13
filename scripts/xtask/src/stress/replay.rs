//! The failures of earlier runs, which come before any new input.

use super::sides::{Side, Sides};
use crate::output::{self, note, shown};
use crate::solution::Solution;
use anyhow::Result;
use gridkit_runner::saved::{self, Saved};
use gridkit_runner::{Judgement, Summary, uninterrupted};
use std::fs;
use std::path::{Path, PathBuf};

/// A saved input that still fails.
type Failure = Option<(PathBuf, Judgement)>;

/// Where the tested side's failures are saved, given the problem's own folder.
pub fn folder_of_tested(of_crate: &Path, sides: &Sides) -> PathBuf {
    // The crate's own checks do not look into a subfolder.
    if sides.tested.is_crate() { of_crate.into() } else { of_crate.join("command") }
}

pub fn run(of_crate: &Path, sides: &Sides, solution: &Solution) -> Result<Failure> {
    let replay = |folder: &Path, side: &Side| {
        Summary::default().run_saved(folder, &sides.rules, &|input| side.run(input, solution))
    };
    // A trusted crate has to pass its own too, by the answers that were saved.
    if let Some(trusted) = sides.trusted.as_ref().filter(|side| side.is_crate())
        && let Some(failure) = replay(of_crate, trusted)?
    {
        return Ok(Some(failure));
    }
    let folder = folder_of_tested(of_crate, sides);
    renew_answers(&folder, sides, solution)?;
    replay(&folder, &sides.tested)
}

/// A brute force that has been mended mends what it saved.
fn renew_answers(folder: &Path, sides: &Sides, solution: &Solution) -> Result<()> {
    let Some(trusted) = &sides.trusted else { return Ok(()) };
    for Saved { input, answer } in saved::newest(folder)? {
        let Some(answer) = answer else { continue };
        let run = trusted.run(&input, solution)?;
        if run.verdict.is_accepted() && run.stdout != fs::read(&answer)? {
            uninterrupted(|| output::write(&answer, &run.stdout))?;
            note(format!("note: {} now has the answer of {}", shown(&answer), trusted.name));
        }
    }
    Ok(())
}
