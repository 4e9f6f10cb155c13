//! A program that answers the task: the crate, its brute force or a user's command.
//!
//! The crate has two builds. The one with overflow checks finds crashes that a judge would hide, and
//! runs on every input. The checks can make a loop seven times slower, so near the time limit the
//! judge's build is asked too, and decides.

use crate::command::CommandLine;
use crate::output::note;
use crate::programs::executable::Executable;
use anyhow::Result;
use gridkit_runner::{Limits, Run, Usage, Verdict, milliseconds, run, run_solution};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// Once the judge's build has passed, the one with checks gets this many times the limit.
const TIME_FOR_CHECKS: u32 = 10;

/// Runs on an input's file.
pub type Program = Box<dyn Fn(&Path, Limits) -> Result<Run> + Send + Sync>;

pub fn built(executable: Executable) -> Program {
    Box::new(move |input, limits| run_solution(executable.path(), input, limits))
}

pub fn command(line: CommandLine) -> Program {
    Box::new(move |input, limits| run(&mut line.command(), Some(input), Some(limits)))
}

pub enum Kind<'a> {
    /// With the way to make the judge's build.
    Crate(Box<dyn Fn() -> Result<Program> + Sync + 'a>),
    BruteForce,
    Command,
}

pub struct Solution<'a> {
    pub name: String,
    pub kind: Kind<'a>,
    pub limits: Limits,
    program: Program,
    /// It is made when it is first needed, and is `None` if that fails.
    judge_build: OnceLock<Option<Program>>,
    worst: Mutex<Worst>,
}

/// Of the runs that ended well.
#[derive(Default)]
struct Worst {
    usage: Usage,
    time_as_judge: Option<Duration>,
    has_unfinished_checks: bool,
}

impl<'a> Solution<'a> {
    pub fn new(name: String, kind: Kind<'a>, program: Program, limits: Limits) -> Self {
        let (judge_build, worst) = Default::default();
        Solution { name, kind, limits, program, judge_build, worst }
    }

    pub fn is_crate(&self) -> bool {
        matches!(self.kind, Kind::Crate(_))
    }

    /// The time of a run that passes is that of the build with checks, even if it is over the limit.
    pub fn run(&self, input: &Path) -> Result<Run> {
        let limit = self.limits.time;
        let longer = Limits { time: TIME_FOR_CHECKS * limit, ..self.limits };
        let Worst { usage, time_as_judge, .. } = *self.worst();
        let first_limits = if usage.time > limit { longer } else { self.limits };
        let mut checked = self.run_within(input, first_limits)?;

        let was_stopped = matches!(checked.verdict, Verdict::TimeLimit { .. });
        let may_be_slowest = checked.usage.time > time_as_judge.unwrap_or_default().max(limit / 2);
        let asks_judge = was_stopped || (checked.verdict.is_accepted() && may_be_slowest);
        let Some(as_judge) = asks_judge.then(|| self.judge_build()).flatten() else {
            return Ok(checked);
        };
        let timed = as_judge(input, self.limits)?;
        if !timed.verdict.is_accepted() {
            return Ok(timed);
        }
        if was_stopped && first_limits.time < longer.time {
            checked = self.run_within(input, longer)?;
        }
        let mut worst = self.worst();
        worst.time_as_judge = worst.time_as_judge.max(Some(timed.usage.time));
        if checked.verdict.is_time_limit() {
            worst.has_unfinished_checks = true;
            return Ok(Run { usage: checked.usage, ..timed });
        }
        Ok(checked)
    }

    /// One run, for which the judge's build is not asked.
    pub fn run_within(&self, input: &Path, limits: Limits) -> Result<Run> {
        let run = (self.program)(input, limits)?;
        if run.verdict.is_accepted() {
            let mut worst = self.worst();
            worst.usage = worst.usage.max(run.usage);
        }
        Ok(run)
    }

    /// The most time and the most memory, beside their limits. They may be two inputs'.
    pub fn worst_run(&self) -> String {
        self.worst_usage().beside(self.limits)
    }

    /// Why it may fail at the judge, although every run has passed.
    pub fn warnings(&self) -> Vec<String> {
        let usage = self.worst_usage();
        let mut warnings = Vec::from_iter(usage.warning());
        if usage.time > self.limits.time / 2 {
            warnings.push(format!(
                "the slowest run took {} of {} ms, and the judge's machine may be twice as slow",
                milliseconds(usage.time),
                milliseconds(self.limits.time)
            ));
        }
        if self.worst().has_unfinished_checks {
            warnings.push("an input was too slow to be checked for overflow to its end".into());
        }
        warnings
    }

    fn worst_usage(&self) -> Usage {
        let worst = self.worst();
        Usage { time: worst.time_as_judge.unwrap_or(worst.usage.time), ..worst.usage }
    }

    fn worst(&self) -> MutexGuard<'_, Worst> {
        self.worst.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn judge_build(&self) -> Option<&Program> {
        let Kind::Crate(build) = &self.kind else { return None };
        let warn = |error: &anyhow::Error| {
            note(format!("warning: the time includes overflow checks, since {error:#}"))
        };
        self.judge_build.get_or_init(|| build().inspect_err(warn).ok()).as_ref()
    }
}
