//! How the time is spent: up through the sizes, and after a failure down again. If nothing fails, the
//! search for the worst case comes last.

use super::Args;
use super::input_source::InputSource;
use super::parallel::Parallel;
use crate::inputs::recipe::Input;
use crate::judging::result::TestResult;
use crate::judging::tally::is_small;
use crate::judging::{Stop, Tester};
use crate::output::{note, progress};
use crate::search::{WorstCase, search};
use anyhow::anyhow;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A failing input of this many bytes is easy to read, and worth only a short wait for a smaller one.
const SHORT_INPUT: usize = 100;
const SHORT_WAIT: Duration = Duration::from_secs(2);
/// A small size gets this many times as long as a large one, since it is where rare bugs are found.
const SMALL_SHARE: u32 = 3;
/// A round of small inputs grows until it takes so long. Starting the generator then costs little.
const ROUND: Duration = Duration::from_millis(40);
/// A `--generator` has no settings to search, so it gets this many seeds at the largest size.
const SEEDS_FOR_COMMAND: u64 = 8;

pub struct Schedule<'a, 'b> {
    tester: &'a mut Tester<'b>,
    source: &'a InputSource<'a>,
    parallel: Parallel,
    first_seed: u64,
    next_rounds: HashMap<Option<usize>, Round>,
    end: Instant,
}

/// Each size takes the same seeds in the same order, however fast the machine is.
struct Round {
    seed: u64,
    count: u64,
}

impl<'a, 'b> Schedule<'a, 'b> {
    pub fn new(tester: &'a mut Tester<'b>, source: &'a InputSource, args: &Args) -> Self {
        let (parallel, next_rounds) = Default::default();
        let end = Instant::now() + args.seconds;
        Schedule { tester, source, parallel, first_seed: args.seed, next_rounds, end }
    }

    /// A failure is as small as there was time to find.
    pub fn try_random_inputs(&mut self) -> Result<(), Stop> {
        let ending = self.go_up(&self.source.sizes_up_to(self.source.max_size));
        progress("");
        match ending {
            Err(Stop::Failed(failure)) => Err(Stop::Failed(self.shrink(failure))),
            other => other,
        }
    }

    /// This runs to its end, whatever the time. Only a crate's own generator can be searched.
    pub fn try_full_size(&mut self) -> Result<Option<WorstCase>, Stop> {
        let Some(size) =
            self.source.max_size.filter(|_| !self.tester.tally.brute_force_always_fails())
        else {
            return Ok(None);
        };
        if let Some(generator) = self.source.generator() {
            return search(self.tester, generator, size).map(Some);
        }
        let earlier = self.tester.tally.generator_failures.count;
        for seed in 0..SEEDS_FOR_COMMAND {
            self.try_seeds(Some(size), seed, 1)?;
        }
        let failures = &self.tester.tally.generator_failures;
        if failures.count - earlier == SEEDS_FOR_COMMAND {
            return Err(self.source.error(&failures.last_cause).into());
        }
        Ok(None)
    }

    /// Gives each size its share of the time that is left.
    fn go_up(&mut self, sizes: &[Option<usize>]) -> Result<(), Stop> {
        let share = |&size: &Option<usize>| if is_small(size) { SMALL_SHARE } else { 1 };
        for (done, &size) in sizes.iter().enumerate() {
            let now = Instant::now();
            let shares_left: u32 = sizes[done..].iter().map(share).sum();
            let deadline = now + (self.end - now) / shares_left * share(&size);
            loop {
                self.try_round(size)?;
                let tally = &self.tester.tally;
                let at_size = size.map(|size| format!(", now at size {size}")).unwrap_or_default();
                progress(&format!("{} inputs have passed{at_size}", tally.passed()));
                if tally.brute_force_always_fails() {
                    return Ok(());
                } else if tally.is_beyond_brute_force(size) {
                    return self.after_brute_force(&sizes[..done], &sizes[done + 1..]);
                } else if Instant::now() >= deadline || tally.is_exhausted(size) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The crate runs each larger size alone, and the rest of the time goes to the smaller ones.
    fn after_brute_force(
        &mut self,
        smaller: &[Option<usize>],
        larger: &[Option<usize>],
    ) -> Result<(), Stop> {
        larger.iter().try_for_each(|&size| self.try_round(size))?;
        if self.has_time() { self.go_up(smaller) } else { Ok(()) }
    }

    fn shrink(&mut self, mut failure: Box<TestResult>) -> Box<TestResult> {
        if !self.sizes_below(&failure).is_empty() {
            note(format!("Found a failure on {}; trying smaller inputs.", failure.input.recipe));
        }
        while let sizes @ [_, ..] = &self.sizes_below(&failure)[..] {
            let length = failure.input.text.len();
            if length <= SHORT_INPUT {
                self.end = self.end.min(Instant::now() + SHORT_WAIT);
            }
            for &size in sizes {
                match self.try_round(size) {
                    // A generator may give a longer input for a smaller size.
                    Err(Stop::Failed(other)) if other.input.text.len() <= length => {
                        failure = other;
                        break;
                    }
                    Ok(()) | Err(Stop::Failed(_)) if self.has_time() => {}
                    // What has been found stands, whatever else goes wrong.
                    _ => return failure,
                }
            }
        }
        failure
    }

    /// Those that are still worth a try. Without sizes, any other input may be shorter.
    fn sizes_below(&self, failure: &TestResult) -> Vec<Option<usize>> {
        let tally = &self.tester.tally;
        let below = failure.input.recipe.size.map(|size| size - 1);
        let mut sizes = self.source.sizes_up_to(below);
        sizes.retain(|&size| !tally.is_exhausted(size) && self.has_time());
        sizes
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.end
    }

    fn try_round(&mut self, size: Option<usize>) -> Result<(), Stop> {
        let first = Round { seed: self.first_seed, count: 1 };
        let Round { seed, mut count } = self.next_rounds.remove(&size).unwrap_or(first);
        let started = Instant::now();
        let ending = self.try_seeds(size, seed, count);
        let seed = seed.wrapping_add(count);
        if is_small(size) && started.elapsed() < ROUND {
            count *= 2;
        }
        self.next_rounds.insert(size, Round { seed, count });
        ending
    }

    /// Tries `count` seeds in a row at this size.
    fn try_seeds(&mut self, size: Option<usize>, first: u64, count: u64) -> Result<(), Stop> {
        let tally = &mut self.tester.tally;
        let mut inputs = Vec::new();
        for (recipe, text) in self.source.generate(size, first, count)? {
            match text {
                Ok(text) if tally.is_new(&text) => inputs.push(Input { recipe, text }),
                Err(cause) if !recipe.may_be_too_small => {
                    tally.add_skipped(&recipe);
                    tally.generator_failures.add(cause);
                }
                _ => tally.add_skipped(&recipe),
            }
        }
        self.parallel.test(self.tester, inputs)?;
        match &self.tester.sides.rules.checker {
            Some(checker) if self.tester.tally.has_unchecked_answer => {
                Err(anyhow!(checker.needs_brute_force()).into())
            }
            _ => Ok(()),
        }
    }
}
