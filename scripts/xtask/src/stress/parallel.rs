//! Small inputs on every core. A pass here counts, but a failure is looked at again alone.

use super::inputs::Input;
use super::sides::{Side, Sides};
use anyhow::Result;
use gridkit_runner::{Limits, MIB, Run, Scratch};
use itertools::Itertools;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

/// A run that needs more is not a small one, and would get in the way of the others.
const MOST_TIME: Duration = Duration::from_millis(500);
const MOST_MEMORY: u64 = 256 * MIB;
const LONGEST_INPUT: usize = 4096;

/// What the sides made of one input.
pub struct Runs {
    pub trusted: Option<Run>,
    pub tested: Run,
}

/// The runs for each input, in their order. After a broken limit, the other inputs get none.
pub fn run_all(sides: &Sides, inputs: &[Input]) -> Result<Vec<Option<Runs>>> {
    let next = AtomicUsize::new(0);
    let is_stopped = AtomicBool::new(false);
    let work = || -> Result<Vec<(usize, Runs)>> {
        let scratch = Scratch::new()?;
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(input) = inputs.get(index).filter(|_| !is_stopped.load(Relaxed)) else {
                return Ok(done);
            };
            if input.text.len() > LONGEST_INPUT {
                continue;
            }
            let file = scratch.path().join(index.to_string());
            fs::write(&file, &input.text)?;
            let run = |side: &Side| {
                let run = side.run_within(&file, for_small_input(side.limits))?;
                is_stopped.fetch_or(run.verdict.is_limit(), Relaxed);
                anyhow::Ok(run)
            };
            let trusted = sides.trusted.as_ref().map(run).transpose()?;
            done.push((index, Runs { trusted, tested: run(&sides.tested)? }));
        }
    };

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut all = inputs.iter().map(|_| None).collect_vec();
    thread::scope(|scope| {
        let workers = (0..cores.min(inputs.len())).map(|_| scope.spawn(work)).collect_vec();
        for worker in workers {
            for (index, runs) in worker.join().expect("no panic")? {
                all[index] = Some(runs);
            }
        }
        Ok(all)
    })
}

fn for_small_input(limits: Limits) -> Limits {
    let time = limits.time.min(MOST_TIME);
    Limits { time, memory: limits.memory.min(MOST_MEMORY), measures_short_runs: false }
}
