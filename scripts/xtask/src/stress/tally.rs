//! What a search has seen so far.

use crate::case::Case;
use gridkit_runner::{Usage, mebibytes};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

#[derive(Default)]
pub struct Tally {
    by_size: BTreeMap<Option<usize>, Count>,
    /// The hashes of the inputs.
    inputs: HashSet<u64>,
    /// How often each answer came. Size 1 has one of its own in most tasks, and does not count.
    answers: HashMap<u64, u64>,
    hasher: RandomState,
    pub repeats: u64,
    /// The crate's runs.
    pub slowest: Option<(Usage, Case)>,
    pub largest: Option<(Usage, Case)>,
    /// Where the generator failed, and where the brute force did.
    pub not_made: Gaps,
    pub not_answered: Gaps,
    /// The size at which the brute force was given up.
    pub brute_force_ends_at: Option<usize>,
    /// How many inputs the crate ran without it.
    pub alone: u64,
}

#[derive(Default)]
pub struct Gaps {
    pub count: usize,
    pub first_cause: String,
    pub last_cause: String,
}

impl Gaps {
    pub fn add(&mut self, cause: String) {
        if self.count == 0 {
            self.first_cause = cause.clone();
        }
        self.last_cause = cause;
        self.count += 1;
    }
}

#[derive(Default)]
struct Count {
    passed: u64,
    /// Repeats, and inputs that could not be made or answered.
    useless_in_a_row: u64,
}

impl Tally {
    /// Notes the input, and counts a repeat.
    pub fn is_new(&mut self, input: &[u8]) -> bool {
        let is_new = self.inputs.insert(self.hasher.hash_one(input));
        self.repeats += u64::from(!is_new);
        is_new
    }

    pub fn add_useless(&mut self, case: &Case) {
        self.by_size.entry(case.size).or_default().useless_in_a_row += 1;
    }

    pub fn add_passed(&mut self, case: &Case, answer: &[u8]) {
        let count = self.by_size.entry(case.size).or_default();
        count.passed += 1;
        count.useless_in_a_row = 0;
        if case.size != Some(1) {
            *self.answers.entry(self.hasher.hash_one(answer.trim_ascii())).or_default() += 1;
        }
    }

    pub fn add_usage(&mut self, case: &Case, usage: Usage) {
        if self.slowest.as_ref().is_none_or(|(worst, _)| usage.time >= worst.time) {
            self.slowest = Some((usage, case.clone()));
        }
        let memory = mebibytes(usage.memory);
        if self.largest.as_ref().is_none_or(|(worst, _)| memory >= mebibytes(worst.memory)) {
            self.largest = Some((usage, case.clone()));
        }
    }

    pub fn passed(&self) -> u64 {
        self.by_size.values().map(|count| count.passed).sum()
    }

    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub fn is_beyond_brute_force(&self, case: &Case) -> bool {
        self.brute_force_ends_at.is_some_and(|end| case.size >= Some(end))
    }

    /// Whether the brute force seems to fail on everything.
    pub fn is_hopeless(&self) -> bool {
        /// Enough to get past a few sizes that are too small for the task.
        const TRIES: usize = 100;
        !self.has_answers() && self.not_answered.count >= TRIES
    }

    /// How often the commonest answer came, and how many answers there were.
    pub fn most_alike(&self) -> (u64, u64) {
        (self.answers.values().copied().max().unwrap_or(0), self.answers.values().sum())
    }

    /// Whether the size was tried, and gave no input that passed.
    pub fn has_skipped(&self, size: usize) -> bool {
        self.by_size.get(&Some(size)).is_some_and(|count| count.passed == 0)
    }

    pub fn sizes_passed(&self) -> Vec<usize> {
        self.by_size.iter().filter(|(_, count)| count.passed > 0).filter_map(|it| *it.0).collect()
    }

    /// Whether the size seems to give nothing new. The last of N inputs takes about N draws to
    /// come up, so patience grows with their number.
    pub fn is_spent(&self, size: Option<usize>) -> bool {
        const LEAST_REPEATS: u64 = 20;
        const REPEATS_AN_INPUT: u64 = 4;
        let is_spent =
            |it: &Count| it.useless_in_a_row >= LEAST_REPEATS + REPEATS_AN_INPUT * it.passed;
        self.by_size.get(&size).is_some_and(is_spent)
    }
}
