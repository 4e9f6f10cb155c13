//! Which settings to try next. This runs nothing and reads no clock: it asks for inputs, and is told
//! what they cost. For each family:
//!
//! 1. Try the start, where the sizes are high and the lists random. Then set all numbers high, all
//!    low, only the repeated ones low, and the repeated ones rising.
//! 2. If the first number counts test cases, go on with it low. One large case is usually the worse.
//! 3. Try every input that differs in one setting.
//! 4. If the costliest is clearly worse, repeat step 3 from it.
//!
//! It moves only after a whole round, since noise can make any one step look like a gain.

use crate::inputs::generator::Call;
use crate::inputs::recipe::{Recipe, Settings};
use crate::judging::Stop;
use std::time::Duration;

const MOST_ROUNDS: usize = 3;
/// An input is clearly worse than another if it costs this many times as much, and so much more.
const CLEAR_FACTOR: f64 = 1.3;
const CLEAR_GAP: Duration = Duration::from_millis(4);
/// For a family that fails under every setting.
const RANDOM_SEEDS: u64 = 8;
/// What the ends of a call's range are named, for a number and for `chance`.
const LOW: &[&str] = &["low", "never"];
const HIGH: &[&str] = &["high", "always"];

/// An input that has been tried.
#[derive(Clone, Default)]
pub struct TriedInput {
    pub recipe: Recipe,
    pub calls: Vec<Call>,
    pub first_line: String,
    /// In bytes.
    pub length: usize,
    /// `None` if the generator made no input.
    pub cost: Option<Duration>,
    pub was_run_twice: bool,
}

/// Makes and runs inputs.
pub trait Measure {
    /// An input that has come before, under other settings, need not be run.
    fn measure(&mut self, recipe: Recipe) -> Result<TriedInput, Stop>;
    fn measure_again(&mut self, recipe: Recipe) -> Result<TriedInput, Stop>;
}

/// Returns where the first family's climb ended, unless another input was clearly worse. That is
/// `None` if no input could be made.
pub fn worst_of(
    families: Vec<Recipe>,
    inputs: &mut dyn Measure,
) -> Result<Option<TriedInput>, Stop> {
    let mut ends = Vec::new();
    for family in families {
        ends.extend(Climb { family, inputs, tried: Vec::new() }.run()?);
    }
    let Some(first) = ends.first().cloned() else { return Ok(None) };
    Ok(clearly_worse(&mut ends, &first, inputs)?.or(Some(first)))
}

/// The costliest of `all`, if it is clearly worse than `here`. So that noise does not choose, both are
/// run again, and its quicker run has to beat the slower run of `here`. Of those that cost about the
/// same, the first is taken.
fn clearly_worse(
    all: &mut [TriedInput],
    here: &TriedInput,
    inputs: &mut dyn Measure,
) -> Result<Option<TriedInput>, Stop> {
    let mut to_beat = here.cost();
    loop {
        let least = to_beat.mul_f64(CLEAR_FACTOR).max(to_beat + CLEAR_GAP);
        let most = all.iter().map(TriedInput::cost).max().unwrap_or_default();
        let is_costliest =
            |it: &&mut TriedInput| it.cost() >= least && it.cost() + CLEAR_GAP > most;
        let Some(tried) = all.iter_mut().find(is_costliest) else { return Ok(None) };
        if tried.was_run_twice {
            return Ok(Some(tried.clone()));
        }
        tried.cost = tried.cost.min(inputs.measure_again(tried.recipe.clone())?.cost);
        tried.was_run_twice = true;
        to_beat = to_beat.max(inputs.measure_again(here.recipe.clone())?.cost());
    }
}

struct Climb<'a> {
    family: Recipe,
    inputs: &'a mut dyn Measure,
    /// Those of seed 0, among which it moves.
    tried: Vec<TriedInput>,
}

impl Climb<'_> {
    fn run(mut self) -> Result<Option<TriedInput>, Stop> {
        let Some(start) = self.start()? else { return self.without_settings() };
        let all_at_once = [
            start.with_all(HIGH, |_| true),
            start.with_all(LOW, |_| true),
            start.with_all(LOW, |call| call.is_repeated),
            start.with_all(&["rising"], |call| call.is_repeated),
        ];
        // Each has a seed of its own, so a family that has no settings still gives several inputs.
        let mut others = Vec::new();
        for (seed, settings) in (1..).zip(all_at_once) {
            let recipe = Recipe { seed, settings: Some(settings), ..self.family.clone() };
            others.push(self.inputs.measure(recipe)?);
        }

        let mut here = self.one_test_case(&start)?.unwrap_or(start);
        for _ in 0..MOST_ROUNDS {
            for settings in here.neighbours() {
                self.visit(settings)?;
            }
            match clearly_worse(&mut self.tried, &here, self.inputs)? {
                Some(worse) => here = worse,
                None => break,
            }
        }
        Ok(clearly_worse(&mut others, &here, self.inputs)?.or(Some(here)))
    }

    fn visit(&mut self, settings: Settings) -> Result<TriedInput, Stop> {
        let settings = Some(settings);
        if let Some(known) = self.tried.iter().find(|tried| tried.recipe.settings == settings) {
            return Ok(known.clone());
        }
        let tried = self.inputs.measure(Recipe { settings, ..self.family.clone() })?;
        self.tried.push(tried.clone());
        Ok(tried)
    }

    /// A family may fail on the start, as one does that needs a wall. The last call that it reached is
    /// the likeliest cause, so the climb then starts from the first change there that gives an input.
    fn start(&mut self) -> Result<Option<TriedInput>, Stop> {
        let start = self.visit(Settings::new())?;
        if start.cost.is_some() {
            return Ok(Some(start));
        }
        for call in start.calls.iter().rev() {
            for setting in &call.settings {
                let changed = self.visit(start.with(call, setting))?;
                if changed.cost.is_some() {
                    return Ok(Some(changed));
                }
            }
        }
        Ok(None)
    }

    fn without_settings(self) -> Result<Option<TriedInput>, Stop> {
        let mut all = Vec::new();
        for seed in 0..RANDOM_SEEDS {
            all.push(self.inputs.measure(Recipe { seed, ..self.family.clone() })?);
        }
        Ok(all.into_iter().filter(|tried| tried.cost.is_some()).max_by_key(TriedInput::cost))
    }

    /// The first number counts test cases if, with it low, a repeated call is drawn only once and the
    /// input is still half as long.
    fn one_test_case(&mut self, start: &TriedInput) -> Result<Option<TriedInput>, Stop> {
        let is_number = |call: &&Call| call.settings.iter().any(|it| it == "low");
        let Some(first) = start.calls.iter().find(is_number) else { return Ok(None) };
        let low = self.visit(start.with(first, "low"))?;
        let was_repeated =
            |call: &Call| start.calls.iter().any(|old| old.site == call.site && old.is_repeated);
        let is_one_case = low.calls.iter().any(|it| !it.is_repeated && was_repeated(it));
        let is_large = 2 * low.length >= start.length;
        Ok((is_one_case && is_large).then_some(low))
    }
}

impl TriedInput {
    fn cost(&self) -> Duration {
        self.cost.unwrap_or_default()
    }

    fn with(&self, call: &Call, setting: &str) -> Settings {
        let mut settings = self.recipe.settings.clone().unwrap_or_default();
        if setting == call.settings[0] {
            settings.remove(&call.site);
        } else {
            settings.insert(call.site.clone(), setting.into());
        }
        settings
    }

    /// Gives each wanted call the one of the `names` that it has.
    fn with_all(&self, names: &[&str], is_wanted: fn(&Call) -> bool) -> Settings {
        let mut settings = self.recipe.settings.clone().unwrap_or_default();
        for call in self.calls.iter().filter(|call| is_wanted(call)) {
            let name = call.settings.iter().find(|name| names.contains(&name.as_str()));
            settings.extend(name.map(|name| (call.site.clone(), name.clone())));
        }
        settings
    }

    /// Those that differ in at most one call.
    fn neighbours(&self) -> Vec<Settings> {
        let mut all = Vec::new();
        for call in &self.calls {
            all.extend(call.settings.iter().map(|setting| self.with(call, setting)));
        }
        all
    }
}
