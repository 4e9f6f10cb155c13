//! A solution under test, as two builds. Overflow checks find crashes that a judge would hide, but
//! can make a loop seven times slower. So a build without them decides on the time limit.

use crate::output::note;
use crate::programs::executable::Executable;
use anyhow::Result;
use gridkit_runner::{Limits, Run, Verdict, run_solution};
use std::cell::OnceCell;
use std::path::Path;

/// Once the judge's build has passed, the checked one gets so many times the limit.
const TIME_FOR_CHECKS: u32 = 10;

pub struct Solution<'a> {
    checked: &'a Executable,
    build_as_judge: &'a dyn Fn() -> Result<Executable>,
    /// It is made when the checked build is first too slow.
    as_judge: OnceCell<Executable>,
}

impl<'a> Solution<'a> {
    pub fn new(
        checked: &'a Executable,
        build_as_judge: &'a dyn Fn() -> Result<Executable>,
    ) -> Solution<'a> {
        Solution { checked, build_as_judge, as_judge: OnceCell::new() }
    }

    pub fn run(&self, input: &Path, limits: Limits) -> Result<Run> {
        if let Some(as_judge) = self.as_judge.get() {
            return self.run_both(as_judge, input, limits);
        }
        let run = run_solution(&self.checked.path, input, limits)?;
        if !matches!(run.verdict, Verdict::TimeLimit { .. }) {
            return Ok(run);
        }
        match (self.build_as_judge)() {
            Ok(built) => self.run_both(self.as_judge.get_or_init(|| built), input, limits),
            Err(error) => {
                note(format!("warning: the time includes overflow checks, since {error:#}"));
                Ok(run)
            }
        }
    }

    fn run_both(&self, as_judge: &Executable, input: &Path, limits: Limits) -> Result<Run> {
        let timed = run_solution(&as_judge.path, input, limits)?;
        if !timed.verdict.is_accepted() {
            return Ok(timed);
        }
        let longer = Limits { time: TIME_FOR_CHECKS * limits.time, ..limits };
        let checked = run_solution(&self.checked.path, input, longer)?;
        if checked.verdict.is_time_limit() {
            note("warning: an input was too slow to be checked for overflow to its end");
        }
        Ok(if checked.verdict.is_runtime_error() { checked } else { timed })
    }
}
