//! `stress.sh` and `bench.sh`, on the real workspace, where the release builds are kept.

use crate::sandbox::{Outcome, repository, xtask};
use std::fs;
use std::process::Command;

fn run(args: &[&str]) -> Outcome {
    Outcome::of(&mut xtask(repository(), args))
}

/// Builds a problem's usual solution with one slip in it, and runs the search on that.
fn stress_with_slip(problem: &str, right: &str, wrong: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let usual =
        fs::read_to_string(repository().join(format!("crates/{problem}/src/tests/usual.rs")))
            .unwrap();
    assert!(usual.contains(right));
    fs::write(folder.path().join("slip.rs"), usual.replace(right, wrong)).unwrap();
    Outcome::of(Command::new("rustc").args(["--edition=2021", "slip.rs"]).current_dir(&folder))
        .expect(0, &[]);
    let program = folder.path().join("slip");
    run(&["stress", problem, "--seconds", "1", "--max-size", "9", "--", program.to_str().unwrap()])
}

#[test]
fn parity_alone_is_caught_with_a_loop_and_saved() {
    let caught = stress_with_slip("arc040d", "moves + 1 == floor", "true");
    let caught = caught.expect(
        1,
        &["wrong answer on family ", "expected: IMPOSSIBLE\nactual:   POSSIBLE", "closed loop"],
    );
    let saved = caught.stdout.rsplit_once("Saved as ").unwrap().1.trim_end_matches(" and .out\n");
    let saved = repository().join(saved);
    assert!(caught.stdout.contains(&fs::read_to_string(&saved).unwrap()));
    assert_eq!(fs::read_to_string(saved.with_extension("out")).unwrap(), "IMPOSSIBLE\n");
}

#[test]
fn a_search_along_black_cells_alone_is_caught() {
    stress_with_slip("blockade", "{ 2 } else { 1 }", "{ 2 } else { 0 }")
        .expect(1, &["expected: YES", "winning: "]);
}

#[test]
fn counting_from_the_wrong_row_is_caught() {
    stress_with_slip("fu", "rows.len() - 1 - above", "rows.len() - above")
        .expect(1, &["actual:   Y", "moves: "]);
}

#[test]
fn a_right_solution_passes() {
    stress_with_slip("fu", "lead", "balance")
        .expect(0, &["up to size 9: ", "in the families random, opening"]);
}

#[test]
fn crashes_time_outs_and_wrong_calls_are_told_apart() {
    run(&["stress", "fu", "--", "sh", "-c", "echo Impossible; echo oops >&2; exit 3"])
        .expect(1, &["crash", "oops"]);
    run(&["stress", "fu", "--time-limit", "0.1", "--", "sh", "-c", "sleep 600; true"])
        .expect(1, &["time-out"]);
    run(&["stress", "fu", "--", "./no such program"]).expect(2, &["cannot run"]);
    run(&["stress", "fu", "--seconds", "nan", "--", "true"]).expect(2, &["positive number"]);
    run(&["stress", "maze", "--", "true"]).expect(2, &["the problems are"]);
    run(&["stress", "fu"]).expect(2, &["COMMAND"]);
}

#[test]
fn the_benchmark_holds_every_answer_against_the_bundle_s() {
    let table = [
        "read-only  bundle  local  usual",
        "worst ratio",
        "bytes an added cell",
        "All answers agree.",
    ];
    run(&["bench", "fu", "--rounds", "3", "--tenfold"]).expect(0, &table);
    run(&["bench", "fu", "--rounds", "3", "--vs", "echo 'no idea'"])
        .expect(1, &["actual:   no idea"]);
}
