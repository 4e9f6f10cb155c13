//! The climb, on a made-up family of three calls. Each is `random`, `low` or `high`, and an input is
//! their first letters. The first is drawn once, and the second too if the first is low.

use super::climb::{Measure, TriedInput, worst_of};
use crate::inputs::generator::Call;
use crate::inputs::recipe::{CallSite, Recipe};
use crate::judging::fakes::{in_words, input, own_crate, program, sides};
use crate::judging::{Stop, Tester};
use itertools::Itertools;
use std::time::Duration;

/// Gives an input's length and its cost in milliseconds.
type Run<'a> = &'a mut dyn FnMut(&str) -> Result<(usize, Option<u64>), Stop>;

struct FakeFamily<'a> {
    run: Run<'a>,
    /// Each input with its seed, unless that is 0. A second run has a `!`.
    asked: Vec<String>,
}

impl Measure for FakeFamily<'_> {
    fn measure(&mut self, recipe: Recipe) -> Result<TriedInput, Stop> {
        let sites = [0, 1, 2].map(|line| CallSite { line, ..CallSite::default() });
        let settings = recipe.settings.clone().unwrap_or_default();
        let letters = sites.iter().map(|at| settings.get(at).map_or("r", |it| &it[..1])).join("");
        self.asked.push(format!("{letters}{}", recipe.seed).replace('0', ""));
        let call = |site: CallSite| Call {
            is_repeated: [false, !letters.starts_with('l'), true][site.line],
            site,
            settings: ["random", "low", "high"].map(String::from).into(),
        };
        let (calls, (length, cost)) = (sites.map(call).into(), (self.run)(&letters)?);
        let cost = cost.map(Duration::from_millis);
        Ok(TriedInput { recipe, calls, first_line: letters, length, cost, was_run_twice: false })
    }

    fn measure_again(&mut self, recipe: Recipe) -> Result<TriedInput, Stop> {
        let tried = self.measure(recipe);
        self.asked.last_mut().unwrap().push('!');
        tried
    }
}

/// What was asked for, and the input that is reported.
fn climb(mut run: impl FnMut(&str) -> (usize, Option<u64>)) -> (Vec<String>, String) {
    let mut family = FakeFamily { run: &mut |letters| Ok(run(letters)), asked: Vec::new() };
    let worst = worst_of(vec![Recipe::default()], &mut family).ok().flatten();
    (family.asked, worst.unwrap().first_line)
}

/// The first number is no count of test cases, since the input shrinks with it.
fn climb_by_cost(mut cost: impl FnMut(&str) -> u64) -> (Vec<String>, String) {
    climb(|letters| (if letters.starts_with('l') { 49 } else { 100 }, Some(cost(letters))))
}

#[test]
fn without_a_clear_gain_there_is_one_round_and_the_start_is_reported() {
    for (usual, worse) in [(100, 129), (1, 4)] {
        let (asked, worst) = climb_by_cost(|letters| if letters == "rrh" { worse } else { usual });
        assert_eq!(asked.join(" "), "rrr hhh1 lll2 rll3 rrr4 lrr hrr rlr rhr rrl rrh");
        assert_eq!(worst, "rrr");
    }
}

#[test]
fn it_moves_to_the_costliest_of_a_round_and_goes_on_from_there() {
    let (asked, worst) = climb_by_cost(|letters| match letters {
        "hrr" => 200,
        "rrh" | "hhh" => 300,
        _ => 100,
    });
    assert_eq!((&*asked[11..].join(" "), &*worst), ("rrh! rrr! lrh hrh rlh rhh", "rrh"));
}

#[test]
fn noise_does_not_choose_the_report_and_a_clearly_worse_input_does() {
    let mut noise = 50;
    let slow_once = |it: &str| if it == "rlr" { 10 + std::mem::take(&mut noise) } else { 10 };
    assert_eq!(climb_by_cost(slow_once).1, "rrr");
    let mut slowing_down = std::iter::once(10).chain(std::iter::repeat(20));
    assert_eq!(climb_by_cost(|_| slowing_down.next().unwrap()).1, "rrr");
    let near_tie = |letters: &str| match letters {
        "rlr" => 20,
        "rrl" => 23,
        _ => 10,
    };
    assert_eq!(climb_by_cost(near_tie).1, "rlr");
    assert_eq!(climb_by_cost(|letters| if letters == "hhh" { 20 } else { 10 }).1, "hhh");
}

#[test]
fn it_ends_after_three_rounds() {
    let path = ["rrr", "rrh", "rlh", "hlh"];
    let (asked, worst) =
        climb_by_cost(|at| 10 << path.iter().position(|it| *it == at).unwrap_or(0));
    assert!(worst == "hlh" && !asked.contains(&"hhh".into()), "{asked:?}");
}

#[test]
fn several_test_cases_become_one_if_that_is_still_large() {
    let (asked, _) = climb(|letters| (if letters.starts_with('l') { 50 } else { 100 }, Some(1)));
    assert_eq!(asked[5..].join(" "), "lrr hrr llr lhr lrl lrh");
}

#[test]
fn a_start_that_cannot_be_made_is_changed_from_its_last_call_back() {
    let (asked, _) = climb(|letters| (1, (letters == "rhr").then_some(1)));
    assert_eq!(asked[..6].join(" "), "rrr rrl rrh rlr rhr hhh1");
}

/// The first step breaks the limit only with checks, and is quicker without them than the start is
/// with them.
#[test]
fn it_climbs_on_one_clock_although_the_judge_build_decides() {
    fn as_judge(letters: &str) -> u64 {
        match letters {
            "rhl" => 1500,
            "rhr" => 450,
            _ => 150,
        }
    }
    let sides = sides(None, own_crate(program(|it| (5 * as_judge(it), "0".into())), as_judge));
    let mut tester = Tester::new(&sides, String::new());
    let run = &mut |letters: &str| {
        let cost = super::run(&mut tester, input(9, letters))?;
        Ok((usize::from(!letters.starts_with('l')), Some(cost.as_millis() as u64)))
    };
    let ending = worst_of(vec![Recipe::default()], &mut FakeFamily { run, asked: Vec::new() });
    assert!(in_words(ending).starts_with("time limit exceeded"));
}
