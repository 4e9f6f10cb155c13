//! How a search ended.

use super::trial::{Finding, Trials};
use crate::case::Case;
use crate::executable::Executable;
use crate::output::{excerpt, note, say, shortened, shown};
use anyhow::{Result, bail};
use gridkit_runner::{Judgement, mebibytes, milliseconds};
use itertools::Itertools;
use std::path::Path;

/// If the commonest answer has more than this share, the others were hardly tested.
const MOST_ALIKE_IN_100: u64 = 95;
/// With fewer, a bug that shows on one input in a hundred is often missed.
const ENOUGH_INPUTS: u64 = 200;

pub fn pass(trials: &Trials) -> Result<()> {
    refuse_empty_pass(trials)?;
    let Trials { inputs, sides, tally, .. } = trials;
    let passed = tally.passed();
    let verb = if sides.trusted.is_some() { "agree" } else { "pass" };
    let mut line = format!("All {passed} inputs {verb}, {}.", inputs.origin());
    if inputs.max_size.is_some() {
        line += &format!(" Sizes tried: {}.", tally.sizes_passed().iter().join(", "));
    }
    say(line)?;
    if !sides.checks_answers() {
        say("No answer was checked: that takes a brute force or a checker.")?;
    } else if passed + tally.repeats < ENOUGH_INPUTS {
        say("That is few, so a rare bug may have been missed. More --seconds will help.")?;
    }
    if tally.has_skipped(1) {
        say("Size 1 was skipped, since the generator or the brute force failed on it.")?;
    }
    if let (count @ 1.., cause) = (tally.not_made.count, &tally.not_made.first_cause) {
        say(format!("{count} inputs were skipped, since {cause}"))?;
    }
    if tally.not_answered.count > 0 {
        let which = if tally.brute_force_ends_at.is_some() { "Larger" } else { "Some" };
        say(format!("{which} inputs were not compared, since {}", tally.not_answered.first_cause))?;
        say(format!("The crate was checked on {} of those for crashes and limits.", tally.alone))?;
    }
    if let Some(((slowest, slow), (largest, large))) =
        tally.slowest.as_ref().zip(tally.largest.as_ref())
    {
        let (time, memory) = (milliseconds(slowest.time), mebibytes(largest.memory));
        say(format!("The crate's worst: {time} ms{}, and {memory} MiB{}.", at(slow), at(large)))?;
    }
    Ok(())
}

/// Fails if the inputs that passed show nothing, and warns if they show little.
fn refuse_empty_pass(Trials { inputs, sides, tally, .. }: &Trials) -> Result<()> {
    let passed = tally.passed();
    if !tally.has_answers() && tally.not_answered.count > 0 {
        bail!(tally.not_answered.first_cause.clone());
    }
    if !tally.has_answers() && tally.not_made.count > 0 {
        bail!(inputs.error(&tally.not_made.first_cause));
    }
    if passed == 0 {
        bail!("no input could be tried");
    }
    if let Some(lacking) = inputs.lacking().filter(|_| tally.repeats > passed) {
        let repeats = format!("{} inputs were repeats, and {passed} new. {lacking}", tally.repeats);
        if passed == 1 {
            bail!(repeats);
        }
        note(format!("warning: {repeats}"));
    }
    let (alike, answers) = tally.most_alike();
    if sides.checks_answers() && alike == answers && answers > 0 {
        bail!(
            "every answer was the same, on {answers} inputs {}. That shows nothing: the generator \
             has to reach the task's other answers.",
            inputs.origin()
        );
    } else if sides.checks_answers() && 100 * alike > MOST_ALIKE_IN_100 * answers {
        note(format!("warning: {alike} of {answers} inputs had one and the same answer"));
    }
    Ok(())
}

fn at(case: &Case) -> String {
    case.size.map(|size| format!(" at size {size}")).unwrap_or_default()
}

/// `file` is where the input has been saved.
pub fn failure(trials: &Trials, finding: &Finding, file: &Path, own: &Executable) -> Result<()> {
    let Finding { input, expected, judgement: Judgement { verdict, details, .. } } = finding;
    say(format!("\n{verdict} on {}\n\n{}\n\n{details}\n", input.case, excerpt(&input.text)))?;
    match trials.sides.trusted.as_ref().filter(|_| expected.is_some()) {
        Some(trusted) => {
            say(format!("The expected answer is from {}.", trusted.name))?;
            if trusted.is_crate() {
                say("If the command is the one to trust, run this again with --reference.")?;
            }
        }
        None => say(trials.inputs.advice())?,
    }
    if let Some(command) = trials.inputs.command_for_extreme(&input.case) {
        say(format!("To make it again: {command}"))?;
    }
    explain(file, own)?;
    let answer = if expected.is_some() { " and .out" } else { "" };
    say(format!("Saved as {}{answer}", file.display()))
}

pub fn saved_failure(file: &Path, judgement: &Judgement, own: &Executable) -> Result<()> {
    say(format!("\n{}: {}\n{}", shown(file), judgement.verdict, judgement.details))?;
    explain(file, own)
}

fn explain(file: &Path, own: &Executable) -> Result<()> {
    match own.explanation(file)? {
        Some(why) => say(format!("\nThe crate explains its own answer:\n{}\n", shortened(&why))),
        None => Ok(()),
    }
}
