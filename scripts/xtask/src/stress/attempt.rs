//! Gets the runs of an input: the trusted side's, and then the tested side's with its verdict.

use super::sides::{Side, Sides};
use crate::inputs::case::Input;
use crate::programs::solution::Solution;
use anyhow::Result;
use gridkit_runner::{InputFile, Judgement, Limits, MIB, Run};
use itertools::Itertools;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// A run that needs more is not a small one, and would get in the way of the others.
const MOST_TIME: Duration = Duration::from_millis(500);
const MOST_MEMORY: u64 = 256 * MIB;
const LONGEST_INPUT: usize = 4096;

pub struct Attempt {
    /// `None` if there is no trusted side, or it was left out.
    pub trusted: Option<Run>,
    pub tested: Judgement,
}

impl Attempt {
    fn of(
        sides: &Sides,
        trusted: Option<&Side>,
        input: &Input,
        run: impl Fn(&Side, &Path) -> Result<Run>,
    ) -> Result<Attempt> {
        let file = InputFile::new(&input.text)?;
        let trusted = trusted.map(|side| run(side, &file.path())).transpose()?;
        let run_tested = |file: &Path| run(&sides.tested, file);
        let tested = sides.rules.run_and_judge(run_tested, &file.path(), answer(&trusted))?;
        Ok(Attempt { trusted, tested })
    }

    /// With nothing else running. `earlier` is an attempt in parallel that did not pass.
    pub fn in_turn(
        sides: &Sides,
        trusted: Option<&Side>,
        solution: &Solution,
        input: &Input,
        earlier: Option<Attempt>,
    ) -> Result<Attempt> {
        // The crate had a folder to itself, so its earlier run stands unless it hit the lower limits.
        // A bug that shows only now and then would be lost in a second run.
        let earlier = earlier.map(|it| it.tested.run).filter(|run| !run.verdict.is_limit());
        Attempt::of(sides, trusted, input, |side, file| match &earlier {
            Some(run) if side.is_crate() && sides.tested.is_crate() => Ok(run.clone()),
            _ => side.run(file, solution),
        })
    }

    pub fn passes(&self) -> bool {
        let trusted_passes = self.trusted.as_ref().is_none_or(|run| run.verdict.is_accepted());
        trusted_passes && self.tested.verdict.is_accepted()
    }

    pub fn answer(&self) -> Option<&[u8]> {
        answer(&self.trusted)
    }
}

fn answer(trusted: &Option<Run>) -> Option<&[u8]> {
    trusted.as_ref().filter(|run| run.verdict.is_accepted()).map(|run| &run.stdout[..])
}

/// Small inputs on every core, in their order. Only a pass counts here, since two programs may have
/// shared a scratch file. After a broken limit, the other inputs get no attempt.
pub fn in_parallel(sides: &Sides, inputs: &[Input]) -> Vec<Option<Attempt>> {
    let next = AtomicUsize::new(0);
    let is_stopped = AtomicBool::new(false);
    let run = |side: &Side, file: &Path| {
        let run = side.run_within(file, for_small_input(side.limits))?;
        is_stopped.fetch_or(run.verdict.is_limit(), Relaxed);
        Ok(run)
    };
    let work = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(input) = inputs.get(index).filter(|_| !is_stopped.load(Relaxed)) else {
                return done;
            };
            if input.text.len() <= LONGEST_INPUT {
                done.push((index, Attempt::of(sides, sides.trusted.as_ref(), input, run).ok()));
            }
        }
    };

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut all = inputs.iter().map(|_| None).collect_vec();
    thread::scope(|scope| {
        let workers = (0..cores.min(inputs.len())).map(|_| scope.spawn(work)).collect_vec();
        for (index, attempt) in workers.into_iter().flat_map(|it| it.join().expect("no panic")) {
            all[index] = attempt;
        }
    });
    all
}

fn for_small_input(limits: Limits) -> Limits {
    let time = limits.time.min(MOST_TIME);
    Limits { time, memory: limits.memory.min(MOST_MEMORY), measures_short_runs: false }
}
