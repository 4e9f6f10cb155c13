//! What a run is worth, under a problem's rules.

use crate::Run;
use crate::compare::{Comparison, Layout, compare, differ_in_last_digits};
use crate::rules::{Rules, TABLE};
use crate::show::{Spot, difference, excerpt, line_at};
use anyhow::Result;
use std::path::Path;

pub enum Verdict {
    Accepted { warning: Option<String> },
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
    pub fn judge(&self, input: &Path, run: &Run, expected: &[u8]) -> Result<Verdict> {
        let actual = &run.stdout[..];
        let both = || format!("expected: {}\nactual:   {}", excerpt(expected), excerpt(actual));
        let reject = |kind: &str, mut details: String| {
            if !run.stderr.is_empty() {
                details += &format!("\nstderr:   {}", excerpt(run.stderr.as_bytes()));
            }
            Ok(Verdict::Rejected(Failure { kind: kind.into(), details }))
        };
        if let Some(fault) = run.fault {
            return reject(&fault.to_string(), both());
        }

        let tolerance = match self {
            Rules::Exact => None,
            Rules::Tolerance(tolerance) => Some(*tolerance),
            Rules::Checker(checker) => {
                let Some(reason) = checker.objection(input, actual, expected)? else {
                    return Ok(Verdict::Accepted { warning: None });
                };
                let reason = excerpt(reason.as_bytes());
                return reject("wrong answer", format!("{}\nchecker:  {reason}", both()));
            }
        };
        match compare(actual, expected, tolerance) {
            Comparison::Agree { layout } => {
                let warning = layout.map(|(layout, gap)| warning(layout, line_at(actual, gap)));
                Ok(Verdict::Accepted { warning })
            }
            Comparison::Differ { actual: found, expected: wanted } => {
                let found = Spot { text: actual, word: found };
                let mut details = difference(&found, &Spot { text: expected, word: wanted });
                if differ_in_last_digits(actual, expected) {
                    details += "\nOnly last digits differ. ";
                    details +=
                        &format!("Allow what the task allows with `tolerance`, under {TABLE}.");
                }
                reject("wrong answer", details)
            }
        }
    }
}

fn warning(layout: Layout, line: usize) -> String {
    let what = match layout {
        Layout::LineBreaks => "line breaks",
        Layout::Spaces => "spaces",
    };
    format!("the {what} are not the expected ones, which some judges reject (from line {line})")
}
