//! The lines with which a stress test ends.

use super::input_source::InputSource;
use crate::judging::Tester;
use crate::judging::result::TestResult;
use crate::judging::tally::{Failures, Tally};
use crate::output::{note, readable, say, shortened, shown};
use crate::programs::executable::Executable;
use crate::search::WorstCase;
use anyhow::{Result, bail};
use gridkit_runner::{InputFile, Judgement};
use itertools::Itertools;
use std::path::Path;

/// If the commonest answer has more than this share, the others were hardly tested.
const MOST_ALIKE_IN_100: u64 = 95;
/// With fewer, a bug that shows on one input in a hundred is often missed.
const ENOUGH_INPUTS: u64 = 200;

pub fn pass(tester: &Tester, source: &InputSource, worst: Option<WorstCase>) -> Result<()> {
    refuse_empty_pass(tester, source)?;
    let Tester { sides, tally, .. } = tester;
    let passed = tally.passed();
    let verb = if sides.trusted.is_some() { "agree" } else { "pass" };
    let mut line = format!("All {passed} inputs {verb}, {}.", source.origin());
    if source.max_size.is_some() {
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
    if let (count @ 1.., cause) =
        (tally.generator_failures.count, &tally.generator_failures.first_cause)
    {
        say(format!("{count} inputs were skipped, since {cause}"))?;
    }
    if tally.brute_force_failures.count > 0 {
        say(without_answers(tally))?;
    }
    let of_search = worst.iter().flat_map(|worst| &worst.warnings);
    for warning in tally.warnings.iter().chain(of_search).chain(&sides.tested.warnings()) {
        note(format!("warning: {warning}"));
    }
    say(format!("Worst run: {}.", sides.tested.worst_run()))?;
    worst.map_or(Ok(()), |worst| say(worst.description))
}

/// Says how far answers were compared, and what ran alone.
fn without_answers(tally: &Tally) -> String {
    let Failures { count, first_cause, last_cause } = &tally.brute_force_failures;
    let compared = match (tally.brute_force_ends_at, tally.sizes_passed().last()) {
        (Some(_), Some(size)) => {
            format!("Answers were compared up to size {size}, since {last_cause}")
        }
        _ => format!("{count} inputs were not compared, since {first_cause}"),
    };
    let sizes = tally.largest_alone.map(|size| format!(", up to size {size}")).unwrap_or_default();
    format!(
        "{compared}\nThe crate ran {} inputs alone{sizes}, with no answer to compare.",
        tally.alone
    )
}

/// Fails if the inputs that passed show nothing, and warns if they show little.
fn refuse_empty_pass(Tester { sides, tally, .. }: &Tester, source: &InputSource) -> Result<()> {
    let passed = tally.passed();
    if !tally.has_answers() && tally.brute_force_failures.count > 0 {
        bail!(tally.brute_force_failures.first_cause.clone());
    }
    if !tally.has_answers() && tally.generator_failures.count > 0 {
        bail!(source.error(&tally.generator_failures.first_cause));
    }
    if passed == 0 {
        bail!("no input could be tried");
    }
    if let Some(lacking) = source.missing_placeholders().filter(|_| tally.repeats > passed) {
        let repeats = format!("{} inputs were repeats, and {passed} new. {lacking}", tally.repeats);
        if passed == 1 {
            bail!(repeats);
        }
        note(format!("warning: {repeats}"));
    }
    let (alike, answers) = tally.commonest_answer_count();
    if sides.checks_answers() && alike == answers && answers > 0 {
        bail!(
            "every answer was the same, on {answers} inputs {}. That shows nothing: the generator \
             has to reach the task's other answers.",
            source.origin()
        );
    } else if sides.checks_answers() && 100 * alike > MOST_ALIKE_IN_100 * answers {
        note(format!("warning: {alike} of {answers} inputs had one and the same answer"));
    }
    Ok(())
}

/// Shows it, and then saves it in `folder`.
pub fn failure(
    tester: &Tester,
    source: &InputSource,
    failure: &TestResult,
    folder: &Path,
    explainer: Option<&Executable>,
) -> Result<()> {
    let TestResult { input, judgement: Judgement { verdict, details, .. }, .. } = failure;
    let (recipe, text) = (input.recipe.with_calls(), readable(&input.text));
    say(format!("\n{verdict} on {recipe}\n\n{text}\n\n{details}\n"))?;
    if let Some(trusted) = tester.sides.trusted.as_ref().filter(|_| failure.answer().is_some()) {
        say(format!("The expected answer is from {}.", trusted.name))?;
        if trusted.is_crate() {
            say("If the command is the one to trust, run this again with --reference.")?;
        }
    }
    explain(&InputFile::new(&input.text)?.path(), explainer)?;
    say(failure.save(folder, source.generator(), &tester.remedy)?)
}

pub fn saved_failure(
    file: &Path,
    judgement: &Judgement,
    explainer: Option<&Executable>,
) -> Result<()> {
    say(format!("\n{}: {}\n{}", shown(file), judgement.verdict, judgement.details))?;
    explain(file, explainer)
}

fn explain(file: &Path, explainer: Option<&Executable>) -> Result<()> {
    let Some(own) = explainer else { return Ok(()) };
    match own.explanation(file)? {
        Some(why) => say(format!("\nThe crate explains its own answer:\n{}\n", shortened(&why))),
        None => Ok(()),
    }
}
