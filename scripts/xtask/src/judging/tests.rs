//! An input here is two words: the trusted side's answer, and the tested side's.

use super::fakes::{command, in_words, input, own_crate, program, sides};
use super::solution::Program;
use super::{Sides, Tester};
use crate::inputs::recipe::Input;
use gridkit_runner::InputFile;

fn saying_word(index: usize) -> Program {
    program(move |input| match input.split(' ').nth(index).unwrap() {
        "slow" => (u64::MAX, String::new()),
        word => (1, word.into()),
    })
}

fn against_a_brute_force() -> Sides<'static> {
    sides(Some(command(saying_word(0))), own_crate(saying_word(1), |_| u64::MAX))
}

fn test(tester: &mut Tester, input: Input) -> String {
    let result = tester.run(input, |side, file| side.run(file)).unwrap();
    in_words(tester.record(result))
}

#[test]
fn the_two_verdicts_on_an_input_decide_together() {
    for (text, trusts_crate, may_be_too_small, ending) in [
        ("1 1", false, false, "passed"),
        ("1 2", false, true, "wrong answer"),
        ("1 crash", true, true, "run-time error"),
        ("crash 1", false, false, "passed"),
        ("crash crash", false, false, "run-time error"),
        ("slow slow", false, false, "time limit exceeded"),
        ("crash crash", false, true, "passed"),
        ("crash 1", true, false, "the crate failed on size 1"),
        ("crash 1", true, true, "passed"),
    ] {
        let sides = match trusts_crate {
            true => sides(Some(own_crate(saying_word(0), |_| 1)), command(saying_word(1))),
            false => against_a_brute_force(),
        };
        let mut input = input(1, text);
        input.recipe.may_be_too_small = may_be_too_small;
        let found = test(&mut Tester::new(&sides, String::new()), input);
        assert!(found.starts_with(ending), "{text}: {found}");
    }
}

#[test]
fn the_brute_force_is_given_up_after_a_broken_limit_or_a_crash_on_a_large_input() {
    let sides = against_a_brute_force();
    for (size, ending, compared, alone) in
        [(5, "crash", &[4, 5, 30][..], 1), (5, "slow", &[4], 2), (20, "crash", &[4], 2)]
    {
        let mut tester = Tester::new(&sides, String::new());
        let inputs = [(4, "1 1"), (size, "2 2"), (size, &format!("{ending} 3")), (30, "4 4")];
        for (size, text) in inputs {
            assert_eq!(test(&mut tester, input(size, text)), "passed");
        }
        let tally = tester.tally;
        assert_eq!((&tally.sizes_passed()[..], tally.alone), (compared, alone), "{size} {ending}");
    }
}

#[test]
fn answers_count_from_size_2_and_a_brute_force_that_gives_none_is_noticed() {
    let sides = against_a_brute_force();
    let mut tester = Tester::new(&sides, String::new());
    test(&mut tester, input(1, "0 0"));
    for _ in 0..100 {
        assert!(!tester.tally.brute_force_always_fails());
        test(&mut tester, input(2, "crash 1"));
    }
    assert!(tester.tally.brute_force_always_fails() && tester.tally.has_skipped(2));
    for text in ["7 7", "7 7", "8 8"] {
        test(&mut tester, input(3, text));
    }
    assert_eq!(
        (tester.tally.commonest_answer_count(), tester.tally.brute_force_always_fails()),
        ((2, 3), false)
    );
}

#[test]
fn a_size_is_exhausted_after_more_repeats_the_more_inputs_it_has() {
    let sides = against_a_brute_force();
    for (inputs, repeats) in [(0, 20), (5, 40)] {
        let mut tester = Tester::new(&sides, String::new());
        (0..inputs).for_each(|_| _ = test(&mut tester, input(3, "1 1")));
        for _ in 0..repeats {
            assert!(!tester.tally.is_exhausted(Some(3)));
            tester.tally.add_skipped(&input(3, "").recipe);
        }
        assert!(tester.tally.is_exhausted(Some(3)));
    }
}

/// An input is the milliseconds with checks, those of the judge's build, and the answer with checks.
#[test]
fn near_the_limit_the_judge_build_decides() {
    fn word(input: &str, index: usize) -> &str {
        input.split(' ').nth(index).unwrap()
    }
    for (inputs, verdict, worst_run, warning) in [
        (&["500 9999 0"][..], "accepted", "500 of 1000 ms", ""),
        (&["800 200 0"], "accepted", "200 of 1000 ms", ""),
        (&["800 721 0", "700 9999 0"], "accepted", "721 of 1000 ms", "took 721 of 1000 ms"),
        (&["950 200 0", "880 880 0"], "accepted", "880 of 1000 ms", "took 880 of 1000 ms"),
        (&["3000 950 0", "5000 400 0"], "accepted", "950 of 1000 ms", "took 950 of 1000 ms"),
        (&["99999 1 0"], "accepted", "1 of 1000 ms", "too slow to be checked for overflow"),
        (&["900 1100 0"], "time limit exceeded", "", ""),
        (&["3000 400 0", "2000 1100 0"], "time limit exceeded", "", ""),
        (&["3000 400 crash"], "run-time error", "", ""),
    ] {
        let checked = program(|it| (word(it, 0).parse().unwrap(), word(it, 2).into()));
        let solution = own_crate(checked, |it| word(it, 1).parse().unwrap());
        let run = |text: &&str| solution.run(&InputFile::new(text.as_bytes()).unwrap().path());
        let last = Vec::from_iter(inputs.iter().map(run)).pop().unwrap().unwrap();
        assert!(last.verdict.to_string().starts_with(verdict), "{inputs:?}");
        if last.verdict.is_accepted() {
            let warnings = solution.warnings().concat();
            assert!(solution.worst_run().starts_with(worst_run), "{inputs:?}");
            assert!(warnings.contains(warning) && warnings.is_empty() == warning.is_empty());
        }
    }
}
