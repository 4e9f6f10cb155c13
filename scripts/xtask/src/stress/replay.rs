//! The failures of earlier runs, which come before any new input.

use super::sides::Sides;
use crate::output::{self, note, shown};
use crate::solution::Solution;
use anyhow::Result;
use gridkit_runner::saved::{self, Saved};
use gridkit_runner::{Judgement, Summary, uninterrupted};
use std::fs;
use std::path::{Path, PathBuf};

/// A saved input that still fails.
type Failure = Option<(PathBuf, Judgement)>;

/// A trusted crate has to pass its own too, by the answers that were saved.
pub fn of_crate(folder: &Path, sides: &Sides, solution: &Solution) -> Result<Failure> {
    if sides.tested.is_crate() {
        return of_tested_side(folder, sides, solution);
    }
    let solve = |input: &Path| solution.run(input, sides.rules.limits);
    Summary::default().run_saved(folder, &sides.rules, &solve)
}

pub fn of_tested_side(folder: &Path, sides: &Sides, solution: &Solution) -> Result<Failure> {
    renew_answers(folder, sides, solution)?;
    Summary::default().run_saved(folder, &sides.rules, &|input| sides.tested.run(input, solution))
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
