//! The search for a solution's worst case, for both scripts. `climb` chooses the settings, and this
//! has their inputs made and judged, and words the lines about the worst input. The settings
//! themselves are gridkit's, in `local/settings.rs`.

mod climb;
#[cfg(test)]
mod tests;

use crate::inputs::generator::{Call, Effort, Generated, Generator};
use crate::inputs::recipe::{Input, Recipe, Settings};
use crate::judging::{Stop, Tester};
use crate::output::{first_line, progress};
use anyhow::anyhow;
use climb::{Measure, TriedInput};
use gridkit_runner::{Limits, Usage, fingerprint};
use std::collections::HashMap;
use std::time::Duration;

/// The most that a family may spend before it has made any input. No judge's input takes as much.
const FIRST_EFFORT: Effort = Effort { draws: 50_000_000, time: Duration::from_secs(20) };
/// From then on, a setting is skipped if the family needs this many times the effort of any so far.
const EFFORT_FACTOR: u32 = 3;
/// It gets this on top, since the inputs so far may have been small ones.
const SPARE_EFFORT: Effort = Effort { draws: 2_000_000, time: Duration::from_secs(1) };
/// A smaller share of the memory limit costs nothing, since a short run's peak is not measured well.
const LEAST_SHARE_OF_MEMORY: f64 = 1.0 / 32.0;

/// What a search has seen, if every input passed.
pub struct WorstCase {
    /// The lines of the report that give its first line and its settings.
    pub description: String,
    /// For each family that failed with its first settings, which mostly give its largest input.
    pub warnings: Vec<String>,
}

/// It is an error if no family makes an input of this size.
pub fn search(tester: &mut Tester, generator: &Generator, size: usize) -> Result<WorstCase, Stop> {
    let (costs, greatest_efforts, warnings) = Default::default();
    let mut search = Search { tester, generator, costs, greatest_efforts, warnings };
    let worst = climb::worst_of(generator.recipes(size, 0), &mut search);
    progress("");
    let Some(TriedInput { recipe, calls, first_line, .. }) = worst? else {
        let causes = String::from_iter(search.warnings.iter().map(|cause| format!("\n{cause}")));
        return Err(anyhow!("the generator makes no input of size {size}{causes}").into());
    };
    let recipe = with_each_call(&recipe, &calls).with_calls();
    let description = format!("The worst input begins `{first_line}`, and comes from {recipe}");
    Ok(WorstCase { description, warnings: search.warnings })
}

struct Search<'a, 'b> {
    tester: &'a mut Tester<'b>,
    generator: &'a Generator,
    /// By the fingerprint of each input that has been run.
    costs: HashMap<u64, Duration>,
    /// By family.
    greatest_efforts: HashMap<Option<String>, Effort>,
    warnings: Vec<String>,
}

impl Measure for Search<'_, '_> {
    fn measure(&mut self, recipe: Recipe) -> Result<TriedInput, Stop> {
        self.make_and_run(recipe, true)
    }

    fn measure_again(&mut self, recipe: Recipe) -> Result<TriedInput, Stop> {
        self.make_and_run(recipe, false)
    }
}

impl Search<'_, '_> {
    fn make_and_run(&mut self, recipe: Recipe, may_skip_run: bool) -> Result<TriedInput, Stop> {
        let most = recipe.settings.is_some().then(|| self.most_effort(&recipe));
        let Generated { text, calls, effort } = self.generator.generate(&recipe, most)?;
        let mut tried = TriedInput { recipe, calls, ..TriedInput::default() };
        let text = match text {
            Ok(text) => text,
            Err(cause) => {
                if tried.recipe.seed == 0 && tried.recipe.settings == Some(Settings::new()) {
                    self.warnings
                        .push(format!("the search may miss the worst case, since {cause}"));
                }
                return Ok(tried);
            }
        };
        let greatest = self.greatest_efforts.entry(tried.recipe.family.clone()).or_default();
        greatest.draws = greatest.draws.max(effort.draws);
        greatest.time = greatest.time.max(effort.time);

        tried.first_line = first_line(&text);
        tried.length = text.len();
        let key = fingerprint(&text);
        let cost = match self.costs.get(&key) {
            Some(&known) if may_skip_run => known,
            _ => run(
                self.tester,
                Input { recipe: with_each_call(&tried.recipe, &tried.calls), text },
            )?,
        };
        self.costs.insert(key, cost);
        Ok(TriedInput { cost: Some(cost), ..tried })
    }

    /// The cap on draws stops endless retries alike on any machine. The cap on time stops other hangs.
    fn most_effort(&self, recipe: &Recipe) -> Effort {
        self.greatest_efforts.get(&recipe.family).map_or(FIRST_EFFORT, |greatest| Effort {
            draws: u64::from(EFFORT_FACTOR) * greatest.draws + SPARE_EFFORT.draws,
            time: EFFORT_FACTOR * greatest.time + SPARE_EFFORT.time,
        })
    }
}

/// Returns the input's cost.
fn run(tester: &mut Tester, input: Input) -> Result<Duration, Stop> {
    let tested = &tester.sides.tested;
    progress(&format!("Searching for the worst case: {}", tested.worst_run()));
    let result = tester.run(input, |side, file| side.run(file))?;
    let cost = cost(result.judgement.run.usage, tested.limits);
    tester.record(result)?;
    Ok(cost)
}

/// The larger of a run's shares of the two limits, given as that share of the time limit.
fn cost(usage: Usage, limits: Limits) -> Duration {
    let share_of_memory = usage.memory as f64 / limits.memory.max(1) as f64;
    if share_of_memory < LEAST_SHARE_OF_MEMORY {
        return usage.time;
    }
    usage.time.max(limits.time.mul_f64(share_of_memory))
}

/// The same recipe, with the setting of every call that was reached, and of no other.
fn with_each_call(recipe: &Recipe, calls: &[Call]) -> Recipe {
    let of_each_call = |settings: &Settings| {
        let setting = |call: &Call| settings.get(&call.site).unwrap_or(&call.settings[0]).clone();
        calls.iter().map(|call| (call.site.clone(), setting(call))).collect()
    };
    Recipe { settings: recipe.settings.as_ref().map(of_each_call), ..recipe.clone() }
}
