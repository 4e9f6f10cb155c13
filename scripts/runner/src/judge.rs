//! The one place where an input is run and judged, whichever command asks.

use crate::checker::Opinion;
use crate::compare::{Comparison, Layout, Leeway, compare, rounding_error};
use crate::process::stack;
use crate::rules::{Rules, TABLE};
use crate::show::{Spot, difference, excerpt, line_at};
use crate::usage::mebibytes;
use crate::{InputFile, Run, Verdict, pairs};
use anyhow::{Context, Result};
use std::path::Path;

/// Runs a program on an input's file.
pub type RunOn<'a> = &'a dyn Fn(&Path) -> Result<Run>;

pub struct Judgement {
    pub verdict: Verdict,
    /// For a run that fails: both answers, and whatever else helps.
    pub details: String,
    /// For one that passes.
    pub warnings: Vec<String>,
    /// False if it passes only because nothing could tell a wrong answer.
    pub is_answer_checked: bool,
    /// Whether the words are right, and the line breaks or the spaces between them differ.
    pub(crate) has_other_layout: bool,
    pub run: Run,
}

impl Rules {
    /// Runs `program` on the input's file. The run has to end well and within the limits. Its output
    /// then goes to the checker if there is one, or else is compared with the `expected` answer.
    pub fn run_and_judge(
        &self,
        program: impl FnOnce(&Path) -> Result<Run>,
        input: &Path,
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        let run = program(input)?;
        if !run.verdict.is_accepted() {
            return Ok(Judgement::of_bad_ending(run, expected));
        }
        let Some(checker) = &self.checker else {
            return Ok(match expected {
                Some(expected) => self.compare_answers(run, expected),
                None => Judgement::unchecked(run),
            });
        };
        Ok(match checker.opinion(input, &run.stdout, expected)? {
            Opinion::Accepts => Judgement::accepted(run),
            Opinion::NeedsAnswer => Judgement::unchecked(run),
            Opinion::Rejects(reason) => {
                let reason = excerpt(reason.as_bytes());
                let details = format!("{}\nchecker:  {reason}", answers(&run, expected));
                Judgement::failed(Verdict::WrongAnswer, run, details)
            }
        })
    }

    /// The same for files that a person may have saved. Both are decoded, since a judge sends plain text.
    pub(crate) fn judge_files(
        &self,
        program: RunOn,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Judgement> {
        let text = pairs::read(input)?;
        let file = InputFile::new(&text)?;
        let expected = answer.map(pairs::read).transpose()?;
        let judgement = self.run_and_judge(program, &file.path(), expected.as_deref());
        let mut judgement = judgement.with_context(|| input.display().to_string())?;
        if !judgement.verdict.is_accepted() && text.contains(&b'\r') {
            judgement.details +=
                "\nThe input has CRLF line ends, so `split('\\n')` leaves a `\\r`.";
        }
        Ok(judgement)
    }

    fn compare_answers(&self, run: Run, expected: &[u8]) -> Judgement {
        let actual = &run.stdout[..];
        match compare(actual, expected, self.leeway) {
            Comparison::Agree { layout } => {
                let warning = layout.map(|(layout, gap)| warning(layout, line_at(actual, gap)));
                let mut judgement = Judgement::accepted(run);
                judgement.has_other_layout = warning.is_some();
                judgement.warnings.extend(warning);
                judgement
            }
            Comparison::Differ { actual: found, expected: wanted } => {
                let found = Spot { text: actual, word: found };
                let mut details = difference(&found, &Spot { text: expected, word: wanted });
                let advice = self.about_rounding(actual, expected);
                let advice = advice.or_else(|| self.about_case(actual, expected));
                details += &advice.unwrap_or(format!(
                    "\nIf several answers are right, set `checker` under {TABLE}."
                ));
                Judgement::failed(Verdict::WrongAnswer, run, details)
            }
        }
    }

    fn about_case(&self, actual: &[u8], expected: &[u8]) -> Option<String> {
        let in_any_case = compare(actual, expected, Leeway { ignores_case: true, ..self.leeway });
        matches!(in_any_case, Comparison::Agree { .. }).then(|| {
            format!(
                "\nOnly the letter case differs. If the task takes any case, set \
                 `ignore_case = true` under {TABLE}."
            )
        })
    }

    fn about_rounding(&self, actual: &[u8], expected: &[u8]) -> Option<String> {
        let error = rounding_error(actual, expected)?;
        Some(match self.leeway.tolerance {
            Some(most) => format!("\nThe error is {error:.1e}, over the tolerance of {most:e}."),
            None => format!(
                "\nOnly last digits differ. If the task allows an error, set `tolerance` under \
                 {TABLE}."
            ),
        })
    }
}

impl Judgement {
    fn accepted(run: Run) -> Judgement {
        Judgement {
            verdict: Verdict::Accepted,
            details: String::new(),
            warnings: Vec::from_iter(own_warning(&run)),
            is_answer_checked: true,
            has_other_layout: false,
            run,
        }
    }

    fn unchecked(run: Run) -> Judgement {
        Judgement { is_answer_checked: false, ..Judgement::accepted(run) }
    }

    fn failed(verdict: Verdict, run: Run, details: String) -> Judgement {
        let details = details + &run.last_words();
        Judgement { verdict, details, warnings: Vec::new(), ..Judgement::accepted(run) }
    }

    /// After a crash or a broken limit.
    fn of_bad_ending(run: Run, expected: Option<&[u8]>) -> Judgement {
        let advice = [about_the_limit(run.verdict), about_overflow(&run), about_the_stack(&run)];
        let details = answers(&run, expected);
        let mut judgement = Judgement::failed(run.verdict, run, details);
        judgement.details.extend(advice.into_iter().flatten());
        judgement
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

fn about_overflow(run: &Run) -> Option<String> {
    let advice = "\nAt a judge the number would wrap around in silence. If you mean that, write \
                  `wrapping_sub` or its like.";
    run.stderr.contains(" with overflow").then(|| advice.into())
}

/// Only for the main thread, since the program chooses the stack of any other.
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
