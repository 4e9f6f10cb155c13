//! `stress.sh`.

use crate::sandbox::{Finished, Sandbox};
use itertools::Itertools;
use std::fs;

fn with_problem(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_builds();
    sandbox.copy(&format!("crates/{name}"));
    sandbox.replace("Cargo.toml", "package.app]", &format!("package.{name}]"));
    sandbox
}

/// Runs the search on a solution of fu that takes this row, counted from 1, for Y's home.
fn stress_with_home_row(sandbox: &Sandbox, home: &str) -> Finished {
    let count = r#"NR == 1 { n = $1; next }
        { lead += (NR - 2) * gsub(/X/, "") - (HOME - (NR - 1)) * gsub(/Y/, "") }
        END { print (lead > 0 ? "X" : lead < 0 ? "Y" : "Impossible") }"#;
    let program = count.replace("HOME", home);
    sandbox.run(&["stress", "fu", "--seconds", "0.3", "--max-size", "9", "--", "awk", &program])
}

/// The `.in` file that a report names.
fn saved(report: &Finished) -> &str {
    report.stdout.rsplit_once("Saved as ").unwrap().1.trim_end_matches(" and .out\n")
}

#[test]
fn a_wrong_answer_is_shown_explained_and_saved() {
    let sandbox = with_problem("arc040d");
    let caught = sandbox
        .run(&["stress", "crates/arc040d/", "--seconds", "1", "--", "echo", "POSSIBLE"])
        .expect(
            1,
            &[
                "Trusting the crate arc040d, and testing the command `echo POSSIBLE`.",
                "wrong answer on family ",
                "expected: IMPOSSIBLE\nactual:   POSSIBLE",
                "The crate explains its own answer",
                "The expected answer is from the crate arc040d",
                "Saved as target/stress/arc040d/command/",
            ],
        );
    let saved = sandbox.path(saved(&caught));
    assert!(caught.stdout.contains(&fs::read_to_string(&saved).unwrap()));
    assert_eq!(fs::read_to_string(saved.with_extension("out")).unwrap(), "IMPOSSIBLE\n");
}

#[test]
fn a_wrong_command_fails_until_it_is_mended() {
    let sandbox = &with_problem("fu");
    stress_with_home_row(sandbox, "n + 1").expect(1, &["actual:   Y", "moves: "]);
    stress_with_home_row(sandbox, "n + 1").expect(1, &["This is a saved failure", "moves: "]);
    let sizes = "in the families random, opening, locked. Sizes tried: 2, 3, 4, 5, 6, 7, 8, 9.\n";
    let passed = stress_with_home_row(sandbox, "n").expect(0, &[sizes]);
    // Only the machine's speed decides whether a build is announced.
    let notes = passed.stderr.lines().filter(|line| !line.starts_with("Building "));
    let without_calls = passed.stdout.lines().filter(|line| !line.starts_with("    rng."));
    assert!(without_calls.count() + notes.count() < 6);
}

#[test]
fn crashes_time_outs_and_wrong_calls_are_told_apart() {
    let sandbox = with_problem("fu");
    let run = |args: &[&str]| {
        sandbox.forget_failures();
        sandbox.run(args)
    };
    run(&["stress"]).expect(2, &["name a problem"]);
    run(&["stress", "fu", "--", "sh", "-c", "echo Impossible; echo oops >&2; exit 3"])
        .expect(1, &["run-time error", "oops"]);
    run(&["stress", "fu", "--time-limit", "0.1", "--", "sh", "-c", "sleep 600; true"])
        .expect(1, &["time limit exceeded"]);
    run(&["stress", "fu", "--", "./no such program"]).expect(2, &["cannot run"]);
    run(&["stress", "fu", "--seconds", "nan", "--", "true"]).expect(2, &["positive number"]);
    run(&["stress", "no such problem", "--", "true"]).expect(2, &["the problems are"]);
    run(&["stress", "fu", "--reference", "--", "echo", "Z"])
        .expect(1, &["Trusting the command `echo Z`", "expected: Z"]);
    run(&["stress", "fu", "--reference"]).expect(2, &["COMMAND"]);
    run(&["stress", "fu", "--generator", "echo {seed} | cat"]).expect(2, &["sh -c"]);
}

pub const NUMBERS: &str = "echo {size} {seed}";

/// A crate that prints `answer`, of the input's first number `n`.
pub fn solving(answer: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add("app", "[package.metadata.judge]\n", &format!("=== main.rs\n{}", source(answer)));
    sandbox
}

pub fn source(answer: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
         let n: u16 = text.split_whitespace().next().unwrap().parse().unwrap();
         println!(\"{{}}\", {answer}) }}"
    )
}

/// A first run. `reference` is a program for awk, or empty for none.
pub fn stress(sandbox: &Sandbox, generator: &str, flags: &[&str], reference: &str) -> Finished {
    sandbox.forget_failures();
    stress_again(sandbox, generator, flags, reference)
}

pub fn stress_again(
    sandbox: &Sandbox,
    generator: &str,
    flags: &[&str],
    reference: &str,
) -> Finished {
    let mut args = [&["stress", "app", "--generator", generator], flags].concat();
    if !flags.contains(&"--seconds") {
        args.extend(["--seconds", "0.1"]);
    }
    if !reference.is_empty() {
        args.extend(["--", "awk", reference]);
    }
    sandbox.run(&args)
}

#[test]
fn the_command_is_trusted_unless_the_crate_is_and_overflow_is_a_crash() {
    let sandbox = solving("n * 10_000");
    let unchecked =
        "profile.dev.overflow-checks = false\nbuild.rustflags = ['-Coverflow-checks=off']";
    sandbox.write(".cargo/config.toml", unchecked);
    let stress = |flags: &[&str]| stress(&sandbox, NUMBERS, flags, "{ print $1 * 10000 }");
    sandbox.run(&["stress", "app"]).expect(2, &["app has no generator", "--generator"]);
    stress(&["--max-size", "6"])
        .expect(0, &["agree, from `echo {size} {seed}`. Sizes tried: 1, 2,"]);
    let caught = stress(&[]).expect(1, &["size 7, seed ", "overflow"]);
    assert!(caught.stdout.starts_with("Trusting the command `awk"));
    // The size and the seed in the file's name make its board.
    let board = sandbox.read(saved(&caught));
    assert!(saved(&caught).ends_with(&format!("generated-{}.in", board.trim().replace(' ', "-"))));
    assert_eq!(sandbox.read(&saved(&caught).replace(".in", ".out")), "70000\n");

    sandbox.append("crates/app/Cargo.toml", "trusted = true");
    stress(&[]).expect(2, &["the crate app failed on size 7", "\n\n7 ", "mend the --generator"]);
    stress(&["--reference"]).expect(1, &["size 7, seed "]);
}

#[test]
fn both_sides_run_the_samples() {
    let sandbox = solving("n.min(60)");
    sandbox.sample("app", "70", "70");
    let against = |reference| stress(&sandbox, NUMBERS, &[], reference);
    against("{ print ($1 < 60 ? $1 : 60) }").expect(2, &["cannot be trusted", "case.in: wrong"]);
    against("$1 > 60 { exit 1 } { print $1 }").expect(1, &["may be too large", "case.in: wrong"]);
    against("{ print $1 + ($1 == 3) }").expect(1, &["fails a sample", "wrong answer on size 3"]);
    sandbox.forget_failures();
    sandbox.run(&["stress", "app"]).expect(1, &["has no generator", "case.in: wrong"]);
}

#[test]
fn sizes_begin_at_1_unless_the_generator_or_the_reference_cannot() {
    let sandbox = solving("n.max(2)");
    stress(&sandbox, NUMBERS, &[], "{ print $1 }").expect(1, &["wrong answer on size 1, seed 0"]);
    stress(&sandbox, NUMBERS, &[], "$1 == 1 { exit 1 } { print $1 }")
        .expect(0, &["Sizes tried: 2, ", "Size 1 was skipped"]);
    stress(&sandbox, "sh -c '[ {size} != 1 ] && echo {size} {seed}'", &[], "{ print $1 }")
        .expect(0, &["Sizes tried: 2, "]);
    let from = |test| format!("sh -c '[ {{size}} {test} ] && echo {{size}} {{seed}}'");
    stress(&sandbox, &from("-ge 9"), &[], "{ print $1 }")
        .expect(0, &["Sizes tried: 9, ", "inputs were skipped"]);
    for test in ["= 1", "-lt 50"] {
        stress(&sandbox, &from(test), &[], "{ print $1 + ($1 == 1) }")
            .expect(2, &["the generator failed on size 50"]);
    }
    stress(&sandbox, NUMBERS, &["--min-size", "4", "--max-size", "3"], "")
        .expect(2, &["no size lies from 4 to 3"]);
}

#[test]
fn nothing_is_appended_and_what_a_generator_lacks_is_named() {
    let sandbox = solving("n.min(3)");
    // It has nine inputs, so the test ends when they are spent, and not by the clock.
    let nine =
        |reference| stress(&sandbox, "expr {seed} % 9 + 1", &["--seconds", "100000"], reference);
    assert!(!nine("{ print $1 }").expect(1, &["wrong answer on seed "]).stdout.contains("size"));
    let passed = nine("{ print ($1 < 3 ? $1 : 3) }").expect(0, &["All 9 inputs agree"]);
    assert!(!passed.stdout.contains("ize"));
    for (generator, start) in [
        ("false {seed}", "error: the generator failed on seed 0: run-time error"),
        ("true {seed}", "error: the generator printed nothing"),
        ("echo 1", "inputs were repeats"),
    ] {
        stress(&sandbox, generator, &["--seconds", "100"], "{ print $1 }")
            .expect(2, &[start, "{size}, and nothing is appended"]);
    }
    stress(&sandbox, "echo {seed}", &["--max-size", "3"], "").expect(2, &["need {size}"]);
}

#[test]
fn one_answer_for_all_inputs_shows_nothing() {
    stress(&solving("n.min(2)"), NUMBERS, &[], "{ print 1 + ($1 > 1) }")
        .expect(2, &["every answer was the same"]);
}

#[test]
fn the_first_seeds_are_compared_at_the_largest_size_however_short_the_time() {
    stress(&solving("n"), NUMBERS, &["--seed", "100"], "{ print $1 + ($1 == 50 && $2 == 3) }")
        .expect(1, &["wrong answer on size 50, seed 3"]);
}

#[test]
fn the_crate_runs_the_largest_size_when_the_reference_cannot() {
    let sandbox = solving("n");
    let flags = ["--max-size", "1000", "--time-limit", "0.1"];
    let slow = "$1 > 4 { while (1) {} } { print $1 }";
    let phrases = ["Sizes tried: 1, 2, 3, 4.", "up to size 4, since", "alone, up to size 1000,"];
    let report = stress(&sandbox, NUMBERS, &flags, slow).expect(0, &phrases).stdout;
    assert!(report.contains("time limit exceeded") && !report.contains("--generator"), "{report}");
    sandbox
        .write("crates/app/src/main.rs", source("{ while std::hint::black_box(n) == 1000 {} n }"));
    let crashing = r#"$1 > 1 { print "IndexError" >"/dev/stderr"; exit 1 } { print $1 }"#;
    stress(&sandbox, NUMBERS, &["--max-size", "3"], crashing)
        .expect(2, &["failed on size 2", "stderr:   IndexError"]);
    stress(&sandbox, NUMBERS, &flags, slow).expect(1, &["time limit exceeded", "on size 1000, "]);
}

#[test]
fn repeats_are_neither_run_nor_counted() {
    let sandbox = solving("n");
    sandbox.script("by-size", r#"echo "$2" >>"seeds-$1"; echo "$1""#);
    // Only if spent sizes hand their time on does this end.
    let flags = ["--seconds", "100000", "--max-size", "3", "--seed", "70"];
    stress(&sandbox, "./by-size {size} {seed}", &flags, r#"{ print; print >>"inputs" }"#)
        .expect(0, &["All 3 inputs agree"]);
    assert_eq!(sandbox.read("inputs"), "1\n2\n3\n");
    // However long a round takes, each size has the same seeds in the same order.
    for file in ["seeds-1", "seeds-2", "seeds-3"] {
        assert!(sandbox.read(file).starts_with(&(70..90).join("\n")));
    }
}

#[test]
fn the_time_after_a_failure_goes_to_smaller_sizes() {
    let sandbox = solving("n");
    // Size 4 gives a failing board only once size 5 has.
    let generator = r#"[ "$1" != 5 ] || touch reached
        if [ "$1" = 4 ] && [ -e reached ]; then echo 4 bad
        elif [ "$1" = 5 ]; then echo 5 bad
        else echo "$1" "$2"; fi"#;
    sandbox.script("generate", generator);
    let flags = ["--seconds", "6", "--min-size", "4"];
    let caught =
        stress(&sandbox, "./generate {size} {seed}", &flags, "{ print $1 + ($2 == \"bad\") }")
            .expect(1, &["Found a failure on size 5", "wrong answer on size 4, "]);
    assert_eq!(sandbox.read(saved(&caught)), "4 bad\n");
}

#[test]
fn a_longer_input_is_not_the_smaller_failure() {
    let sandbox = solving("n");
    let generator = r#"if [ "$1" = 5 ]; then touch reached; echo 2
        elif [ -e reached ]; then echo 2 and longer
        else echo 1 "$2"; fi"#;
    sandbox.script("generate", generator);
    let flags = ["--seconds", "3", "--min-size", "4"];
    let caught = stress(&sandbox, "./generate {size} {seed}", &flags, "{ print 1 }")
        .expect(1, &["wrong answer on size 5, "]);
    assert_eq!(sandbox.read(saved(&caught)), "2\n");
}

#[test]
fn alone_a_crate_fails_by_a_crash_or_a_checker_that_needs_no_answer() {
    let sandbox = solving("n");
    let alone = |generator| stress(&sandbox, generator, &[], "");
    alone(NUMBERS).expect(0, &[" inputs pass, from `echo", "No answer was checked"]);
    alone("echo x").expect(1, &["run-time error", "panicked at crates/app/src/main.rs:2"]);

    sandbox.append("crates/app/Cargo.toml", "checker = ['./check']");
    sandbox.script("crates/app/check", r#"cmp "$2" "$3""#);
    alone(NUMBERS).expect(2, &["it needs a brute force"]);
    sandbox.script("crates/app/check", r#"[ "$(cat "$2")" -lt 6 ]"#);
    let caught = alone(NUMBERS).expect(1, &["no sample to try", "wrong answer on size 6, "]);
    assert!(!caught.stdout.contains("expected") && caught.stdout.ends_with(".in\n"));
    sandbox.sample("app", "9", "9");
    alone(NUMBERS).expect(2, &["case.in: the checker", "rejects even the expected answer"]);
    sandbox.script("crates/app/check", r#"cmp "$2" "$3""#);
    alone(NUMBERS).expect(2, &["case.in: the checker", "it needs a brute force"]);
    sandbox.script("crates/app/check", r#"[ ! -s "$3" ] || cmp "$2" "$3""#);
    alone(NUMBERS).expect(2, &["case.in: the checker", "it needs a brute force"]);
}

#[test]
fn each_crate_has_a_brute_force_of_its_own() {
    let sandbox = solving("n");
    let flags = ["--seconds", "0.1", "--generator", NUMBERS];
    let stress = |name, more: &[&str]| sandbox.run(&[&["stress", name], &flags[..], more].concat());
    let files = format!("=== main.rs\n{0}\n=== bin/brute.rs\n{0}", source("n + 1"));
    sandbox.add("other", "", &files);
    sandbox.write("crates/app/src/bin/brute.rs", source("n"));
    stress("other", &[]).expect(0, &["Trusting the brute force crates/other/src/bin/brute.rs"]);
    stress("app", &[]).expect(0, &["inputs agree"]);
    stress("other", &[]).expect(0, &["inputs agree"]);

    sandbox.write("crates/app/examples/old-brute.rs", source("n"));
    stress("app", &[]).expect(2, &["keep one brute force of brute, old-brute"]);
    fs::remove_dir_all(sandbox.path("crates/app/src/bin")).unwrap();
    fs::remove_file(sandbox.path("crates/app/examples/old-brute.rs")).unwrap();
    sandbox.write("crates/app/examples/brute.rs", "fn main() { 1 }");
    stress("app", &[]).expect(2, &["mismatched types", "examples/brute.rs:1"]);
    stress("app", &["--", "awk", "{ print $1 }"]).expect(0, &["Trusting the command"]);
    sandbox.run(&["bundle", "app"]).expect(0, &[]);

    sandbox.write("older.rs", source("n.min(5)"));
    sandbox.write("crates/app/examples/brute.rs", source("n"));
    stress("app", &[]).expect(0, &["inputs agree"]);
    fs::remove_file(sandbox.path("crates/app/examples/brute.rs")).unwrap();
    stress("app", &[]).expect(0, &["alone"]);
    fs::rename(sandbox.path("older.rs"), sandbox.path("crates/app/examples/brute.rs")).unwrap();
    let mut inside = sandbox.command(&[&["stress"], &flags[..]].concat());
    Finished::of(inside.current_dir(sandbox.path("crates/app")))
        .expect(1, &["Trusting the brute force examples/brute.rs", "wrong answer on size 6"]);
}

#[test]
fn a_library_loses_its_debug_asserts_and_an_older_file_that_replaces_one_is_tested() {
    let sandbox = solving("n + kit::MORE");
    let kit = "=== lib.rs\npub const MORE: u16 = { debug_assert!(false); 0 };";
    sandbox.add("kit", "", kit);
    let manifest = sandbox.read("crates/app/Cargo.toml");
    sandbox.write(
        "crates/app/Cargo.toml",
        manifest.replace("[dependencies]", "[dependencies]\nkit.path = '../kit'"),
    );
    sandbox.write("older-main", source("n + kit::MORE + 1"));
    sandbox.write("older-lib", "pub const MORE: u16 = 1;");
    stress(&sandbox, NUMBERS, &[], "{ print $1 }").expect(0, &[]);
    for (older, path, actual) in
        [("older-main", "app/src/main.rs", 2), ("older-lib", "kit/src/lib.rs", 3)]
    {
        fs::rename(sandbox.path(older), sandbox.path("crates").join(path)).unwrap();
        stress(&sandbox, NUMBERS, &[], "{ print $1 }")
            .expect(1, &[&format!("actual:   {actual}\n")]);
    }
}

#[test]
fn workspaces_that_share_a_build_folder_each_test_their_own_crate() {
    let sandboxes = ["n", "n + 1"].map(|answer| (solving(answer), answer));
    let shared = sandboxes[0].0.path("shared");
    for (sandbox, answer) in &sandboxes {
        let reference = format!("{{ n = $1; print {answer} }}");
        let args =
            ["stress", "app", "--seconds", "0.01", "--generator", NUMBERS, "--", "awk", &reference];
        Finished::of(sandbox.command(&args).env("CARGO_BUILD_BUILD_DIR", &shared)).expect(0, &[]);
    }
}

/// What the shell makes of `word` each time that Cargo starts the compiler for a search, a line each.
fn at_each_compilation(sandbox: &Sandbox, word: &str) -> String {
    let log = sandbox.path("log");
    sandbox.script("wrapper", &format!("echo \"{word}\" >>'{}'; exec \"$@\"", log.display()));
    let mut stress =
        sandbox.command(&["stress", "app", "--seconds", "0.01", "--generator", NUMBERS]);
    stress.env("RUSTC_WRAPPER", sandbox.path("wrapper")).env("TMPDIR", sandbox.path("crates"));
    Finished::of(&mut stress).expect(0, &[]);
    sandbox.read("log")
}

#[test]
fn cargo_keeps_the_user_s_temporary_folder() {
    let sandbox = solving("n");
    let log = at_each_compilation(&sandbox, "$TMPDIR");
    let folders = Vec::from_iter(log.lines().dedup());
    assert_eq!(folders, [sandbox.path("crates").to_str().unwrap()]);
}

#[test]
fn a_solution_s_dependencies_are_optimised() {
    let sandbox = Sandbox::with_libraries();
    sandbox.add("app", "fastrand.workspace = true", "=== main.rs\nfn main() {}");
    let log = at_each_compilation(&sandbox, "$*");
    let build = log.lines().find(|line| line.contains("--crate-name fastrand")).unwrap();
    assert!(build.contains("opt-level=2"), "{build}");
}
