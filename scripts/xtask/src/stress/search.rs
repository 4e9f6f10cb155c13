//! How the time is spent: up through the sizes, and after a failure down again.

use super::Args;
use super::inputs::Inputs;
use super::trial::{Finding, Stop, Trials};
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

struct Search<'a, 'b> {
    trials: &'a mut Trials<'b>,
    next_seed: u64,
    /// For each size, how many seeds its next round takes.
    rounds: HashMap<Option<usize>, u64>,
    end: Instant,
}

/// Returns the smallest failure that the time allows for.
pub fn search(trials: &mut Trials, args: &Args) -> Result<Option<Finding>> {
    let sizes = trials.inputs.sizes_up_to(trials.inputs.max_size);
    let end = Instant::now() + args.seconds;
    let mut search = Search { trials, next_seed: args.seed, rounds: HashMap::new(), end };
    let found = search.climb(&sizes);
    progress("");
    match found? {
        Some(finding) => Ok(Some(search.shrink(finding))),
        None if search.trials.tally.is_hopeless() => Ok(None),
        None => search.try_extremes(),
    }
}

impl Search<'_, '_> {
    /// Gives each size its share of the time that is left.
    fn climb(&mut self, sizes: &[Option<usize>]) -> Result<Option<Finding>> {
        let share = |&size: &Option<usize>| if Inputs::is_small(size) { SMALL_SHARE } else { 1 };
        for (done, &size) in sizes.iter().enumerate() {
            let now = Instant::now();
            let shares_left: u32 = sizes[done..].iter().map(share).sum();
            let deadline = now + (self.end - now) / shares_left * share(&size);
            loop {
                let stop = self.try_round(size)?;
                let tally = &self.trials.tally;
                let at_size = size.map(|size| format!(", now at size {size}")).unwrap_or_default();
                progress(&format!("{} inputs have passed{at_size}", tally.passed()));
                match stop {
                    Some(Stop::Found(finding)) => return Ok(Some(*finding)),
                    Some(Stop::TooMuchForBruteForce) => {
                        let smaller = if self.has_time() { &sizes[..done] } else { &[] };
                        return self.climb(smaller);
                    }
                    None if tally.is_hopeless() => return Ok(None),
                    None if Instant::now() >= deadline || tally.is_spent(size) => break,
                    None => {}
                }
            }
        }
        Ok(None)
    }

    /// Whatever the time allowed, the crate at least runs each of these.
    fn try_extremes(&mut self) -> Result<Option<Finding>> {
        let cases = self.trials.inputs.extremes();
        let count = cases.len();
        let earlier = self.trials.tally.not_made.count;
        for case in cases {
            if let Some(Stop::Found(finding)) = self.trials.try_all(vec![case], 1)? {
                return Ok(Some(*finding));
            }
        }
        let not_made = &self.trials.tally.not_made;
        if count > 0 && not_made.count - earlier == count {
            bail!(self.trials.inputs.error(&not_made.last_cause));
        }
        Ok(None)
    }

    fn shrink(&mut self, mut finding: Finding) -> Finding {
        if !self.sizes_below(&finding).is_empty() {
            note(format!("Found a failure on {}; trying smaller inputs.", finding.input.case));
        }
        while let sizes @ [_, ..] = &self.sizes_below(&finding)[..] {
            let length = finding.input.text.len();
            if length <= SHORT_INPUT {
                self.end = self.end.min(Instant::now() + SHORT_WAIT);
            }
            for &size in sizes {
                match self.try_round(size) {
                    // A generator may give a longer input for a smaller size.
                    Ok(Some(Stop::Found(other))) if other.input.text.len() <= length => {
                        finding = *other;
                        break;
                    }
                    Ok(None | Some(Stop::Found(_))) if self.has_time() => {}
                    // What has been found stands, whatever else goes wrong.
                    _ => return finding,
                }
            }
        }
        finding
    }

    /// Those that are still worth a try. Without sizes, any other input may be shorter.
    fn sizes_below(&self, finding: &Finding) -> Vec<Option<usize>> {
        let below = finding.input.case.size.map(|size| size - 1);
        let mut sizes = self.trials.inputs.sizes_up_to(below);
        sizes.retain(|&size| !self.trials.tally.is_spent(size) && self.has_time());
        sizes
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.end
    }

    /// Some inputs of each family, with seeds in a row.
    fn try_round(&mut self, size: Option<usize>) -> Result<Option<Stop>> {
        let count = self.rounds.get(&size).copied().unwrap_or(1);
        let cases = self.trials.inputs.cases(size, self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(count);
        let started = Instant::now();
        let stop = self.trials.try_all(cases, count)?;
        if Inputs::is_small(size) && started.elapsed() < ROUND {
            self.rounds.insert(size, 2 * count);
        }
        Ok(stop)
    }
}
