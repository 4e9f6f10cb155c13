//! Small inputs on every core. Only a pass counts there, since two programs may have shared a scratch
//! file. Any other input is run again, with nothing beside it.

use crate::inputs::recipe::Input;
use crate::judging::result::TestResult;
use crate::judging::solution::Solution;
use crate::judging::tally::is_small;
use crate::judging::{Stop, Tester};
use gridkit_runner::{Limits, MIB};
use itertools::Itertools;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// A run that needs more is not a small one, and would get in the way of the others.
const MOST_TIME: Duration = Duration::from_millis(500);
const MOST_MEMORY: u64 = 256 * MIB;
const LONGEST_INPUT: usize = 4096;

#[derive(Default)]
pub struct Parallel {
    /// At this size an input has failed beside others, and passed alone.
    one_at_a_time_from: Option<usize>,
}

impl Parallel {
    /// The inputs have one size, and count in their order.
    pub fn test(&mut self, tester: &mut Tester, inputs: Vec<Input>) -> Result<(), Stop> {
        let size = inputs.first().and_then(|input| input.recipe.size);
        let is_too_large = self.one_at_a_time_from.is_some_and(|first| size.unwrap_or(0) >= first);
        let mut parallel = Vec::new();
        if inputs.len() > 1 && is_small(size) && !is_too_large {
            parallel = on_every_core(tester, &inputs);
        }
        let mut parallel = parallel.into_iter();
        for input in inputs {
            let result = match parallel.next().flatten() {
                None => tester.run(input, |side, file| side.run(file))?,
                Some(parallel) if parallel.both_pass() => parallel,
                Some(parallel) => self.run_again(tester, parallel)?,
            };
            tester.record(result)?;
        }
        Ok(())
    }

    /// A tested crate had a folder to itself, so its run stands unless it hit the lower limits. A bug
    /// that shows only now and then would be lost in a second run.
    fn run_again(&mut self, tester: &Tester, parallel: TestResult) -> anyhow::Result<TestResult> {
        let run = parallel.judgement.run;
        let keeps_run = tester.sides.tested.is_crate() && !run.verdict.is_limit();
        let result = tester.run(parallel.input, |side, file| {
            if keeps_run && side.is_crate() { Ok(run.clone()) } else { side.run(file) }
        })?;
        if result.both_pass() {
            self.one_at_a_time_from = Some(result.input.recipe.size.unwrap_or(0));
        }
        Ok(result)
    }
}

/// After a broken limit, the other inputs get no result.
fn on_every_core(tester: &Tester, inputs: &[Input]) -> Vec<Option<TestResult>> {
    let next = AtomicUsize::new(0);
    let is_stopped = AtomicBool::new(false);
    let run = |side: &Solution, file: &Path| {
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
                done.push((index, tester.run(input.clone(), run).ok()));
            }
        }
    };

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut all = inputs.iter().map(|_| None).collect_vec();
    thread::scope(|scope| {
        let workers = (0..cores.min(inputs.len())).map(|_| scope.spawn(work)).collect_vec();
        for (index, result) in workers.into_iter().flat_map(|it| it.join().expect("no panic")) {
            all[index] = result;
        }
    });
    all
}

fn for_small_input(limits: Limits) -> Limits {
    let time = limits.time.min(MOST_TIME);
    Limits { time, memory: limits.memory.min(MOST_MEMORY), measures_short_runs: false }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::fakes::{command, in_words, input, own_crate, program, sides};
    use crate::judging::solution::Program;

    /// It is wrong on every thread but the test's own, and so whenever it runs in parallel.
    fn right_only_alone() -> Program {
        let own = thread::current().id();
        program(move |_| (1, u8::from(thread::current().id() == own).to_string()))
    }

    fn ending(trusted: Program, tested: Program) -> (String, Option<usize>) {
        let sides = sides(Some(command(trusted)), own_crate(tested, |_| 1));
        let mut parallel = Parallel::default();
        let inputs = vec![input(2, "a"), input(2, "b")];
        let ending = parallel.test(&mut Tester::new(&sides, String::new()), inputs);
        (in_words(ending), parallel.one_at_a_time_from)
    }

    #[test]
    fn a_reference_with_a_scratch_file_raises_no_false_alarm() {
        let right = program(|_| (1, "1".into()));
        assert_eq!(ending(right_only_alone(), right), ("passed".into(), Some(2)));
    }

    #[test]
    fn a_crate_that_fails_only_once_is_caught_all_the_same() {
        let right = program(|_| (1, "1".into()));
        assert_eq!(ending(right, right_only_alone()), ("wrong answer".into(), None));
    }
}
