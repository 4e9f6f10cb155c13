//! The command: its files, its table and its refusals.

use crate::sandbox::{Outcome, Sandbox};

const HELLO: &str = "=== main.rs\nfn main() { println!(\"hello\") }";
const FILE: &str = "target/submissions/app/main.rs";

#[test]
fn the_three_problems_make_small_clean_files_for_every_judge() {
    let sandbox = Sandbox::new();
    let problems = ["arc040d", "blockade", "fu"];
    sandbox.copy("judge-samples");
    problems.iter().for_each(|problem| sandbox.copy(&format!("crates/{problem}")));
    let table = sandbox.run(&["bundle"]).expect(0, &[]).stdout;
    assert_eq!(table.matches(" passed  AtCoder, Codeforces, Hydro, Luogu\n").count(), 3, "{table}");
    for problem in problems {
        let file = sandbox.read(&format!("target/submissions/{problem}/main.rs"));
        assert!(file.len() <= 40 << 10, "{problem}: {} bytes", file.len());
        assert!(file.starts_with(&format!("// {problem}: https://atcoder.jp/contests/")));
        let (solution, libraries) = file.split_once("\nmod libs {").unwrap();
        assert!(solution.contains("\n//! ") && solution.contains("\nfn main()"));
        assert!(
            libraries.contains("// proconio 0.5.0, by statiolake")
                && libraries.contains("MIT OR Apache-2.0")
        );
        assert!(!libraries.contains("///") && !libraries.contains("//!"));
        for unwanted in ["feature", "cfg(test)", "local::", "my contest", ".cargo"] {
            assert!(!file.contains(unwanted), "{problem} holds {unwanted}");
        }
    }

    let elsewhere = Sandbox::new();
    elsewhere.copy("crates/fu");
    let printed = elsewhere.run(&["bundle", "--stdout", "fu"]).expect(0, &[]);
    assert_eq!(printed.stdout + &printed.stderr, sandbox.read("target/submissions/fu/main.rs"));
}

#[test]
fn a_wrong_call_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    sandbox.run(&["bundle"]).expect(0, &["app ", " none "]);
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
    for (main, cause) in [
        ("fn main() { let _: u8 = \"\"; }", "mismatched types"),
        (
            "fn main() { println!(\"bye\") }",
            "case.in: wrong answer\nexpected: hello\nactual:   bye",
        ),
        ("fn main() { println!(\"hello\"); panic!(\"oops\") }", "oops"),
        ("fn main() { loop { std::thread::park() } }", "time-out"),
        ("fn main() { println!(env!(\"CARGO_PKG_NAME\")) }", "not defined at compile time"),
        ("fn main() {\n let = 1; }", "main.rs: line 2: "),
        ("cfg_select! { feature = \"a\" => {} _ => {} }", "`cfg_select!` on a feature"),
        ("mod gone; fn main() {}", "module `gone` needs exactly one of"),
        ("#[path = \"main.rs\"] mod me; fn main() {}", "a module of itself"),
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
fn rustc_picks_the_compiler() {
    let sandbox = Sandbox::new();
    sandbox.add("app", "", HELLO);
    Outcome::of(sandbox.command(&["bundle"]).env("RUSTC", "no-such-rustc"))
        .expect(2, &["cannot run no-such-rustc"]);
}

#[test]
fn the_table_says_which_judges_are_left() {
    let sandbox = Sandbox::new();
    sandbox.sample("app", "1 2", "1-2");
    let read = "proconio::input! { a: u8, b: u8 }";
    let crates =
        "itertools.workspace = true\nproconio = { workspace = true, features = [\"derive\"] }";
    for (flags, main, judges) in [
        (
            &[][..],
            format!("fn main() {{ {read} println!(\"{{a}}-{{b}}\") }}"),
            "AtCoder, Codeforces, Hydro, Luogu\n",
        ),
        (
            &["--atcoder"],
            format!("fn main() {{ {read} println!(\"{{a}}-{{b}}\") }}"),
            "AtCoder only (imports proconio)",
        ),
        (
            &[],
            format!("fn main() {{ {read} println!(\"{{}}\", itertools::join([a, b], \"-\")) }}"),
            "AtCoder only (imports itertools)",
        ),
        (
            &[],
            format!(
                "use proconio::*; #[fastout] fn main() {{ {read} println!(\"{{}}-{{}}\", a, b) }}"
            ),
            "AtCoder only (imports proconio; uses a procedural macro)",
        ),
        (
            &[],
            "fn main() { println!(\"1-{}\", u8::try_from(2).unwrap()) }".into(),
            "AtCoder, Codeforces, Luogu only (fails under edition 2015)",
        ),
        (
            &[],
            format!("fn main() {{ println!(\"1-2\") }} //{}", "x".repeat(70_000)),
            "Hydro, Luogu only (over Codeforces's 64 KiB)",
        ),
        (
            &[],
            "#[cfg(not(atcoder))] fn main() { println!(\"1-2\") }".into(),
            "Luogu only (fails with `--cfg atcoder`)",
        ),
    ] {
        sandbox.add("app", crates, &format!("=== main.rs\n{main}"));
        sandbox.run(&[&["bundle"], flags].concat()).expect(0, &[judges, "1 passed"]);
    }
}

#[test]
fn what_no_judge_can_build_is_named() {
    let sandbox = Sandbox::new();
    sandbox.add("scripted", "", "=== lib.rs\npub fn f() {}\n=== ../build.rs\nfn main() {}");
    sandbox.add("derived", "[lib]\nproc-macro = true", "=== lib.rs\n");
    for (name, source, cause) in [
        (
            "fastrand",
            "workspace = true",
            "the crate fastrand is not inlined, and not among AtCoder's",
        ),
        ("scripted", "path = \"../scripted\"", "scripted has a build script"),
        ("derived", "path = \"../derived\"", "derived is a procedural macro"),
    ] {
        sandbox.add(
            "app",
            &format!("{name} = {{ {source} }}"),
            &format!("{HELLO}\nuse {name}::*;"),
        );
        sandbox.run(&["bundle"]).expect(1, &[cause]);
    }
}
