//! What a run is worth, under a problem's rules.

use crate::rules::{Rules, TABLE};
use crate::{Run, compare};
use anyhow::Result;
use std::path::Path;

pub enum Verdict {
    Accepted { warning: Option<&'static str> },
    Rejected(Failure),
}

pub struct Failure {
    /// Such as "wrong answer".
    pub kind: String,
    /// Both answers, and whatever else helps.
    pub details: String,
}

impl Rules {
    /// Judges what a program made of `input`.
    pub fn judge(&self, input: &Path, run: &Run, expected: &str) -> Result<Verdict> {
        let actual = &run.stdout;
        let reject = |kind: &str, remark: &str| {
            let mut details =
                format!("expected: {}\nactual:   {}", excerpt(expected), excerpt(actual));
            if !run.stderr.is_empty() {
                details += &format!("\nstderr:   {}", excerpt(&run.stderr));
            }
            Ok(Verdict::Rejected(Failure { kind: kind.into(), details: details + remark }))
        };
        if let Some(fault) = run.fault {
            return reject(&fault.to_string(), "");
        }

        let tolerance = match self {
            Rules::Exact => None,
            Rules::Tolerance(tolerance) => Some(*tolerance),
            Rules::Checker(checker) => {
                return match checker.objection(input, actual, expected)? {
                    Some(reason) => {
                        reject("wrong answer", &format!("\nchecker:  {}", excerpt(&reason)))
                    }
                    None => Ok(Verdict::Accepted { warning: None }),
                };
            }
        };
        if compare::agree(actual, expected, tolerance) {
            let warning = "the line breaks are not the expected ones, which some judges reject";
            let is_alike = compare::break_lines_alike(actual, expected);
            Ok(Verdict::Accepted { warning: (!is_alike).then_some(warning) })
        } else if compare::differ_in_last_digits(actual, expected) {
            let advice = format!("Allow what the task allows with `tolerance`, under {TABLE}.");
            reject("wrong answer", &format!("\nOnly last digits differ. {advice}"))
        } else {
            reject("wrong answer", "")
        }
    }
}

/// The beginning of a program's output, safe to show on a terminal.
fn excerpt(text: &str) -> String {
    const MOST_SHOWN: usize = 600;
    let text = text.trim();
    let shown = text.chars().take(MOST_SHOWN).filter(|&c| c != '\r').map(|c| match c {
        '\n' => "\n          ".into(),
        c if c.is_control() => c.escape_debug().to_string(),
        c => c.to_string(),
    });
    let more = if text.chars().nth(MOST_SHOWN).is_some() { "..." } else { "" };
    if text.is_empty() { "(nothing)".into() } else { String::from_iter(shown) + more }
}
