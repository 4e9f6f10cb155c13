//! `stress.sh`. Most of it runs on the real workspace, where the builds are kept.

use crate::sandbox::{Outcome, Sandbox, repository, run_in_repository as run};
use std::fs;
use std::process::Command;

/// Builds fu's usual solution with one slip in it, and runs the search on that.
fn stress_with_slip(right: &str, wrong: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let usual = fs::read_to_string(repository().join("crates/fu/src/tests/usual.rs")).unwrap();
    assert!(usual.contains(right));
    fs::write(folder.path().join("slip.rs"), usual.replace(right, wrong)).unwrap();
    Outcome::of(Command::new("rustc").args(["--edition=2021", "slip.rs"]).current_dir(&folder))
        .expect(0, &[]);
    let program = folder.path().join("slip");
    run(&["stress", "fu", "--seconds", "1", "--max-size", "9", "--", program.to_str().unwrap()])
}

/// The `.in` file that a report names.
fn saved(report: &Outcome) -> &str {
    report.stdout.rsplit_once("Saved as ").unwrap().1.trim_end_matches(" and .out\n")
}

#[test]
fn a_wrong_answer_is_shown_explained_and_saved() {
    let caught = run(&["stress", "arc040d", "--", "echo", "POSSIBLE"]).expect(
        1,
        &[
            "wrong answer on family ",
            "expected: IMPOSSIBLE\nactual:   POSSIBLE",
            "The crate explains its own answer",
            "The .out holds the answer from the crate arc040d",
        ],
    );
    let saved = repository().join(saved(&caught));
    assert!(caught.stdout.contains(&fs::read_to_string(&saved).unwrap()));
    assert_eq!(fs::read_to_string(saved.with_extension("out")).unwrap(), "IMPOSSIBLE\n");
}

#[test]
fn counting_from_the_wrong_row_is_caught() {
    stress_with_slip("rows.len() - 1 - above", "rows.len() - above")
        .expect(1, &["actual:   Y", "moves: "]);
}

#[test]
fn a_right_solution_passes() {
    stress_with_slip("lead", "balance")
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
    run(&["stress", "no such problem", "--", "true"]).expect(2, &["the problems are"]);
    run(&["stress", "fu"]).expect(2, &["COMMAND"]);
}

#[test]
fn with_a_reference_the_crate_is_under_test_and_overflow_is_a_crash() {
    let sandbox = Sandbox::new();
    let main = "let line = std::io::read_to_string(std::io::stdin()).unwrap();
                let size: u8 = line.split(' ').next().unwrap().parse().unwrap();
                println!(\"{}\", size * 40)";
    sandbox.add("app", "", &format!("=== main.rs\nfn main() {{ {main} }}"));
    let stress = |flags: &[&str]| {
        let reference = ["--", "awk", "{ print $1 * 40 }"];
        sandbox.run(&[&["stress", "app", "--seconds", "0.1"], flags, &reference].concat())
    };
    stress(&["--reference"]).expect(2, &["app has no generator", "--generator"]);
    stress(&["--generator", "echo"])
        .expect(2, &["the crate app is the trusted side", "--reference"]);
    stress(&["--generator", "false"]).expect(2, &["the generator failed"]);
    stress(&["--generator", "echo", "--max-size", "6"]).expect(0, &["agree, from `echo`"]);

    let phrases = ["size 7, seed 0", "overflow", "The .out holds the answer from the command `awk"];
    let caught = stress(&["--generator", "echo", "--reference"]).expect(1, &phrases);
    assert_eq!(sandbox.read(saved(&caught)), "7 0\n");
    assert_eq!(sandbox.read(&saved(&caught).replace(".in", ".out")), "280\n");
}

#[test]
fn a_new_problem_s_generator_finds_a_bug_that_needs_an_oblong_board() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "maze"]).expect(0, &[]);
    let brute_force = r##"
height, width = map(int, input().split())
rows = [input() for _ in range(height)]
walls = {(i, j) for i in range(height) for j in range(width) if rows[i][j] == "#"}
floor = {(i, j) for i in range(height) for j in range(width)} - walls
print(sum(any(abs(i - k) + abs(j - m) == 1 for k, m in walls) for i, j in floor))
"##;
    let stress = || {
        let flags = ["--reference", "--seconds", "0.001", "--max-size", "12", "--time-limit", "60"];
        sandbox
            .run(&[&["stress", "maze"], &flags[..], &["--", "python3", "-c", brute_force]].concat())
    };
    stress().expect(0, &["agree, in the families square, wide, tall"]);

    let main = sandbox.read("crates/maze/src/main.rs");
    let slip = main.replace(".count()", ".filter(|pos| pos.col < grid.height()).count()");
    sandbox.write("crates/maze/src/main.rs", slip);
    stress().expect(1, &["wrong answer on family wide", "the actual one from the crate maze"]);
}
