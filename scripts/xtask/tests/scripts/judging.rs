//! How the scripts judge an answer. The runner's own tests go through the rules one by one.

use crate::sandbox::{Finished, Sandbox, repository};

pub fn problem(rules: &str, main: &str, expected: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = format!("[package.metadata.judge]\n{rules}");
    sandbox.add("app", &manifest, &format!("=== main.rs\nfn main() {{ {main} }}"));
    sandbox.sample("app", "", expected);
    sandbox
}

#[test]
fn a_tolerance_holds_for_bundle_and_stress_alike() {
    let sandbox = problem(
        "",
        "let size = std::io::stdin().lines().next().unwrap().unwrap();
                               println!(\"{size}.5\")",
        "",
    );
    sandbox.sample("app", "1", "1.500000000000\n");
    let stress = ["stress", "app", "--seconds", "0.1", "--generator", "echo {size}"];
    let stress = [&stress[..], &["--", "sed", "s/$/.50/"]].concat();
    sandbox.run(&["bundle"]).expect(1, &["`tolerance`"]);
    sandbox.run(&stress).expect(2, &["`tolerance`"]);
    sandbox.append("crates/app/Cargo.toml", "tolerance = 1e-6");
    sandbox.run(&["bundle"]).expect(0, &["1 passed"]);
    sandbox.run(&stress).expect(0, &["inputs agree"]);
}

#[test]
fn a_wrong_answer_names_the_checker_and_the_reference_has_one() {
    let sandbox = problem("", "println!(\"2 1\")", "1 2\n");
    sandbox.sample("app", "3 3\n1 2 5\n", "1 2\n");
    sandbox.run(&["bundle"]).expect(1, &["If several answers are right, set `checker`"]);
    let reference = std::fs::read_to_string(repository().join("scripts/REFERENCE.md")).unwrap();
    let checker = reference.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    sandbox.append("crates/app/Cargo.toml", "checker = ['python3', 'check.py']");
    sandbox.run(&["bundle"]).expect(2, &["rejects even the expected answer"]);
    sandbox.write("crates/app/check.py", checker);
    sandbox.run(&["bundle"]).expect(0, &["1 passed"]);
    sandbox.replace("crates/app/src/main.rs", "2 1", "3 1");
    sandbox.run(&["bundle"]).expect(1, &["checker:  5 + 1 is not 3"]);
}

#[test]
fn other_line_breaks_pass_with_a_warning_unless_the_judge_compares_lines() {
    let sandbox = problem("", "println!(\"1\\n2\")", "1 2\n").with_all_judges();
    sandbox.set_homepage("app", "https://atcoder.jp/contests/abc001/tasks/abc001_1");
    let phrases =
        ["case.in: the line breaks", "1 passed  AtCoder, Codeforces only (has other line"];
    sandbox.run(&["bundle"]).expect(0, &phrases);
    sandbox.replace("crates/app/Cargo.toml", "atcoder.jp", "www.luogu.com.cn");
    sandbox.run(&["bundle"]).expect(1, &["Luogu compares line by line", "case.in"]);
    sandbox.append("crates/app/Cargo.toml", "tolerance = 1e-6");
    sandbox.run(&["bundle"]).expect(0, &[", Luogu\n"]);
}

#[test]
fn much_on_standard_error_passes_with_a_warning() {
    problem("", "eprint!(\"{}\", \".\".repeat(1 << 20))", "")
        .run(&["bundle"])
        .expect(0, &["a run wrote 1024 KiB to standard error"]);
}

#[test]
fn an_interactive_solution_that_would_wait_for_ever_is_refused() {
    let sandbox = Sandbox::with_libraries();
    let manifest = "gridkit.workspace = true
        proconio = { workspace = true, features = ['derive'] }
        [package.metadata.judge]
        interactive = true";
    for (flags, main, status, phrase) in [
        (&[][..], "#[proconio::fastout] fn main() {}", 1, "#[fastout] holds"),
        (&["--atcoder"], "use proconio::fastout as f; #[f] fn main() {}", 1, "#[fastout] holds"),
        (&["--atcoder"], "fn main() { proconio::read_value!(u8); }", 1, "`read_value!`"),
        (&["--no-samples"], "#[proconio::fastout] fn main() {}", 0, "would wait for ever"),
        (&["--atcoder"], "use proconio::*; fn main() { input! {} read_value!(u8); }", 0, "AtCoder"),
        (&[], "fn main() { gridkit::run(|_| Ok(()), |()| 1); }", 1, "`gridkit::run`"),
        (&[], "use proconio::fastout; fn main() { gridkit::at(0, 0); }", 0, "(interactive)"),
    ] {
        sandbox.add("app", manifest, &format!("=== main.rs\n{main}"));
        sandbox.run(&[&["bundle"], flags].concat()).expect(status, &[phrase]);
    }
}

#[test]
fn samples_can_be_skipped_but_not_the_compiler() {
    let sandbox = problem("", "panic!()", "");
    sandbox.run(&["bundle", "--no-samples"]).expect(0, &["skipped  AtCoder"]);
    sandbox.add("app", "", "=== main.rs\nfn main() { 1 }");
    sandbox.run(&["bundle", "--no-samples"]).expect(1, &["does not compile"]);
}

#[test]
fn an_overflow_gives_the_stack_that_the_system_allowed() {
    let main = "println!(\"{}\", std::hint::black_box([0u8; 100_000_000])[0])";
    let sandbox = problem("", main, "0\n");
    let mut as_macos = std::process::Command::new("bash");
    as_macos.args(["-c", "ulimit -s 65520; exec \"$0\" bundle", env!("CARGO_BIN_EXE_xtask")]);
    Finished::of(as_macos.env("XTASK_ROOT", sandbox.path("")))
        .expect(1, &["a stack of 64 MiB", "--no-samples"]);
}

#[test]
fn the_inlined_proconio_answers_while_its_input_is_open() {
    let sandbox = Sandbox::with_libraries();
    let main = "=== main.rs\nfn main() { println!(\"{}\", proconio::read_value!(u8) + 1) }";
    sandbox.add("app", "proconio.workspace = true", main);
    sandbox.run(&["bundle", "--no-samples"]).expect(0, &[]);
    // Holding the pipe for writing too keeps it from ever ending.
    let script = "rustc -O target/submissions/app/main.rs && mkfifo pipe && exec 3<>pipe &&
                  echo 1 >&3 && exec ./main <&3";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).current_dir(sandbox.path(""));
    let run =
        gridkit_runner::run(&mut shell, None, Some(gridkit_runner::Limits::GENEROUS)).unwrap();
    assert_eq!(
        (run.verdict.is_accepted(), run.stdout_text().as_str()),
        (true, "2\n"),
        "{}",
        run.stderr
    );
}
