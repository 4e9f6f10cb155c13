//! Inputs are made, run, judged and added to the tally.

use super::inputs::{Input, Inputs};
use super::parallel::{self, Runs};
use super::sides::Sides;
use super::tally::Tally;
use crate::case::Case;
use crate::generator::Made;
use crate::output::{excerpt, note};
use crate::solution::Solution;
use anyhow::{Result, bail};
use gridkit_runner::{Judgement, Run, Scratch};
use std::fs;
use std::path::PathBuf;

pub struct Trials<'a> {
    pub inputs: Inputs<'a>,
    pub sides: Sides,
    solution: Solution<'a>,
    pub tally: Tally,
    /// From this size on, inputs run one at a time: one has passed alone that failed beside others.
    alone_from: Option<usize>,
    has_warned: bool,
    scratch: Scratch,
}

/// What keeps a search from going on as it was.
pub enum Stop {
    Found(Box<Finding>),
    TooMuchForBruteForce,
}

pub struct Finding {
    pub input: Input,
    /// `None` if the crate ran alone.
    pub expected: Option<Vec<u8>>,
    pub judgement: Judgement,
}

impl<'a> Trials<'a> {
    pub fn new(inputs: Inputs<'a>, sides: Sides, solution: Solution<'a>) -> Result<Trials<'a>> {
        let (tally, scratch) = (Tally::default(), Scratch::new()?);
        Ok(Trials { inputs, sides, solution, tally, alone_from: None, has_warned: false, scratch })
    }

    /// Tries `count` seeds in a row of each of the cases, the shortest input first.
    pub fn try_all(&mut self, cases: Vec<Case>, count: u64) -> Result<Option<Stop>> {
        let mut inputs = Vec::new();
        for first in cases {
            for (case, made) in self.inputs.generate(&first, count)? {
                match made {
                    Made::Input(text) if self.tally.is_new(&text) => {
                        inputs.push(Input { case, text })
                    }
                    Made::Input(_) => self.tally.add_useless(&case),
                    Made::Failed(cause) => {
                        self.tally.add_useless(&case);
                        if !self.inputs.is_optional(&case) {
                            self.tally.not_made.add(cause);
                        }
                    }
                }
            }
        }
        inputs.sort_by_key(|input| input.text.len());

        let is_parallel = inputs.len() > 1 && self.may_share_cores(&inputs[0].case);
        let early = if is_parallel { parallel::run_all(&self.sides, &inputs)? } else { Vec::new() };
        let mut early = early.into_iter();
        let mut stop = None;
        for input in inputs {
            match self.try_one(input, early.next().flatten())? {
                found @ Some(Stop::Found(_)) => return Ok(found),
                // The crate still runs the others, since they will count as repeats from now on.
                other => stop = stop.or(other),
            }
        }
        Ok(stop)
    }

    fn may_share_cores(&self, case: &Case) -> bool {
        let size = case.size.unwrap_or(0);
        Inputs::is_small(case.size) && self.alone_from.is_none_or(|first| size < first)
    }

    /// `early` is what the sides made of it beside other inputs.
    fn try_one(&mut self, input: Input, early: Option<Runs>) -> Result<Option<Stop>> {
        let has_run_early = early.is_some();
        let mut tested = None;
        if let Some(runs) = early {
            // A checker's error is no worse than a refusal here: both may come of a mix-up.
            let has_answer = runs.trusted.as_ref().is_none_or(|run| run.verdict.is_accepted());
            let judgement = has_answer.then(|| self.judge(&input, &runs).ok()).flatten();
            if let Some(judgement) = judgement.filter(|it| it.verdict.is_accepted()) {
                self.add_passed(&input.case, &runs, &judgement);
                return Ok(None);
            }
            // The crate has a folder to itself, and a failure that comes by chance must not be lost.
            let is_final = self.sides.tested.is_crate() && !runs.tested.verdict.is_limit();
            tested = Some(runs.tested).filter(|_| is_final);
        }

        let file = self.write(&input)?;
        let trusted = match &self.sides.trusted {
            Some(side) if !self.tally.is_beyond_brute_force(&input.case) => {
                Some(side.run(&file, &self.solution)?)
            }
            Some(_) => return self.run_crate_alone(input),
            None => None,
        };
        if let Some(failed) = trusted.as_ref().filter(|run| !run.verdict.is_accepted()) {
            return self.without_answer(input, failed);
        }
        let tested = tested.map_or_else(|| self.sides.tested.run(&file, &self.solution), Ok)?;
        let runs = Runs { trusted, tested };
        let judgement = self.judge(&input, &runs)?;
        if !judgement.verdict.is_accepted() {
            let expected = runs.trusted.map(|run| run.stdout);
            return Ok(Some(Stop::Found(Box::new(Finding { input, expected, judgement }))));
        }
        if has_run_early {
            self.alone_from = Some(input.case.size.unwrap_or(0));
        }
        self.add_passed(&input.case, &runs, &judgement);
        Ok(None)
    }

    fn judge(&self, input: &Input, runs: &Runs) -> Result<Judgement> {
        let rules = &self.sides.rules;
        if rules.checker.is_some() {
            self.write(input)?;
        }
        rules.judge(&self.file(), &runs.tested, runs.trusted.as_ref().map(|run| &run.stdout[..]))
    }

    fn write(&self, input: &Input) -> Result<PathBuf> {
        fs::write(self.file(), &input.text)?;
        Ok(self.file())
    }

    fn file(&self) -> PathBuf {
        self.scratch.path().join("input")
    }

    fn add_passed(&mut self, case: &Case, Runs { trusted, tested }: &Runs, judgement: &Judgement) {
        if !judgement.warnings.is_empty() && !self.has_warned {
            note(format!("warning: {case}: {}", judgement.warnings.join("; ")));
            self.has_warned = true;
        }
        let answered = trusted.as_ref().unwrap_or(tested);
        let of_crate = if self.sides.tested.is_crate() { tested } else { answered };
        self.tally.add_passed(case, &answered.stdout);
        self.tally.add_usage(case, of_crate.usage);
    }

    /// The trusted side has failed. A brute force that handles only small inputs is the normal kind.
    fn without_answer(&mut self, input: Input, failed: &Run) -> Result<Option<Stop>> {
        let case = input.case.clone();
        self.tally.add_useless(&case);
        if self.inputs.is_optional(&case) {
            return Ok(None);
        }
        let name = self.sides.trusted.as_ref().map_or("", |side| &side.name);
        let mut cause = format!("{name} failed on {case}: {}", failed.verdict_and_last_words());
        let is_crash = failed.verdict.is_runtime_error();
        let may_be_invalid =
            is_crash && (!self.tally.has_answers() || !self.sides.tested.is_crate());
        if may_be_invalid {
            cause += &format!("\n\n{}\n\n{}", excerpt(&input.text), self.inputs.advice());
        }
        if !self.sides.tested.is_crate() {
            bail!(cause);
        }
        self.tally.not_answered.add(cause);
        if !may_be_invalid && let Some(found) = self.run_crate_alone(input)? {
            return Ok(Some(found));
        }
        // A crash costs little time, and other inputs of its size may be within reach.
        if case.size.is_none() || (is_crash && Inputs::is_small(case.size)) {
            return Ok(None);
        }
        self.tally.brute_force_ends_at = case.size;
        Ok(Some(Stop::TooMuchForBruteForce))
    }

    /// With no answer to compare, the crate can still crash or break a limit.
    fn run_crate_alone(&mut self, input: Input) -> Result<Option<Stop>> {
        let run = self.sides.tested.run(&self.write(&input)?, &self.solution)?;
        if !run.verdict.is_accepted() {
            let judgement = Judgement::of_ending(&run, None);
            return Ok(Some(Stop::Found(Box::new(Finding { input, expected: None, judgement }))));
        }
        self.tally.alone += 1;
        self.tally.add_usage(&input.case, run.usage);
        Ok(None)
    }
}
