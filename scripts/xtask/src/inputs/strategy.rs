//! Which settings to try next, in the search for a solution's worst case. This runs nothing and reads
//! no clock: it asks for settings, and is told what their input cost.
//!
//! 1. Try the start, where the sizes are high and the lists random. Then set all numbers high, all
//!    low, and only the repeated ones low.
//! 2. If the first number counts test cases, go on with it low. One large case is usually the worse.
//! 3. Try every input that differs in one setting.
//! 4. If the costliest is clearly worse, repeat step 3 from it.
//!
//! It moves only after a whole round, since noise can make any one step look like a gain.

use super::case::Settings;
use super::generator::Call;
use std::collections::BTreeMap;
use std::time::Duration;

const MOST_ROUNDS: usize = 3;
/// An input is clearly worse than another if it costs so many times as much, and so much more.
const CLEAR_FACTOR: f64 = 1.3;
const CLEAR_GAP: Duration = Duration::from_millis(4);

/// What came of some settings.
#[derive(Clone)]
pub struct Reading {
    pub calls: Vec<Call>,
    /// The input's, in bytes.
    pub length: usize,
    /// `None` if the generator made no input.
    pub cost: Option<Duration>,
}

/// Makes and runs the input of these settings and this seed. An error ends the search.
pub type Measure<'a, E> = &'a mut dyn FnMut(&Settings, u64) -> Result<Reading, E>;

struct Point {
    /// A call that is left out has its first setting.
    settings: Settings,
    reading: Reading,
}

struct Climber<'a, E> {
    measure: Measure<'a, E>,
    known: BTreeMap<Settings, Reading>,
}

pub fn search<E>(measure: Measure<E>) -> Result<(), E> {
    let mut climber = Climber { measure, known: BTreeMap::new() };
    let Some(start) = climber.start()? else { return Ok(()) };
    // Each has a seed of its own, so a family that has no settings still gives several inputs.
    let all_at_once = [
        start.with_numbers("high", |_| true),
        start.with_numbers("low", |_| true),
        start.with_numbers("low", |call| call.is_repeated),
    ];
    for (seed, settings) in (1..).zip(all_at_once) {
        (climber.measure)(&settings, seed)?;
    }

    let mut here = climber.one_test_case(&start)?.unwrap_or(start);
    for _ in 0..MOST_ROUNDS {
        let mut tried = Vec::new();
        for settings in here.neighbours() {
            tried.push(climber.visit(settings)?);
        }
        match tried.into_iter().max_by_key(Point::cost) {
            Some(costliest) if is_clearly_worse(&costliest, &here) => here = costliest,
            _ => break,
        }
    }
    Ok(())
}

fn is_clearly_worse(one: &Point, other: &Point) -> bool {
    one.cost() >= other.cost().mul_f64(CLEAR_FACTOR) && one.cost() >= other.cost() + CLEAR_GAP
}

impl<E> Climber<'_, E> {
    fn visit(&mut self, settings: Settings) -> Result<Point, E> {
        if !self.known.contains_key(&settings) {
            self.known.insert(settings.clone(), (self.measure)(&settings, 0)?);
        }
        Ok(Point { reading: self.known[&settings].clone(), settings })
    }

    /// A family may fail on the start, as one does that needs a wall. The last call that it reached is
    /// the likeliest cause, so the first change there that gives an input stands in.
    fn start(&mut self) -> Result<Option<Point>, E> {
        let start = self.visit(Settings::new())?;
        if start.reading.cost.is_some() {
            return Ok(Some(start));
        }
        for call in start.reading.calls.iter().rev() {
            for setting in &call.settings {
                let changed = self.visit(start.with(call, setting))?;
                if changed.reading.cost.is_some() {
                    return Ok(Some(changed));
                }
            }
        }
        Ok(None)
    }

    /// The first number counts test cases if, with it low, a repeated call is drawn only once and the
    /// input is still half as long.
    fn one_test_case(&mut self, start: &Point) -> Result<Option<Point>, E> {
        let calls = &start.reading.calls;
        let Some(first) = calls.iter().find(|call| can_be(call, "low")) else { return Ok(None) };
        let low = self.visit(start.with(first, "low"))?;
        let was_repeated =
            |call: &Call| calls.iter().any(|old| old.site == call.site && old.is_repeated);
        let is_one_case = low.reading.calls.iter().any(|it| !it.is_repeated && was_repeated(it));
        let is_large = 2 * low.reading.length >= start.reading.length;
        Ok((is_one_case && is_large).then_some(low))
    }
}

impl Point {
    fn cost(&self) -> Duration {
        self.reading.cost.unwrap_or_default()
    }

    fn with(&self, call: &Call, setting: &str) -> Settings {
        let mut settings = self.settings.clone();
        if setting == call.settings[0] {
            settings.remove(&call.site);
        } else {
            settings.insert(call.site, setting.into());
        }
        settings
    }

    fn with_numbers(&self, end: &str, is_wanted: fn(&Call) -> bool) -> Settings {
        let numbers = self.reading.calls.iter().filter(|call| can_be(call, end) && is_wanted(call));
        let mut settings = self.settings.clone();
        settings.extend(numbers.map(|call| (call.site, end.into())));
        settings
    }

    /// Those that differ in one call.
    fn neighbours(&self) -> Vec<Settings> {
        let mut all = Vec::new();
        for call in &self.reading.calls {
            all.extend(call.settings.iter().map(|setting| self.with(call, setting)));
        }
        all.retain(|settings| *settings != self.settings);
        all
    }
}

fn can_be(call: &Call, setting: &str) -> bool {
    call.settings.iter().any(|it| it == setting)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::case::CallSite;
    use itertools::Itertools;

    /// Searches a made-up family of three calls, each `random`, `low` or `high`. The first is drawn
    /// once, and the second too if the first is low. `input` gets their first letters, and gives the
    /// length and the cost in milliseconds. Returns what was asked for, with any seed but 0.
    fn asked(input: impl Fn(&str) -> (usize, Option<u64>)) -> Vec<String> {
        let mut asked = Vec::new();
        let measure = &mut |settings: &Settings, seed: u64| {
            let sites = [0, 1, 2].map(|line| CallSite { line, column: 0 });
            let letters =
                sites.iter().map(|at| settings.get(at).map_or("r", |it| &it[..1])).join("");
            asked.push(if seed == 0 { letters.clone() } else { format!("{letters}{seed}") });
            let call = |site: CallSite| Call {
                site,
                is_repeated: [false, !letters.starts_with('l'), true][site.line as usize],
                settings: ["random", "low", "high"].map(String::from).into(),
            };
            let (length, cost) = input(&letters);
            let cost = cost.map(Duration::from_millis);
            Ok::<_, ()>(Reading { calls: sites.map(call).into(), length, cost })
        };
        search(measure).unwrap();
        asked
    }

    /// The first number is no count of test cases, since the input shrinks with it.
    fn asked_by_cost(cost: impl Fn(&str) -> u64) -> Vec<String> {
        asked(|letters| (if letters.starts_with('l') { 49 } else { 100 }, Some(cost(letters))))
    }

    #[test]
    fn without_a_clear_gain_there_is_one_round() {
        for (usual, worse) in [(100, 129), (1, 4)] {
            let asked = asked_by_cost(|letters| if letters == "rrh" { worse } else { usual });
            assert_eq!(asked.join(" "), "rrr hhh1 lll2 rll3 lrr hrr rlr rhr rrl rrh");
        }
    }

    #[test]
    fn it_moves_to_the_costliest_of_a_round_and_asks_for_nothing_twice() {
        let asked = asked_by_cost(|letters| match letters {
            "hrr" => 200,
            "rrh" => 300,
            _ => 100,
        });
        assert_eq!(asked[10..].join(" "), "lrh hrh rlh rhh");
    }

    #[test]
    fn it_ends_after_three_rounds() {
        let path = ["rrr", "rrh", "rlh", "hlh"];
        let cost = |letters: &str| 10 << path.iter().position(|it| *it == letters).unwrap_or(0);
        let asked = asked_by_cost(cost);
        assert!(asked.contains(&"hlh".into()) && !asked.contains(&"hhh".into()), "{asked:?}");
    }

    #[test]
    fn several_test_cases_become_one_if_that_is_still_large() {
        let asked = asked(|letters| (if letters.starts_with('l') { 50 } else { 100 }, Some(1)));
        assert_eq!(asked[4..].join(" "), "lrr hrr llr lhr lrl lrh");
    }

    #[test]
    fn a_change_in_the_last_call_stands_in_for_a_start_that_cannot_be_made() {
        let asked = asked(|letters| (1, letters.ends_with('h').then_some(1)));
        assert_eq!(asked[..4].join(" "), "rrr rrl rrh hhh1");
    }
}
