//! What a run is worth, under a problem's rules.

use crate::compare::{Comparison, Layout, compare, rounding_error};
use crate::process::stack;
use crate::rules::{Rules, TABLE};
use crate::show::{Spot, difference, excerpt, line_at};
use crate::usage::mebibytes;
use crate::{Run, Verdict};
use anyhow::Result;
use std::path::Path;

#[derive(Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    /// For a run that fails: both answers, and whatever else helps.
    pub details: String,
    /// For one that passes.
    pub warnings: Vec<String>,
}

impl Rules {
    /// Judges what a program made of `input`. Without an expected answer, only a checker can tell
    /// a wrong one.
    pub fn judge(&self, input: &Path, run: &Run, expected: Option<&[u8]>) -> Result<Judgement> {
        let actual = &run.stdout[..];
        let mut judgement = Judgement::of_ending(run, expected);
        if !judgement.verdict.is_accepted() {
            return Ok(judgement);
        }
        if let Some(checker) = &self.checker {
            if let Some(reason) = checker.objection(input, actual, expected)? {
                let reason = excerpt(reason.as_bytes());
                let details = format!("{}\nchecker:  {reason}", answers(run, expected));
                return Ok(Judgement::wrong_answer(run, details));
            }
        } else if let Some(expected) = expected {
            match compare(actual, expected, self.tolerance) {
                Comparison::Agree { layout } => {
                    let warning = layout.map(|(layout, gap)| warning(layout, line_at(actual, gap)));
                    judgement.warnings.extend(warning);
                }
                Comparison::Differ { actual: found, expected: wanted } => {
                    let found = Spot { text: actual, word: found };
                    let mut details = difference(&found, &Spot { text: expected, word: wanted });
                    details.extend(self.about_rounding(actual, expected));
                    return Ok(Judgement::wrong_answer(run, details));
                }
            }
        }
        Ok(judgement)
    }

    fn about_rounding(&self, actual: &[u8], expected: &[u8]) -> Option<String> {
        let error = rounding_error(actual, expected)?;
        Some(match self.tolerance {
            Some(most) => format!("\nThe error is {error:.1e}, over the tolerance of {most:e}."),
            None => format!(
                "\nOnly last digits differ. If the task allows an error, set `tolerance` under \
                 {TABLE}."
            ),
        })
    }
}

impl Judgement {
    /// Goes by how the run ended, whatever it printed.
    pub fn of_ending(run: &Run, expected: Option<&[u8]>) -> Judgement {
        let verdict = run.verdict;
        if verdict.is_accepted() {
            let warnings = Vec::from_iter(own_warning(run));
            return Judgement { verdict, details: String::new(), warnings };
        }
        let mut details = answers(run, expected) + &run.last_words();
        details.extend(about_the_limit(verdict));
        if run.stderr.contains(" with overflow") {
            details += "\nAt a judge the number would wrap around in silence. If you mean that, \
                        write `wrapping_sub` or its like.";
        }
        details.extend(about_the_stack(run));
        Judgement { verdict, details, warnings: Vec::new() }
    }

    fn wrong_answer(run: &Run, details: String) -> Judgement {
        let details = details + &run.last_words();
        Judgement { verdict: Verdict::WrongAnswer, details, warnings: Vec::new() }
    }
}

fn answers(run: &Run, expected: Option<&[u8]>) -> String {
    let actual = format!("actual:   {}", excerpt(&run.stdout));
    match expected {
        Some(expected) => format!("expected: {}\n{actual}", excerpt(expected)),
        None => actual,
    }
}

/// A reader that warns may have misread, and given the right answer by luck.
fn own_warning(run: &Run) -> Option<String> {
    let warnings = run.stderr.lines().filter_map(|line| line.strip_prefix("warning: "));
    let warnings = Vec::from_iter(warnings).join("; ");
    (!warnings.is_empty()).then(|| format!("the program warns: {}", excerpt(warnings.as_bytes())))
}

fn about_the_limit(verdict: Verdict) -> Option<String> {
    let key = match verdict {
        Verdict::TimeLimit { .. } | Verdict::IdleLimit { .. } => "time_limit",
        Verdict::MemoryLimit { .. } => "memory_limit",
        _ => return None,
    };
    Some(format!("\nIf the task allows more, set `{key}` under {TABLE}."))
}

/// A thread that the program starts has a stack of the program's own choice.
fn about_the_stack(run: &Run) -> Option<String> {
    let is_overflow =
        |line: &str| line.contains("'main'") && line.ends_with("overflowed its stack");
    let bytes = stack().filter(|_| run.stderr.lines().any(is_overflow))?;
    Some(format!("\nIt had a stack of {} MiB. Your judge may give more.", mebibytes(bytes)))
}

fn warning(layout: Layout, line: usize) -> String {
    let what = match layout {
        Layout::LineBreaks => "line breaks",
        Layout::Spaces => "spaces",
    };
    format!("the {what} are not the expected ones, which some judges reject (from line {line})")
}
