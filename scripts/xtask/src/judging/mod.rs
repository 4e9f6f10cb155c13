//! The one way from a generated input to a verdict, for both scripts.
//!
//! ```text
//! Input → each Solution's Run → the Judgement of the tested one → TestResult → Tally, or Stop
//! ```
//!
//! The trusted side gives the expected answer, and the tested side is judged by it. `bundle.sh` has
//! no trusted side.
//!
//! `solution` runs a side, and words its worst run and the warnings about it. `result` saves a failure,
//! and `tally` counts the inputs that pass.

#[cfg(test)]
pub mod fakes;
pub mod result;
pub mod solution;
pub mod tally;
#[cfg(test)]
mod tests;

use crate::inputs::recipe::Input;
use crate::output::readable;
use anyhow::{Context, Result, anyhow};
use gridkit_runner::{InputFile, Rules, Run};
use result::TestResult;
use solution::Solution;
use std::path::Path;
use tally::Tally;

pub struct Sides<'a> {
    pub rules: Rules,
    pub trusted: Option<Solution<'a>>,
    pub tested: Solution<'a>,
}

impl Sides<'_> {
    pub fn checks_answers(&self) -> bool {
        self.trusted.is_some() || self.rules.checker.is_some()
    }
}

pub struct Tester<'a> {
    pub sides: &'a Sides<'a>,
    /// What to do about an input that the task does not allow.
    pub remedy: String,
    pub tally: Tally,
}

/// Why no further input is tried.
pub enum Stop {
    Failed(Box<TestResult>),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Stop {
        Stop::Error(error)
    }
}

impl<'a> Tester<'a> {
    pub fn new(sides: &'a Sides<'a>, remedy: String) -> Tester<'a> {
        Tester { sides, remedy, tally: Tally::default() }
    }

    /// Gives the input to both sides, each by `run`.
    pub fn run(
        &self,
        input: Input,
        run: impl Fn(&Solution, &Path) -> Result<Run>,
    ) -> Result<TestResult> {
        let Sides { rules, trusted, tested } = self.sides;
        let file = InputFile::new(&input.text)?;
        let trusted =
            trusted.as_ref().filter(|_| !self.tally.is_beyond_brute_force(input.recipe.size));
        let trusted = trusted.map(|side| run(side, &file.path())).transpose()?;
        let answer = trusted.iter().find(|it| it.verdict.is_accepted()).map(|it| &it.stdout[..]);
        let judgement = rules.run_and_judge(|file| run(tested, file), &file.path(), answer);
        let judgement = judgement.with_context(|| input.recipe.to_string())?;
        Ok(TestResult { input, trusted, judgement })
    }

    /// Adds the result to the tally, or stops at it.
    pub fn record(&mut self, result: TestResult) -> Result<(), Stop> {
        let recipe = &result.input.recipe;
        let passes = result.judgement.verdict.is_accepted();
        let Some((trusted, failure)) = self.sides.trusted.as_ref().zip(result.trusted_failure())
        else {
            if !passes {
                return Err(Stop::Failed(result.into()));
            }
            self.tally.add_passed(&result);
            return Ok(());
        };

        let mut cause =
            format!("{} failed on {recipe}: {}", trusted.name, failure.verdict_and_last_words());
        if trusted.is_crate() || !self.tally.has_answers() {
            let input = readable(&result.input.text);
            cause += &format!("\n\n{input}\n\nIf that is no valid input, {}.", self.remedy);
        }
        if recipe.may_be_too_small {
            self.tally.add_skipped(recipe);
        } else if trusted.is_crate() {
            return Err(anyhow!(cause).into());
        } else if passes {
            self.tally.add_unanswered(recipe, failure.verdict, cause);
        } else {
            return Err(Stop::Failed(result.into()));
        }
        Ok(())
    }
}
