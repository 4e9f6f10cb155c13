//! The samples and the saved failures, which come before any new input.

use crate::judging::Sides;
use crate::judging::solution::{Kind, Solution};
use crate::output::{self, note, shown};
use anyhow::{Result, bail, ensure};
use gridkit_runner::saved::{self, Saved};
use gridkit_runner::{Judgement, Summary, uninterrupted};
use std::fs;
use std::path::{Path, PathBuf};

/// Returns the report on the tested side's samples, if it fails one. It is an error if the trusted
/// side does, unless the sample may be too large for a brute force.
pub fn run_samples(folder: &Path, sides: &Sides) -> Result<Option<String>> {
    let run = |side: &Solution| Summary::of(folder, &[], &sides.rules, &|input| side.run(input));
    if let Some(trusted) = &sides.trusted {
        for (sample, Judgement { verdict, details, .. }) in run(trusted)?.failures {
            let (name, sample) = (&trusted.name, shown(&sample));
            if trusted.is_crate() || verdict.rejects_answer() {
                bail!(
                    "{name} cannot be trusted, since it fails {sample}: {verdict}\n{details}\n\
                     Fix that, and run this again."
                );
            }
            note(format!("note: {sample} may be too large for {name}: {verdict}"));
        }
    }
    let summary = run(&sides.tested)?;
    summary.warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
    Ok(summary.failure())
}

/// Where the tested side's failures are saved, given the problem's own folder.
pub fn folder_of_tested(failures: &Path, sides: &Sides) -> PathBuf {
    // The crate's own checks do not look into a subfolder.
    if sides.tested.is_crate() { failures.into() } else { failures.join("command") }
}

/// Returns the first saved input that still fails.
pub fn run_saved(failures: &Path, sides: &Sides) -> Result<Option<(PathBuf, Judgement)>> {
    let judge =
        |saved: &Saved, side: &Solution| saved.judge(&sides.rules, &|input| side.run(input));
    let first_failure = |folder: &Path, side: &Solution| {
        for saved in saved::newest(folder)? {
            let judgement = judge(&saved, side)?;
            if !judgement.verdict.is_accepted() {
                return Ok(Some((saved.input, judgement)));
            }
        }
        Ok(None)
    };

    let folder = folder_of_tested(failures, sides);
    let Some(trusted) = &sides.trusted else { return first_failure(&folder, &sides.tested) };
    // A trusted crate has to pass its own saved failures too.
    if trusted.is_crate()
        && let Some(failure) = first_failure(failures, trusted)?
    {
        return Ok(Some(failure));
    }
    for saved in saved::newest(&folder)? {
        let Some(answer) = &saved.answer else { continue };
        if let Kind::BruteForce = trusted.kind {
            renew(&saved.input, answer, trusted)?;
            continue;
        }
        ensure!(
            !judge(&saved, trusted)?.verdict.rejects_answer(),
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
fn renew(input: &Path, answer: &Path, brute_force: &Solution) -> Result<()> {
    let run = brute_force.run(input)?;
    if run.verdict.is_accepted() && run.stdout != fs::read(answer)? {
        uninterrupted(|| output::write(answer, &run.stdout))?;
        note(format!("note: {} now has the answer of {}", shown(answer), brute_force.name));
    }
    Ok(())
}
