use crate::sandbox::{Outcome, Sandbox};
use std::process::Command;

#[test]
fn a_new_problem_runs_passes_its_tests_and_bundles() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "abc088-d"]).expect(0, &["cargo test -p abc088-d"]);
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/new"));
        Outcome::of(cargo.args(args).current_dir(sandbox.path("")))
    };
    cargo(&["test", "--locked", "-p", "abc088-d"]).expect(0, &["test samples ... ok"]);
    let run = |arg| cargo(&["run", "-q", "-p", "abc088-d", "--", arg]);
    assert_eq!(run("judge-samples/abc088-d/sample-1.in").expect(0, &[]).stdout, "5\n");
    run("--explain").expect(2, &["abc088-d has no explanation"]);
    sandbox.run(&["bundle"]).expect(0, &["1 passed  AtCoder, Codeforces, Hydro, Luogu"]);
}

#[test]
fn a_refused_name_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("judge-samples/mine/a.in", "");
    sandbox.run(&["new", "my-maze"]).expect(0, &[]);
    let files = || {
        Outcome::of(Command::new("find").arg(sandbox.path(""))).stdout + &sandbox.read("Cargo.lock")
    };
    let before = files();
    for (name, cause) in [
        ("my-maze", "exists"),
        ("gridkit", "exists"),
        ("mine", "exists"),
        ("My_Maze", "clashes"),
        ("proconio", "clashes"),
        ("either", "clashes"),
        ("fn", "reserved"),
        ("std", "reserved"),
        ("com1", "reserved"),
        ("LPT9", "reserved"),
        ("1st", "no crate name"),
        ("a/../b", "no crate name"),
        ("a\"b", "no crate name"),
        ("", "no crate name"),
    ] {
        sandbox.run(&["new", name]).expect(2, &[cause]);
    }
    assert_eq!(files(), before);
}
