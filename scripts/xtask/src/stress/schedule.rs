//! How the time is spent: up through the sizes, and after a failure down again. If nothing fails, the
//! search for the worst case comes last.

use super::Args;
use super::input_source::is_small;
use super::tester::Tester;
use crate::inputs::failure::Failure;
use crate::inputs::worst_case::{Searched, Tried, WorstCaseSearch};
use crate::output::{note, progress};
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A failing input of so many bytes is easy to read, and worth only a short wait for a smaller one.
const SHORT_INPUT: usize = 100;
const SHORT_WAIT: Duration = Duration::from_secs(2);
/// A small size gets so many times as long as a large one, since it is where rare bugs are found.
const SMALL_SHARE: u32 = 3;
/// A round of small inputs grows until it takes so long. Starting the generator then costs little.
const ROUND: Duration = Duration::from_millis(40);
/// A `--generator` has no settings to search, so it gets so many seeds at the largest size.
const SEEDS_FOR_COMMAND: u64 = 8;

struct Schedule<'a, 'b> {
    tester: &'a mut Tester<'b>,
    first_seed: u64,
    next_rounds: HashMap<Option<usize>, Round>,
    end: Instant,
}

/// Each size takes the same seeds in the same order, however fast the machine is.
struct Round {
    seed: u64,
    count: u64,
}

/// A pass holds `None` if no worst case was searched for.
pub fn run(tester: &mut Tester, args: &Args) -> Result<Tried<Option<Searched>>> {
    let sizes = tester.source.sizes_up_to(tester.source.max_size);
    let end = Instant::now() + args.seconds;
    let mut schedule = Schedule { tester, first_seed: args.seed, next_rounds: HashMap::new(), end };
    let failure = schedule.climb(&sizes);
    progress("");
    match failure? {
        Some(failure) => Ok(Tried::Failed(Box::new(schedule.shrink(failure)))),
        None if tester.tally.is_hopeless() => Ok(Tried::Passed(None)),
        None => at_full_size(tester),
    }
}

/// This runs to its end, whatever the time.
fn at_full_size(tester: &mut Tester) -> Result<Tried<Option<Searched>>> {
    let source = tester.source;
    let Some(size) = source.max_size else { return Ok(Tried::Passed(None)) };
    if let Some(generator) = source.generator() {
        let limits = tester.sides.rules.limits;
        let try_input = &mut |input| tester.try_input(input, None);
        let search = WorstCaseSearch { generator, size, limits, deadline: None, try_input };
        return Ok(match search.run()? {
            Tried::Passed(searched) => Tried::Passed(Some(searched)),
            Tried::Failed(failure) => Tried::Failed(failure),
        });
    }
    let earlier = tester.tally.not_made.count;
    for seed in 0..SEEDS_FOR_COMMAND {
        if let Some(failure) = tester.try_seeds(Some(size), seed, 1)? {
            return Ok(Tried::Failed(Box::new(failure)));
        }
    }
    if tester.tally.not_made.count - earlier == SEEDS_FOR_COMMAND {
        bail!(source.error(&tester.tally.not_made.last_cause));
    }
    Ok(Tried::Passed(None))
}

impl Schedule<'_, '_> {
    /// Gives each size its share of the time that is left.
    fn climb(&mut self, sizes: &[Option<usize>]) -> Result<Option<Failure>> {
        let share = |&size: &Option<usize>| if is_small(size) { SMALL_SHARE } else { 1 };
        for (done, &size) in sizes.iter().enumerate() {
            let now = Instant::now();
            let shares_left: u32 = sizes[done..].iter().map(share).sum();
            let deadline = now + (self.end - now) / shares_left * share(&size);
            loop {
                if let Some(failure) = self.try_round(size)? {
                    return Ok(Some(failure));
                }
                let tally = &self.tester.tally;
                let at_size = size.map(|size| format!(", now at size {size}")).unwrap_or_default();
                progress(&format!("{} inputs have passed{at_size}", tally.passed()));
                if tally.is_hopeless() {
                    return Ok(None);
                } else if tally.is_beyond_brute_force(size) {
                    return self.after_brute_force(&sizes[..done], &sizes[done + 1..]);
                } else if Instant::now() >= deadline || tally.is_spent(size) {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The crate runs each larger size alone, and the rest of the time goes to the smaller ones.
    fn after_brute_force(
        &mut self,
        smaller: &[Option<usize>],
        larger: &[Option<usize>],
    ) -> Result<Option<Failure>> {
        for &size in larger {
            if let Some(failure) = self.try_round(size)? {
                return Ok(Some(failure));
            }
        }
        if self.has_time() { self.climb(smaller) } else { Ok(None) }
    }

    fn shrink(&mut self, mut failure: Failure) -> Failure {
        if !self.sizes_below(&failure).is_empty() {
            note(format!("Found a failure on {}; trying smaller inputs.", failure.input.case));
        }
        while let sizes @ [_, ..] = &self.sizes_below(&failure)[..] {
            let length = failure.input.text.len();
            if length <= SHORT_INPUT {
                self.end = self.end.min(Instant::now() + SHORT_WAIT);
            }
            for &size in sizes {
                match self.try_round(size) {
                    // A generator may give a longer input for a smaller size.
                    Ok(Some(other)) if other.input.text.len() <= length => {
                        failure = other;
                        break;
                    }
                    Ok(_) if self.has_time() => {}
                    // What has been found stands, whatever else goes wrong.
                    _ => return failure,
                }
            }
        }
        failure
    }

    /// Those that are still worth a try. Without sizes, any other input may be shorter.
    fn sizes_below(&self, failure: &Failure) -> Vec<Option<usize>> {
        let tally = &self.tester.tally;
        let below = failure.input.case.size.map(|size| size - 1);
        let mut sizes = self.tester.source.sizes_up_to(below);
        sizes.retain(|&size| !tally.is_spent(size) && self.has_time());
        sizes
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.end
    }

    fn try_round(&mut self, size: Option<usize>) -> Result<Option<Failure>> {
        let round =
            self.next_rounds.entry(size).or_insert(Round { seed: self.first_seed, count: 1 });
        let started = Instant::now();
        let failure = self.tester.try_seeds(size, round.seed, round.count)?;
        round.seed = round.seed.wrapping_add(round.count);
        if is_small(size) && started.elapsed() < ROUND {
            round.count *= 2;
        }
        Ok(failure)
    }
}
