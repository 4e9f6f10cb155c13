//! Rules, samples and verdicts, with shell commands as the programs.

#![cfg(unix)]

use gridkit_runner::{Rules, Scratch, Summary, run, saved};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

/// Judges `cat` on one sample, in a crate whose manifest ends with `metadata`.
fn judge(metadata: &str, actual: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> String {
    judge_files("cat", metadata, &[("a.in", actual.as_ref()), ("a.out", expected.as_ref())])
}

/// The files count from the samples' folder, and the first is the newest.
fn judge_files(program: &str, metadata: &str, files: &[(&str, &[u8])]) -> String {
    let home = Scratch::new().unwrap();
    let samples = home.path().join("judge-samples/a");
    for (age, (name, bytes)) in (0..).zip(files) {
        fs::create_dir_all(samples.join(name).parent().unwrap()).unwrap();
        fs::write(samples.join(name), bytes).unwrap();
        let date = SystemTime::now() - Duration::from_secs(age);
        fs::File::open(samples.join(name)).unwrap().set_modified(date).unwrap();
    }
    let even = r#"cmp -s "$1" judge-samples/a/a.in && cmp -s "$3" judge-samples/a/a.out &&
        grep -q '[02468]$' "$2" || { echo odd; exit 1; }"#;
    fs::write(home.path().join("even.sh"), even).unwrap();
    fs::write(home.path().join("Cargo.toml"), format!("[package]\n{metadata}")).unwrap();
    let summary = Rules::of(&home.path().join("Cargo.toml")).and_then(|rules| {
        let solve = |input: &Path| run(&mut Command::new(program), Some(input), Some(rules.limits));
        Summary::of(&samples, &saved::newest(&saved::folder(home.path(), "a"))?, &rules, &solve)
    });
    match summary {
        Ok(summary) => match summary.failure() {
            None => format!("passed {} {:?}", summary.samples_passed, summary.warnings),
            Some(failure) => format!("failed {failure}"),
        },
        Err(error) => format!("error {error:#}"),
    }
}

#[track_caller]
fn assert_says(outcome: String, start: &str, phrase: &str) {
    assert!(outcome.starts_with(start) && outcome.contains(phrase), "{outcome}");
}

#[test]
fn a_tolerance_is_suggested_and_then_applied() {
    assert_says(judge("", "1.5", "1.500000000000"), "failed", "`tolerance`");
    assert!(!judge("", "1.5", "2.5").contains("tolerance"));
    let rules = "metadata.judge.tolerance = 1e-6";
    assert_eq!(judge(rules, "1.5", "1.500000000000"), "passed 1 []");
    assert_says(judge(rules, "1.6", "1.5"), "failed", "wrong answer");
    let too_far = judge(rules, "1.0009", "1.0000");
    assert!(too_far.ends_with("The error is 9.0e-4, over the tolerance of 1e-6."), "{too_far}");
}

#[test]
fn ignoring_case_is_suggested_and_then_applied() {
    assert_says(judge("", "Yes 1", "YES 1"), "failed", "set `ignore_case = true`");
    assert!(!judge("", "Yes 2", "YES 1").contains("ignore_case"));
    let rules = "metadata.judge.ignore_case = true";
    assert_eq!(judge(rules, "Yes 1", "YES 1"), "passed 1 []");
    assert_says(judge(rules, "No", "YES"), "failed", "wrong answer");
}

#[test]
fn the_newest_ten_saved_failures_run_with_or_without_an_answer() {
    let with_saved = |metadata: &str, files: &[(String, &str)]| {
        let path = |name| format!("../../target/stress/a/{name}");
        let files = Vec::from_iter(files.iter().map(|(name, text)| (path(name), text.as_bytes())));
        judge_files("sh", metadata, &Vec::from_iter(files.iter().map(|it| (&*it.0, it.1))))
    };
    let wrong = [("x.in".into(), "echo 1"), ("x.out".into(), "2")];
    assert_says(with_saved("", &wrong), "failed", "x.in: wrong answer\ninput:    echo 1\n");
    assert_says(with_saved("", &wrong), "failed", "delete the file");
    assert_eq!(with_saved("", &wrong[..1]), "passed 0 []");
    assert_eq!(with_saved("", &wrong[1..]), "passed 0 []");

    let mut files = Vec::from_iter((0..10).map(|number| (format!("{number}.in"), "true")));
    files.push(("oldest.in".into(), "false"));
    assert_eq!(with_saved("", &files), "passed 0 []");
    assert_says(with_saved("", &files[1..]), "failed", "oldest.in: run-time error");

    let by_input = "metadata.judge.checker = ['sh', '-c', 'grep -q 2 $1']";
    assert_says(with_saved(by_input, &wrong[..1]), "failed", "wrong answer");
    let by_answer = "metadata.judge.checker = ['sh', '-c', 'cmp $1 $2']";
    assert_eq!(with_saved(by_answer, &wrong[..1]), "passed 0 []");
    let crashes = "metadata.judge.checker = ['sh', '-c', 'cmp $1 $2 || kill -9 $$']";
    assert_eq!(with_saved(crashes, &wrong[..1]), "passed 0 []");
}

#[test]
fn other_line_breaks_pass_with_a_warning() {
    assert_says(judge("", "1\n2\n", "1 2\n"), "passed 1", "a.in: the line breaks");
}

#[test]
fn other_spaces_pass_with_a_warning() {
    for actual in ["0\n1  2\n", "0\n1\t2\n"] {
        let warning =
            "the spaces are not the expected ones, which some judges reject (from line 2)";
        assert_says(judge("", actual, "0\n1 2\n"), "passed 1", warning);
    }
    assert_eq!(judge("", "1 2 \n", "1 2\r\n"), "passed 1 []");
}

#[test]
fn a_long_answer_is_shown_around_its_first_wrong_line() {
    let expected = String::from_iter((1..=1000).map(|line| format!("{line} ok\n")));
    let shown = r#"
expected:   699 | 699 ok
            700 | 700 ok
          > 701 | 701 ok
            702 | 702 ok
            703 | 703 ok
actual:     699 | 699 ok
            700 | 700 ok
          > 701 | 701 no
                      ^ column 5
            702 | 702 ok
            703 | 703 ok
The first difference is at line 701, word 2: expected "ok", found "no"."#;
    assert_says(judge("", expected.replace("701 ok", "701 no"), &expected), "failed", shown);

    let cut = expected.replace("1000 ok\n", "");
    let early = r#"line 1000, word 1: expected "1000", found the end of the output"#;
    assert_says(judge("", &cut, &expected), "failed", early);
    let late = r#"line 1000, word 1: expected the end of the output, found "1000""#;
    assert_says(judge("", &expected, &cut), "failed", late);
}

#[test]
fn a_wrong_cell_is_marked_in_one_window_for_all_rows() {
    let floor = ".".repeat(120) + "\n";
    let actual = floor.repeat(40);
    let mut expected = actual.clone().into_bytes();
    expected[38 * floor.len() + 100] = b'#';
    let shown = "
expected:   37 | …..................................................
            38 | …..................................................
          > 39 | …..............................#...................
            40 | …..................................................
actual:     37 | …..................................................
            38 | …..................................................
          > 39 | …..................................................
                                                ^ column 101
            40 | …..................................................
The first difference is at line 39, word 1";
    assert_says(judge("", actual, expected), "failed", shown);

    let small =
        "expected: ─┐.\n          .└─\nactual:   ─┐.\n          .┘─\n           ^ column 2\n";
    assert_says(judge("", "─┐.\n.┘─\n", "─┐.\n.└─\n"), "failed", small);
    assert_says(judge("", "..\n", "..#\n"), "failed", "actual:   ..\n            ^ column 3\n");
}

#[test]
fn a_tolerance_of_1_or_more_passes_with_a_warning() {
    let outcome = |tolerance| judge(&format!("metadata.judge.tolerance = {tolerance}"), "1", "1");
    assert_says(outcome("1e6"), "passed 1", "a tolerance of 1000000 lets nearly any number pass");
    assert_says(outcome("1"), "passed 1", "a tolerance of 1 ");
    assert_eq!(outcome("0.5"), "passed 1 []");
}

#[test]
fn a_long_line_or_word_is_shown_around_the_difference() {
    let line = String::from_iter((1..=9000).map(|word| format!("{word} ")));
    let outcome = judge("", line.replace(" 5000 ", " -1 "), &line);
    assert!(outcome.len() < 500 && outcome.contains(" 4999 -1 5001 "), "{outcome}");
    assert_says(outcome, "failed", r#"line 1, word 5000: expected "5000", found "-1""#);

    let word = |middle| format!("{0}{middle}{0}", "é".repeat(500));
    let outcome = judge("", word("a"), word("b"));
    assert!(outcome.contains("ééaéé") && !outcome.contains('\\'), "{outcome}");
    assert_says(outcome, "failed", "line 1, word 1, byte 1001");
}

#[test]
fn what_cannot_be_seen_is_spelled_out() {
    assert_says(judge("", "5", "5\u{200b}"), "failed", "expected: 5\\u{200b}\nactual:   5\n");
    assert_says(judge("", "\x1b[1m5", "5"), "failed", r"actual:   \u{1b}[1m5");
    assert_says(judge("", b"\xff", b"\xfe"), "failed", r#"expected "\xfe", found "\xff""#);
    assert_eq!(judge("", b"\xff", b"\xff\r\n"), "passed 1 []");
}

#[test]
fn every_failing_sample_is_named_and_the_first_three_by_number_are_shown() {
    let names = [1, 2, 3, 10, 11, 12].map(|it| [format!("s{it}.in"), format!("s{it}.out")]);
    let files = names.iter().flat_map(|[input, output]| [(&**input, &b"1"[..]), (&**output, b"2")]);
    let report = judge_files("cat", "", &Vec::from_iter(files));
    let (shown, named) = report.split_once("/s10.in: wrong answer\n").unwrap();
    assert!(["/s1.in", "/s2.in", "/s3.in"].iter().all(|name| shown.contains(name)), "{report}");
    assert!(named.contains("/s12.in: wrong answer") && !named.contains("expected"), "{report}");
}

#[test]
fn each_file_is_run_or_named() {
    let names =
        "a.b.in a.b.out B.IN B.OUT 3.in.txt 3.out.txt test/2.in test/2.out notes.md .DS_Store";
    let files = Vec::from_iter(names.split(' ').map(|name| (name, &b"1"[..])));
    let outcome = judge_files("cat", "", &files);
    assert_eq!(outcome.matches("not run").count(), 1, "{outcome}");
    assert_says(outcome, "passed 4", "notes.md: not run");
    assert_says(judge_files("cat", "", &files[..1]), "failed", "a.b.out: missing");
    assert_says(judge_files("cat", "", &files[3..4]), "failed", "B.in: missing");
}

#[test]
fn both_files_are_decoded() {
    let forms =
        [&b"\xef\xbb\xbf1 2\r\n"[..], b"\xff\xfe1\0 \x002\0", b"\xfe\xff\x001\0 \x002", b"1 2\x1a"];
    for saved in forms {
        assert_eq!(judge("", saved, "1 2"), "passed 1 []");
        assert_eq!(judge("", "1 2", saved), "passed 1 []");
    }
}

#[test]
fn a_failure_on_a_sample_with_crlf_names_the_line_ends() {
    assert_says(judge("", "1\r\n", "2"), "failed", "CRLF");
    assert!(!judge("", "1\n", "2\r\n").contains("CRLF"));
}

#[test]
fn a_program_s_own_end_and_words_are_reported() {
    for (script, start, phrase) in [
        ("echo 1; echo debug >&2; echo warning: odd >&2", "passed 1", "the program warns: odd\""),
        ("echo 1; exit 1", "failed", "run-time error"),
        ("echo 1; echo panicked at a.rs:1:2: >&2", "failed", "(a thread panicked)"),
        ("yes", "failed", "output limit exceeded"),
        ("(seq 999; echo the cause) >&2; exit 1", "failed", "999\n          the cause"),
        ("(seq 999; echo panicked at it; seq 999) >&2; exit 1", "failed", "…panicked at it"),
    ] {
        let files = [("a.in", script.as_bytes()), ("a.out", b"1")];
        let outcome = judge_files("sh", "metadata.judge.time_limit = 60", &files);
        assert!(!outcome.contains(" 500\n"), "{outcome}");
        assert_says(outcome, start, phrase);
    }
}

#[test]
fn a_checker_gets_the_three_files_in_the_crate_s_folder() {
    let rules = r#"metadata.judge.checker = ["sh", "even.sh"]"#;
    assert_eq!(judge(rules, "4\n", "2\n"), "passed 1 []");
    assert_says(judge(rules, "3\n", "2\n"), "failed", "actual:   3\nchecker:  odd");
}

#[test]
fn broken_rules_and_broken_checkers_give_no_verdict() {
    for (metadata, cause) in [
        ("judge.tolerence = 1e-6", "unknown field `tolerence`"),
        ("judges.tolerance = 1e-6", "found `judges`"),
        ("tolerance = 1e-6", "expected [package.metadata.judge]"),
        ("judge = 3", "expected a table"),
        ("judge.tolerance = '1e-6'", "invalid type: string"),
        ("judge.tolerance = -1", "a number from 0 up"),
        ("judge.tolerance = nan", "a number from 0 up"),
        ("judge.time_limit = '2s'", "time_limit = '2s'"),
        ("judge.time_limit = 0", "time_limit must be"),
        ("judge.time_limit = 2000", "time_limit must be"),
        ("judge.memory_limit = -1", "memory_limit must be a number of MiB"),
        ("judge.memory_limit = inf", "memory_limit must be"),
        ("time_limit = 3", "expected [package.metadata.judge]"),
        ("judge.trusted = 'yes'", "expected a boolean"),
        ("judge.checker = 'sh even.sh'", "expected a sequence"),
        ("judge.checker = []", "a list of words"),
        ("judge = { tolerance = 1, checker = ['true'] }", "not both"),
        ("judge = { ignore_case = true, checker = ['true'] }", "not both"),
        ("judge.checker = ['./missing']", "the checker cannot start"),
        ("judge.checker = ['sh', 'missing.sh']", "rejects even the expected answer"),
        ("judge.checker = ['sh', '-c', 'kill -9 $$']", "gave no verdict: run-time error"),
        ("judge.checker = ['sh', '-c', 'sleep 600']", "gave no verdict: time limit"),
    ] {
        assert_says(judge(&format!("metadata.{metadata}"), "2", "2"), "error", cause);
    }
    let as_testlib = r#"metadata.judge.checker = ['sh', '-c', 'cmp "$1" "$2" || exit 3']"#;
    assert_says(judge(as_testlib, "1", "2"), "error", "gave no verdict: status 3");
}
