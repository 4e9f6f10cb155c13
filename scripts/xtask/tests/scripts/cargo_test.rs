//! `cargo test` on a crate from `new.sh`.

use crate::sandbox::{Finished, Sandbox};
use std::fs;
use std::process::Command;

const MAIN: &str = "crates/app/src/main.rs";

fn new_crate() -> Sandbox {
    let sandbox = Sandbox::with_builds();
    // With every member, the libraries get the features that they were built with for these tests.
    sandbox.copy("scripts/xtask");
    sandbox.replace("Cargo.toml", "\"scripts/runner\"]", "\"scripts/runner\", \"scripts/xtask\"]");
    sandbox.run(&["new", "app"]).expect(0, &[]);
    sandbox
}

fn solving(body: &str) -> Sandbox {
    let sandbox = new_crate();
    sandbox.sample("app", "1 1\no\n", "1\n");
    sandbox.write(MAIN, format!("fn main() {{ {body} }}"));
    sandbox
}

fn test(sandbox: &Sandbox) -> Finished {
    sandbox.cargo(&["test", "--locked", "--workspace", "--test", "samples"])
}

#[test]
fn the_template_passes_once_it_has_a_sample_or_is_interactive() {
    let sandbox = new_crate();
    test(&sandbox).expect(101, &["no sample was run", "`interactive = true`"]);
    sandbox.sample("app", "1 2\n.#\n", ".#\n");
    sandbox.replace(MAIN, "fn main", "#[proconio::fastout]\nfn main");
    test(&sandbox).expect(0, &["test samples ... ok"]);
    sandbox.sample("app", "? 1", "! 2");
    sandbox.replace("crates/app/Cargo.toml", "# interactive", "interactive");
    test(&sandbox).expect(0, &["interactive, so the solution was not run"]);
}

#[test]
fn the_limits_hold() {
    let sandbox = solving("std::hint::black_box(vec![1u8; 150 << 20]); loop {}");
    sandbox.replace("crates/app/Cargo.toml", "= 1024", "= 100");
    test(&sandbox).expect(101, &[" MiB of 100 MiB"]);
    sandbox.replace("crates/app/Cargo.toml", "= 2\nmemory_limit = 100", "= 0.2");
    test(&sandbox).expect(101, &["time limit exceeded", "bundle.sh decides"]);
}

#[test]
fn a_saved_failure_runs_only_if_it_has_an_answer() {
    let sandbox = solving("proconio::input! { n: u8 } print!(\"{n}\")");
    sandbox.write("target/stress/app/saved.in", "300");
    test(&sandbox).expect(0, &[]);
    sandbox.write("target/stress/app/saved.out", "300");
    test(&sandbox).expect(101, &["saved.in: run-time error"]);
}

#[test]
fn a_copy_of_the_workspace_tests_its_own_crate() {
    let sandbox = solving("print!(\"1\")");
    test(&sandbox).expect(0, &[]);
    let copy = Sandbox::new();
    Finished::of(Command::new("cp").arg("-a").arg(sandbox.path(".")).arg(copy.path("")));
    fs::remove_dir_all(sandbox.path("")).unwrap();
    test(&copy).expect(0, &[]);
    copy.replace(MAIN, "1", "3");
    test(&copy).expect(101, &["actual:   3"]);
}

#[test]
fn an_older_file_that_is_moved_into_place_matters_only_if_it_is_compiled() {
    let sandbox = solving("print!(include_str!(\"../my answer.txt\"))");
    let [notes, answer] = ["crates/app/notes.txt", "crates/app/my answer.txt"];
    for (path, text) in [("old notes", "old"), ("old answer", "2\n"), (notes, ""), (answer, "1")] {
        sandbox.write(path, text);
    }
    test(&sandbox).expect(0, &[]);

    let date = |path| sandbox.path(path).metadata().unwrap().modified().unwrap();
    let old_date = date("old notes");
    fs::rename(sandbox.path("old notes"), sandbox.path(notes)).unwrap();
    test(&sandbox).expect(0, &[]);
    assert_eq!(date(notes), old_date);

    fs::rename(sandbox.path("old answer"), sandbox.path(answer)).unwrap();
    test(&sandbox).expect(101, &["my answer.txt was replaced with an older file"]);
    test(&sandbox).expect(101, &["actual:   2"]);
}

#[test]
fn an_older_file_of_a_library_gives_no_pass() {
    let sandbox = solving("print!(\"{}\", older_kit::ANSWER)");
    sandbox.write("old lib", "pub const ANSWER: u8 = 2;");
    sandbox.add("older-kit", "", "=== lib.rs\npub const ANSWER: u8 = 1;");
    sandbox.cargo(&["add", "--offline", "-p", "app", "older-kit"]).expect(0, &[]);
    test(&sandbox).expect(0, &[]);
    fs::rename(sandbox.path("old lib"), sandbox.path("crates/older-kit/src/lib.rs")).unwrap();
    test(&sandbox).expect(101, &["lib.rs was replaced with an older file"]);
    test(&sandbox).expect(101, &["actual:   2"]);
}

#[test]
fn a_solution_reads_as_it_will_at_the_judge() {
    let main = "#[derive(Clone, Copy, PartialEq)] struct Mark;
        impl gridkit::Cell for Mark { const SYMBOLS: &[(u8, Mark)] = &[(b'O', Mark)]; }
        gridkit::run(|source| { proconio::input! { from source, grid: gridkit::Rectangle<Mark> } grid },
                     |grid| grid.height());";
    let sandbox = solving(main);
    test(&sandbox).expect(101, &["found 'o'"]);
    sandbox.lighten("app");
    sandbox
        .run(&["stress", "app", "--generator", "echo 1 1 o", "--", "echo", "1"])
        .expect(1, &["found 'o'"]);
}
