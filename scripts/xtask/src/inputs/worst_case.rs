//! The search for a solution's worst case. It makes the inputs that `strategy` asks for, family by
//! family, and has them run.

use super::case::{Case, Input, Settings};
use super::failure::Failure;
use super::generator::{Call, Effort, Generator};
use super::strategy::{self, Reading};
use crate::output::{first_line, progress};
use anyhow::{Result, bail};
use gridkit_runner::{Limits, Usage, fingerprint};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// The most that a family may spend before it has made any input. No judge's input takes as much.
const FIRST_EFFORT: Effort = Effort { draws: 50_000_000, time: Duration::from_secs(20) };
/// From then on, a setting is skipped if the family needs so many times the effort of any so far.
const EFFORT_FACTOR: u32 = 3;
/// It gets this on top, since the inputs so far may have been small ones.
const SPARE_EFFORT: Effort = Effort { draws: 2_000_000, time: Duration::from_secs(1) };
/// For a family that fails under every setting.
const RANDOM_SEEDS: u64 = 8;

pub enum Tried<T> {
    Passed(T),
    Failed(Box<Failure>),
}

pub struct WorstCaseSearch<'a> {
    pub generator: &'a Generator,
    pub size: usize,
    pub limits: Limits,
    /// After this, each further family gets only its first input.
    pub deadline: Option<Instant>,
    /// Runs and judges one input.
    pub try_input: &'a mut dyn FnMut(Input) -> Result<Tried<Usage>>,
}

/// What a search has seen, if every input passed.
#[derive(Clone, Default)]
pub struct Searched {
    /// The most time and the most memory, which may be two inputs'.
    pub worst: Usage,
    /// The slowest input's first line and settings.
    pub slowest: String,
    /// For each family that failed on its start, which is mostly its largest input.
    pub warnings: Vec<String>,
    pub is_cut_short: bool,
}

/// What has been tried of one family.
#[derive(Default)]
struct History {
    /// By the fingerprint of each input that has been run.
    costs: HashMap<u64, Duration>,
    greatest_effort: Option<Effort>,
    has_warned: bool,
}

enum Interruption {
    Failure(Box<Failure>),
    Deadline,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Interruption {
    fn from(error: anyhow::Error) -> Interruption {
        Interruption::Error(error)
    }
}

impl WorstCaseSearch<'_> {
    /// It is an error if no family makes an input.
    pub fn run(mut self) -> Result<Tried<Searched>> {
        let mut searched = Searched::default();
        for family in &self.generator.cases(self.size, 0) {
            let ending = self.search_family(family, &mut searched);
            progress("");
            match ending {
                Ok(()) => {}
                Err(Interruption::Deadline) => searched.is_cut_short = true,
                Err(Interruption::Failure(failure)) => return Ok(Tried::Failed(failure)),
                Err(Interruption::Error(error)) => return Err(error),
            }
        }
        if searched.slowest.is_empty() {
            let causes = searched.warnings.iter().map(|cause| format!("\n{cause}"));
            bail!(
                "the generator makes no input of size {}{}",
                self.size,
                String::from_iter(causes)
            );
        }
        Ok(Tried::Passed(searched))
    }

    fn search_family(
        &mut self,
        family: &Case,
        searched: &mut Searched,
    ) -> Result<(), Interruption> {
        let mut history = History::default();
        strategy::search(&mut |settings: &Settings, seed| {
            let case = Case { seed, settings: Some(settings.clone()), ..family.clone() };
            self.measure(case, &mut history, searched)
        })?;
        if history.costs.is_empty() {
            for seed in 0..RANDOM_SEEDS {
                self.measure(Case { seed, ..family.clone() }, &mut history, searched)?;
            }
        }
        Ok(())
    }

    fn measure(
        &mut self,
        mut case: Case,
        history: &mut History,
        searched: &mut Searched,
    ) -> Result<Reading, Interruption> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_late && !history.costs.is_empty() {
            return Err(Interruption::Deadline);
        }
        let most = case.settings.is_some().then(|| history.most_effort());
        let made = self.generator.generate(&case, most)?;
        let text = match made.text {
            Ok(text) => text,
            Err(cause) => {
                if history.costs.is_empty() && !history.has_warned {
                    searched
                        .warnings
                        .push(format!("the search may miss the worst case, since {cause}"));
                    history.has_warned = true;
                }
                return Ok(Reading { calls: made.calls, length: 0, cost: None });
            }
        };
        history.note(made.effort);
        let (length, key) = (text.len(), fingerprint(&text));
        let cost = match history.costs.get(&key) {
            Some(&known) => known,
            None => {
                case.settings = case.settings.map(|it| of_each_call(&made.calls, &it));
                cost(self.run_input(Input { case, text }, searched)?, self.limits)
            }
        };
        history.costs.insert(key, cost);
        Ok(Reading { calls: made.calls, length, cost: Some(cost) })
    }

    fn run_input(&mut self, input: Input, searched: &mut Searched) -> Result<Usage, Interruption> {
        progress(&format!("Searching for the worst case: {}", searched.worst));
        let description = format!("begins `{}`: {}", first_line(&input.text), input.case);
        let usage = match (self.try_input)(input)? {
            Tried::Passed(usage) => usage,
            Tried::Failed(failure) => return Err(Interruption::Failure(failure)),
        };
        if usage.time >= searched.worst.time {
            searched.slowest = format!("The slowest input {description}.");
        }
        searched.worst = searched.worst.max(usage);
        Ok(usage)
    }
}

impl History {
    fn note(&mut self, effort: Effort) {
        let greatest = self.greatest_effort.get_or_insert_default();
        greatest.draws = greatest.draws.max(effort.draws);
        greatest.time = greatest.time.max(effort.time);
    }

    /// The draws end a hopeless loop soon, and alike on any machine. The time ends any other.
    fn most_effort(&self) -> Effort {
        self.greatest_effort.map_or(FIRST_EFFORT, |Effort { draws, time }| Effort {
            draws: u64::from(EFFORT_FACTOR) * draws + SPARE_EFFORT.draws,
            time: EFFORT_FACTOR * time + SPARE_EFFORT.time,
        })
    }
}

/// The larger of a run's shares of the two limits, given as that share of the time limit.
fn cost(usage: Usage, limits: Limits) -> Duration {
    let share_of_memory = usage.memory as f64 / limits.memory.max(1) as f64;
    usage.time.max(limits.time.mul_f64(share_of_memory))
}

/// Names the setting of every call that was reached, and of no other.
fn of_each_call(calls: &[Call], settings: &Settings) -> Settings {
    let setting = |call: &Call| settings.get(&call.site).unwrap_or(&call.settings[0]).clone();
    calls.iter().map(|call| (call.site, setting(call))).collect()
}
