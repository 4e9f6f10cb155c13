//! The command: its files, its table and its refusals.

use crate::sandbox::{Finished, Sandbox};
use std::process::Command;

pub const HELLO: &str = "=== main.rs\nfn main() { println!(\"hello\") }";
const FILE: &str = "target/submissions/app/main.rs";

#[test]
fn the_three_problems_make_clean_files_that_import_nothing() {
    let sandbox = Sandbox::with_builds().with_all_judges();
    let problems = ["arc040d", "blockade", "fu"];
    sandbox.copy("judge-samples");
    problems.iter().for_each(|problem| sandbox.copy(&format!("crates/{problem}")));
    let table =
        Finished::of(sandbox.command(&["bundle"]).env_remove("RUSTC")).expect(0, &[]).stdout;
    // No size is pinned, but none of the three may lose a judge.
    let every_judge = " passed  AtCoder, Codeforces, Hydro (needs Rust 1.70), Luogu";
    assert_eq!(table.matches(every_judge).count(), 3, "{table}");
    assert!([400, 1000, 100].iter().all(|size| table.contains(&format!(" MiB at size {size} "))));
    for problem in problems {
        let file = sandbox.read(&format!("target/submissions/{problem}/main.rs"));
        assert!(file.starts_with(&format!("// {problem}: https://atcoder.jp/contests/")));
        let (solution, libraries) = file.split_once("\nmod libs {").unwrap();
        assert!(solution.contains("\n//! ") && solution.contains("\nfn main()"));
        assert!(
            libraries.contains("// proconio 0.5.0, by statiolake")
                && libraries.contains("MIT OR Apache-2.0")
        );
        let (_, proconio) = libraries.split_once("// proconio ").unwrap();
        assert!(proconio.len() <= 5 * 1024, "{proconio}");
        assert!(proconio.contains("Unused parts") && proconio.contains("// Copyright"));
        assert!(proconio.contains("\n// https://github.com/statiolake/proconio-rs\n"));
        assert!(!libraries.contains("///") && !libraries.contains("//!"));
        let is_comment = |line: &&str| line.trim_start().starts_with("//");
        let code = String::from_iter(file.lines().filter(|line| !is_comment(line)));
        assert!(!file.contains("my contest") && !file.contains(".cargo"));
        for unwanted in
            ["feature", "cfg(test)", "unsafe", "local::", "clippy", "Search", "Sums", "fn chars"]
        {
            assert!(!code.contains(unwanted), "{problem} holds {unwanted}");
        }
    }

    let elsewhere = Sandbox::with_libraries();
    elsewhere.copy("crates/fu");
    let printed = elsewhere.run(&["bundle", "--no-samples", "--stdout", "fu"]).expect(0, &[]);
    assert_eq!(printed.stdout, sandbox.read("target/submissions/fu/main.rs"));
}

#[test]
fn a_wrong_call_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    sandbox
        .run(&["bundle"])
        .expect(0, &["app ", " none ", "`interactive", "pairs in judge-samples/app"]);
    sandbox
        .run(&["bundle", "app", "gridkit"])
        .expect(2, &[r#"no problem "gridkit"; the problems are app"#]);
    sandbox.run(&["bundle", "--stdout"]).expect(2, &["exactly one problem"]);
    sandbox.run(&["bundle", "--help"]).expect(0, &["Usage: scripts/bundle.sh", "RUSTC"]);
    assert!(sandbox.path(FILE).exists());
}

#[test]
fn a_failed_check_gives_its_cause_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.sample("app", "", "hello");
    sandbox.write("input.txt", "hello");
    for (main, cause) in [
        ("fn main() { let _: u8 = \"\"; }", "mismatched types\n --> crates/app/src/main.rs:1:"),
        (
            "use ac_library::Dsu; extern crate maplit; fn main() { num_integer::gcd(1, 2); }",
            "Cargo.toml.in lists. For this one, run:\n\n    \
             cargo add -p app ac-library-rs@=0.2.0 maplit@=1.0.2 num-integer@=0.1.46\n",
        ),
        (
            "mod rand { pub fn next() {} } mod a { use crate::b::*; fn f() { rand::next() } }
             mod b { pub(crate) use crate::rand; } fn main() { rand::nxt() }",
            "cannot find function `nxt`",
        ),
        ("use proconio_derive::fastout; fn main() {}", "write `use proconio::fastout;`"),
        ("fn main() {", "unclosed delimiter"),
        (
            "fn main() { println!(\"bye\") }",
            "case.in: wrong answer\nexpected: hello\nactual:   bye",
        ),
        ("fn main() { eprintln!(\"{:x>999}\", 'x'); panic!() }", "at target/rejected/app.rs:4:"),
        (
            "fn main() { print!(\"{}\", std::fs::read_to_string(\"input.txt\").unwrap()) }",
            "NotFound",
        ),
        ("fn main() { loop { std::thread::park() } }", "time limit exceeded (still waiting"),
        ("fn main() { println!(env!(\"CARGO_PKG_NAME\")) }", "not defined at compile time"),
        ("fn main() {\n let = 1; }", "crates/app/src/main.rs:2:"),
        (
            "#[cfg(windows)] cfg_select! { feature = \"a\" => {} } fn main() {}",
            "`cfg_select!` on a feature",
        ),
        ("#[cfg(windows)] mod gone; fn main() {}", "module `gone` needs exactly one of"),
        ("#[cfg(windows)] #[path = \"main.rs\"] mod me; fn main() {}", "a module of itself"),
        ("#[cfg(windows)] include!(\"a.rs\"); fn main() {}", "`include!` cannot be inlined"),
    ] {
        sandbox.write(FILE, "stale");
        sandbox.add("app", "", &format!("=== main.rs\n{main}"));
        assert_eq!(sandbox.run(&["bundle", "--stdout", "app"]).expect(1, &[cause]).stdout, "");
        assert!(!sandbox.path(FILE).exists());
    }
    sandbox.write(FILE, "stale");
    sandbox.write("crates/app/Cargo.toml", "broken");
    sandbox.run(&["bundle"]).expect(2, &["Cargo.toml"]);
    assert!(!sandbox.path(FILE).exists());
}

#[test]
fn rustc_picks_the_compiler_which_takes_only_stable_rust() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    Finished::of(sandbox.command(&["bundle"]).env("RUSTC", "no-such-rustc"))
        .expect(2, &["cannot run no-such-rustc"]);
    sandbox.add("app", "", "=== main.rs\n#![feature(never_type)] fn main() {}");
    Finished::of(sandbox.command(&["bundle"]).env("RUSTC_BOOTSTRAP", "1")).expect(1, &["E0554"]);
}

#[test]
fn a_broken_workspace_costs_only_the_files_that_were_asked_for() {
    let sandbox = Sandbox::new();
    let other = "target/submissions/other/main.rs";
    sandbox.add("app", "", HELLO);
    std::fs::create_dir(sandbox.path("crates/notes")).unwrap();
    sandbox.write(FILE, "stale");
    sandbox.write(other, "stale");
    sandbox.run(&["bundle", "--help"]).expect(0, &[]);
    assert!(sandbox.path(FILE).exists());
    sandbox.run(&["bundle", "app"]).expect(2, &["crates/notes"]);
    assert!(!sandbox.path(FILE).exists() && sandbox.path(other).exists());
}

#[test]
fn what_is_checked_is_what_was_just_built() {
    let sandbox = Sandbox::with_import("fastrand");
    let host = Finished::of(Command::new("rustc").arg("--print=host-tuple")).stdout;
    let config = format!("[build]\ntarget = {:?}\ntarget-dir = \"elsewhere\"", host.trim());
    let write = |word: &str| {
        let main = format!("fn main() {{ fastrand::bool(); println!({word:?}) }}");
        sandbox.add("app", "fastrand.workspace = true", &format!("=== main.rs\n{main}"));
    };
    let bundle = || sandbox.run(&["bundle", "--atcoder", "app"]);
    sandbox.sample("app", "", "hello");
    write("hello");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| bundle().expect(0, &["1 passed"]));
        }
    });
    sandbox.write(".cargo/config.toml", config);
    bundle().expect(0, &["1 passed"]);
    write("bye");
    bundle().expect(1, &["actual:   bye"]);
    assert!(!sandbox.path(FILE).exists());
}

#[test]
fn a_machine_s_fault_is_not_the_solution_s() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    let full = r#"{"message":"No space left on device","level":"error","spans":[],"children":[],"rendered":"No space left"}"#;
    sandbox.script(
        "rustc-on-a-full-disk",
        &format!("[ \"$1\" = -vV ] && exec rustc -vV\necho '{full}' >&2; exit 1"),
    );
    Finished::of(sandbox.command(&["bundle"]).env("RUSTC", "./rustc-on-a-full-disk"))
        .expect(2, &["No space left"]);
    Finished::of(sandbox.command(&["bundle"]).env("TMPDIR", "/no/such/folder"))
        .expect(2, &["temporary"]);
}

#[test]
fn an_error_that_only_the_bundle_has_names_a_file_that_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", "=== main.rs\nfn main() {\n    println!(env!(\"CARGO_PKG_NAME\"));\n}");
    sandbox.run(&["bundle"]).expect(1, &["--> target/rejected/app.rs:5:"]);
    assert!(sandbox.read("target/rejected/app.rs").lines().nth(4).unwrap().contains("env!"));
}

#[test]
fn a_folder_names_its_problem() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    sandbox.add("other", "", HELLO);
    let table = sandbox.run(&["bundle", "crates/app/", "app"]).expect(0, &["\napp "]).stdout;
    assert_eq!(table.lines().count(), 3);
    let mut bare = sandbox.command(&["bundle"]);
    let table = Finished::of(bare.current_dir(sandbox.path("crates/other/src"))).stdout;
    assert!(table.contains("\nother ") && table.lines().count() == 3, "{table}");
    assert!(sandbox.path(FILE).exists());
    sandbox.run(&["bundle", "crates"]).expect(2, &["no problem"]);
    sandbox.run(&["bundle", "crates/app/src/main.rs"]).expect(0, &["\napp "]);
    sandbox.write("crates/app/examples/usual.rs", "fn main() {}");
    sandbox.run(&["bundle", "crates/app/examples/usual.rs"]).expect(2, &["a problem's main.rs"]);

    for (file, status) in [("crates/app/src/main.rs", 1), ("crates/app/Cargo.toml", 2)] {
        sandbox.write(FILE, "stale");
        sandbox.write(file, "broken");
        let mut inside = sandbox.command(&["bundle"]);
        Finished::of(inside.current_dir(sandbox.path("crates/app"))).expect(status, &[]);
        assert!(!sandbox.path(FILE).exists());
        assert!(sandbox.path("target/submissions/other/main.rs").exists());
    }
}
