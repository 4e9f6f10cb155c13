//! The failures of earlier runs, which come before any new input.

use super::sides::{Side, Sides};
use crate::output::{self, note, shown};
use crate::programs::solution::Solution;
use anyhow::{Result, ensure};
use gridkit_runner::saved::{self, Saved};
use gridkit_runner::{Judgement, Verdict, uninterrupted};
use std::fs;
use std::path::{Path, PathBuf};

/// Where the tested side's failures are saved, given the problem's own folder.
pub fn folder_of_tested(of_crate: &Path, sides: &Sides) -> PathBuf {
    // The crate's own checks do not look into a subfolder.
    if sides.tested.is_crate() { of_crate.into() } else { of_crate.join("command") }
}

/// Returns the first saved input that still fails.
pub fn run(
    of_crate: &Path,
    sides: &Sides,
    solution: &Solution,
) -> Result<Option<(PathBuf, Judgement)>> {
    let judge =
        |saved: &Saved, side: &Side| saved.judge(&sides.rules, &|input| side.run(input, solution));
    let first_failure = |folder: &Path, side: &Side| {
        for saved in saved::newest(folder)? {
            let judgement = judge(&saved, side)?;
            if !judgement.verdict.is_accepted() {
                return Ok(Some((saved.input, judgement)));
            }
        }
        Ok(None)
    };

    let folder = folder_of_tested(of_crate, sides);
    let Some(trusted) = &sides.trusted else { return first_failure(&folder, &sides.tested) };
    // A trusted crate has to pass its own saved failures too.
    if trusted.is_crate()
        && let Some(failure) = first_failure(of_crate, trusted)?
    {
        return Ok(Some(failure));
    }
    for saved in saved::newest(&folder)? {
        let Some(answer) = &saved.answer else { continue };
        if trusted.is_brute_force() {
            renew(&saved.input, answer, trusted, solution)?;
            continue;
        }
        ensure!(
            judge(&saved, trusted)?.verdict != Verdict::WrongAnswer,
            "{} disagrees with the saved answer {}, so one of them is wrong. If it is the saved \
             one, delete {}",
            trusted.name,
            shown(answer),
            shown(&saved.input)
        );
    }
    first_failure(&folder, &sides.tested)
}

/// Mending the brute force also mends the answers that it gave.
fn renew(input: &Path, answer: &Path, brute_force: &Side, solution: &Solution) -> Result<()> {
    let run = brute_force.run(input, solution)?;
    if run.verdict.is_accepted() && run.stdout != fs::read(answer)? {
        uninterrupted(|| output::write(answer, &run.stdout))?;
        note(format!("note: {} now has the answer of {}", shown(answer), brute_force.name));
    }
    Ok(())
}
