//! Inputs are made, given to the sides, and added to the tally.

use super::attempt::{self, Attempt};
use super::input_source::{InputSource, is_small};
use super::meaning::{Facts, Meaning};
use super::sides::Sides;
use super::tally::Tally;
use crate::inputs::case::{Case, Input};
use crate::inputs::failure::Failure;
use crate::inputs::worst_case::Tried;
use crate::output::{note, readable};
use crate::programs::solution::Solution;
use anyhow::{Result, bail, ensure};
use gridkit_runner::Usage;

pub struct Tester<'a> {
    pub source: &'a InputSource<'a>,
    pub sides: Sides,
    solution: Solution<'a>,
    pub tally: Tally,
    /// From this size on, inputs run one at a time: one that failed in parallel has passed in turn.
    in_turn_from: Option<usize>,
    has_warned: bool,
}

impl<'a> Tester<'a> {
    pub fn new(source: &'a InputSource, sides: Sides, solution: Solution<'a>) -> Tester<'a> {
        let tally = Tally::default();
        Tester { source, sides, solution, tally, in_turn_from: None, has_warned: false }
    }

    /// Tries `count` seeds in a row at this size, and returns the first failure.
    pub fn try_seeds(
        &mut self,
        size: Option<usize>,
        first: u64,
        count: u64,
    ) -> Result<Option<Failure>> {
        let mut inputs = Vec::new();
        for (case, text) in self.source.generate(size, first, count)? {
            match text {
                Ok(text) if self.tally.is_new(&text) => inputs.push(Input { case, text }),
                Ok(_) => self.tally.add_useless(&case),
                Err(cause) => {
                    self.tally.add_useless(&case);
                    if !self.source.is_optional(&case) {
                        self.tally.not_made.add(cause);
                    }
                }
            }
        }

        let mut early = Vec::new();
        if inputs.len() > 1 && self.may_share_cores(size) {
            early = attempt::in_parallel(&self.sides, &inputs);
        }
        let mut early = early.into_iter();
        for input in inputs {
            if let Tried::Failed(failure) = self.try_input(input, early.next().flatten())? {
                return Ok(Some(*failure));
            }
        }
        Ok(None)
    }

    fn may_share_cores(&self, size: Option<usize>) -> bool {
        let has_mixed_up = self.in_turn_from.is_some_and(|first| size.unwrap_or(0) >= first);
        is_small(size) && !has_mixed_up && !self.tally.is_beyond_brute_force(size)
    }

    /// `early` is the input's attempt in parallel, if it has had one.
    pub fn try_input(&mut self, input: Input, early: Option<Attempt>) -> Result<Tried<Usage>> {
        let size = input.case.size;
        let early = match early {
            Some(attempt) if attempt.passes() => return self.record(input, attempt),
            other => other,
        };
        let has_failed_early = early.is_some();
        let trusted =
            self.sides.trusted.as_ref().filter(|_| !self.tally.is_beyond_brute_force(size));
        let attempt = Attempt::in_turn(&self.sides, trusted, &self.solution, &input, early)?;
        if has_failed_early && attempt.passes() {
            self.in_turn_from = Some(size.unwrap_or(0));
        }
        self.record(input, attempt)
    }

    fn record(&mut self, input: Input, attempt: Attempt) -> Result<Tried<Usage>> {
        let case = &input.case;
        let facts = Facts {
            trusted: attempt.trusted.as_ref().map(|run| run.verdict),
            tested: attempt.tested.verdict,
            trusts_crate: !self.sides.tested.is_crate(),
            is_optional: self.source.is_optional(case),
            has_answers: self.tally.has_answers(),
        };
        let usage = attempt.tested.run.usage;
        match facts.meaning() {
            Meaning::Passed if self.tally.is_beyond_brute_force(case.size) => {
                self.tally.add_alone(case, usage)
            }
            Meaning::Passed => self.add_passed(case, &attempt)?,
            Meaning::Failed => {
                let answer = attempt.answer().map(Vec::from);
                let failure = Failure { input, answer, judgement: attempt.tested };
                return Ok(Tried::Failed(Box::new(failure)));
            }
            Meaning::Unanswered => {
                self.tally.add_alone(case, usage);
                self.tally.add_unanswered(case, facts.trusted, self.why_no_answer(case, &attempt));
            }
            Meaning::MayBeInvalid => {
                let cause = self.why_no_answer(case, &attempt) + &self.doubt(&input);
                self.tally.add_unanswered(case, facts.trusted, cause);
            }
            Meaning::TrustedCrateFailed => {
                bail!(self.why_no_answer(case, &attempt) + &self.doubt(&input))
            }
            Meaning::Skipped => self.tally.add_useless(case),
        }
        Ok(Tried::Passed(usage))
    }

    fn add_passed(&mut self, case: &Case, attempt: &Attempt) -> Result<()> {
        let judgement = &attempt.tested;
        if let Some(checker) = &self.sides.rules.checker {
            ensure!(judgement.is_answer_checked, checker.needs_brute_force());
        }
        if !judgement.warnings.is_empty() && !self.has_warned {
            note(format!("warning: {case}: {}", judgement.warnings.join("; ")));
            self.has_warned = true;
        }
        let answer = attempt.answer().unwrap_or(&judgement.run.stdout);
        self.tally.add_passed(case, answer, judgement.run.usage);
        Ok(())
    }

    fn why_no_answer(&self, case: &Case, attempt: &Attempt) -> String {
        let side = self.sides.trusted.as_ref().map_or("", |side| &side.name);
        let ending = attempt.trusted.as_ref().map(|run| run.verdict_and_last_words());
        format!("{side} failed on {case}: {}", ending.unwrap_or_default())
    }

    /// Shows an input that the task may not allow.
    fn doubt(&self, input: &Input) -> String {
        format!(
            "\n\n{}\n\nIf that is no valid input, {}.",
            readable(&input.text),
            self.source.remedy()
        )
    }
}
