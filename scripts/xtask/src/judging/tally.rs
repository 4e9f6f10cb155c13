//! What the inputs so far have shown. This runs nothing.

use super::result::TestResult;
use crate::inputs::recipe::Recipe;
use gridkit_runner::{Verdict, fingerprint};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Up to here every size is tried, since small failures are the easiest to read.
pub const LAST_SMALL_SIZE: usize = 10;

pub fn is_small(size: Option<usize>) -> bool {
    size.is_none_or(|size| size <= LAST_SMALL_SIZE)
}

#[derive(Default)]
pub struct Tally {
    by_size: BTreeMap<Option<usize>, Count>,
    /// The fingerprints of the inputs.
    inputs: HashSet<u64>,
    /// How often each answer came. Size 1 often has a special answer, and does not count.
    answers: HashMap<u64, u64>,
    pub repeats: u64,
    pub generator_failures: Failures,
    pub brute_force_failures: Failures,
    /// The size at which the brute force was given up.
    pub brute_force_ends_at: Option<usize>,
    /// How many inputs the crate ran without its answer, and the largest size among them.
    pub alone: u64,
    pub largest_alone: Option<usize>,
    /// Whether an input has passed only because nothing could tell a wrong answer.
    pub has_unchecked_answer: bool,
    /// Those of the first input that had any.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Failures {
    pub count: u64,
    pub first_cause: String,
    pub last_cause: String,
}

impl Failures {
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
    skipped_in_a_row: u64,
}

impl Tally {
    /// Notes the input, and counts a repeat.
    pub fn is_new(&mut self, input: &[u8]) -> bool {
        let is_new = self.inputs.insert(fingerprint(input));
        self.repeats += u64::from(!is_new);
        is_new
    }

    pub fn add_skipped(&mut self, recipe: &Recipe) {
        self.by_size.entry(recipe.size).or_default().skipped_in_a_row += 1;
    }

    pub fn add_passed(&mut self, result: &TestResult) {
        let (recipe, judgement) = (&result.input.recipe, &result.judgement);
        if self.warnings.is_empty() {
            self.warnings.extend(judgement.warnings.iter().map(|it| format!("{recipe}: {it}")));
        }
        if self.is_beyond_brute_force(recipe.size) {
            return self.add_alone(recipe);
        }
        self.has_unchecked_answer |= !judgement.is_answer_checked;
        let count = self.by_size.entry(recipe.size).or_default();
        count.passed += 1;
        count.skipped_in_a_row = 0;
        if recipe.size != Some(1) {
            let answer = result.answer().unwrap_or(&judgement.run.stdout);
            *self.answers.entry(fingerprint(answer.trim_ascii())).or_default() += 1;
        }
    }

    /// The brute force is given up from this size on, unless it only crashed on a small input. That
    /// costs little time, and other inputs of the size may be within its reach.
    pub fn add_unanswered(&mut self, recipe: &Recipe, ending: Verdict, cause: String) {
        self.add_alone(recipe);
        self.add_skipped(recipe);
        self.brute_force_failures.add(cause);
        if !(ending.is_runtime_error() && is_small(recipe.size)) {
            self.brute_force_ends_at = recipe.size;
        }
    }

    fn add_alone(&mut self, recipe: &Recipe) {
        self.alone += 1;
        self.largest_alone = self.largest_alone.max(recipe.size);
    }

    pub fn passed(&self) -> u64 {
        self.by_size.values().map(|count| count.passed).sum()
    }

    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub fn is_beyond_brute_force(&self, size: Option<usize>) -> bool {
        self.brute_force_ends_at.is_some_and(|end| size >= Some(end))
    }

    /// Whether the brute force seems to fail on everything.
    pub fn brute_force_always_fails(&self) -> bool {
        /// Enough to get past a few sizes that are too small for the task.
        const TRIES: u64 = 100;
        !self.has_answers() && self.brute_force_failures.count >= TRIES
    }

    /// How often the commonest answer came, and how many answers there were.
    pub fn commonest_answer_count(&self) -> (u64, u64) {
        (self.answers.values().copied().max().unwrap_or(0), self.answers.values().sum())
    }

    /// Whether the size was tried, and gave no input that passed.
    pub fn has_skipped(&self, size: usize) -> bool {
        self.by_size.get(&Some(size)).is_some_and(|count| count.passed == 0)
    }

    /// Where the brute force was given up, a few easy inputs may have passed. They do not count.
    pub fn sizes_passed(&self) -> Vec<usize> {
        let passed = self.by_size.iter().filter(|(_, count)| count.passed > 0);
        let sizes = passed.map(|(&size, _)| size).filter(|&size| !self.is_beyond_brute_force(size));
        sizes.flatten().collect()
    }

    /// Whether the size seems to give nothing new. The last of N inputs takes about N draws to
    /// come up, so patience grows with their number.
    pub fn is_exhausted(&self, size: Option<usize>) -> bool {
        const LEAST_REPEATS: u64 = 20;
        const REPEATS_AN_INPUT: u64 = 4;
        let is_exhausted =
            |it: &Count| it.skipped_in_a_row >= LEAST_REPEATS + REPEATS_AN_INPUT * it.passed;
        self.by_size.get(&size).is_some_and(is_exhausted)
    }
}
