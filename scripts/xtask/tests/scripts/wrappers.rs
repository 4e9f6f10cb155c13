//! The shell scripts in front of the program, with a stand-in for Cargo.

use crate::sandbox::{Finished, Sandbox};
use std::os::unix::fs::symlink;
use std::process::Command;

fn sandbox(cargo: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bundle.sh");
    sandbox.copy("scripts/xtask/run.sh");
    sandbox.script("bin/cargo", cargo);
    symlink("../scripts/bundle.sh", sandbox.path("bin/link")).unwrap();
    sandbox
}

fn run(sandbox: &Sandbox, args: &[&str]) -> Finished {
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let mut script = Command::new(sandbox.path("bin/link"));
    Finished::of(script.args(args).env("PATH", path).current_dir(sandbox.path("")))
}

#[test]
fn a_symlink_runs_the_program_that_cargo_names() {
    let sandbox =
        sandbox(r#"echo "{\"executable\":null}"; echo "{\"executable\":\"$PWD/built\"}""#);
    sandbox.script("built", r#"echo "$* in $XTASK_ROOT""#);
    run(&sandbox, &["fu"]).expect(0, &["bundle fu in ", "my contest"]);
}

#[test]
fn a_failed_build_costs_only_the_files_that_were_asked_for() {
    let built = format!(r#"echo '{{"executable":{:?}}}'"#, env!("CARGO_BIN_EXE_xtask"));
    let sandbox = sandbox(&built);
    run(&sandbox, &["--help"]).expect(0, &[]);
    sandbox.script("bin/cargo", "echo the cause >&2; exit 101");
    let files = ["a", "b"].map(|name| format!("target/submissions/{name}/main.rs"));
    files.iter().for_each(|file| sandbox.write(file, "stale"));
    let left = |args: &[&str]| {
        run(&sandbox, args).expect(2, &["the cause"]);
        files.each_ref().map(|file| sandbox.path(file).exists())
    };
    assert_eq!(left(&["--help"]), [true, true]);
    assert_eq!(left(&["--stdout", "a"]), [false, true]);
    assert_eq!(left(&[]), [false, false]);

    files.iter().for_each(|file| sandbox.write(file, "stale"));
    sandbox.write("crates/b/Cargo.toml", "");
    assert_eq!(left(&["--rustc", "a", "crates/b/"]), [true, false]);
    assert_eq!(left(&["--rustc", "/opt/rustc"]), [false, false]);
}

#[test]
fn the_notice_comes_exactly_when_cargo_builds() {
    for (progress, notices) in [("   Compiling a\\n   Compiling b\\n", 1), ("", 0)] {
        let program = r#"echo "{\"executable\":\"true\"}""#;
        let sandbox = sandbox(&format!("printf '{progress}    Finished dev\\n' >&2; {program}"));
        let stderr = run(&sandbox, &[]).expect(0, &[]).stderr;
        assert_eq!([stderr.matches("Building").count(), stderr.lines().count()], [notices; 2]);
    }
}
