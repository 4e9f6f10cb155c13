//! `stress.sh`. Most of it runs on the real workspace, where the builds are kept.

use crate::sandbox::{Outcome, Sandbox, repository, run_in_repository as run};
use std::fs;

/// Runs the search on a solution of fu that takes this row, counted from 1, for Y's home.
fn stress_with_home_row(home: &str) -> Outcome {
    let count = r#"NR == 1 { n = $1; next }
        { lead += (NR - 2) * gsub(/X/, "") - (HOME - (NR - 1)) * gsub(/Y/, "") }
        END { print (lead > 0 ? "X" : lead < 0 ? "Y" : "Impossible") }"#;
    let program = count.replace("HOME", home);
    run(&["stress", "fu", "--seconds", "1", "--max-size", "9", "--", "awk", &program])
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
    stress_with_home_row("n + 1").expect(1, &["actual:   Y", "moves: "]);
}

#[test]
fn a_right_solution_passes() {
    stress_with_home_row("n").expect(
        0,
        &[
            "up to size 9: ",
            "in the families random, opening",
            "Sizes tried: 2, 3, 4, 5, 6, 7, 8, 9.\n",
        ],
    );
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
fn a_given_generator_goes_down_to_1_on_request() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", "=== main.rs\nfn main() { println!(\"1\\n2\") }");
    let stress = |flags: &[&str]| {
        let command = ["--generator", "echo", "--", "awk", "{ print 1; print ($1 > 1) + 1 }"];
        sandbox.run(&[&["stress", "app", "--seconds", "0.1"], flags, &command].concat())
    };
    stress(&["--max-size", "3"]).expect(0, &["Sizes tried: 2, 3."]);
    let caught = stress(&["--min-size", "1"]).expect(1, &["on size 1, seed 0", "line 2, word 1"]);
    assert!(!caught.stdout.contains("explains"));
    stress(&["--min-size", "4", "--max-size", "3"]).expect(2, &["no size lies from 4 to 3"]);
    stress(&["--min-size", "0"]).expect(2, &["--min-size"]);
}
