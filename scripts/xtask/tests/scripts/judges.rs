//! Which judges are listed for a file, and why the others are not.

use crate::bundle::HELLO;
use crate::sandbox::{Finished, Sandbox};

/// Before edition 2024 it panics, and no lint tells.
const MEMO: &str = r#"
fn f(n: usize, memo: &std::cell::RefCell<Vec<u8>>) -> u8 {
    memo.borrow_mut().push(1);
    if n == 0 { 1 } else { ({ memo.borrow()[0] }) + f(n - 1, memo) }
}
fn main() { println!("1-{}", f(1, &Default::default())) }"#;

#[test]
fn the_table_says_which_judges_are_left() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    sandbox.sample("app", "1 2", "1-2");
    let read = "proconio::input! { a: u8, b: u8 }";
    let crates =
        "itertools.workspace = true\nproconio = { workspace = true, features = [\"derive\"] }";
    for (flags, main, judges) in [
        (
            &[][..],
            format!("fn main() {{ {read} println!(\"{{a}}-{{b}}\") }}"),
            "AtCoder, Codeforces, Hydro (needs Rust 1.70), Luogu\n",
        ),
        (
            &["--atcoder"],
            format!("fn main() {{ {read} println!(\"{{a}}-{{b}}\") }}"),
            "AtCoder only (imports proconio)",
        ),
        (
            &[],
            format!("fn main() {{ {read} println!(\"{{}}\", itertools::join([a, b], \"-\")) }}"),
            "AtCoder, Codeforces, Hydro (needs Rust 1.70), Luogu\n",
        ),
        (
            &[],
            "fn main() { println!(\"1-{}\", u8::try_from(2).unwrap()) }".into(),
            "AtCoder, Codeforces, Luogu only (fails under edition 2015)",
        ),
        (
            &[],
            format!("fn main() {{ println!(\"1-2\") }} //{}", "x".repeat(70_000)),
            "AtCoder, Hydro only (over Codeforces's 64 KiB; over Luogu's 50 KB)",
        ),
        (
            &[],
            format!("fn main() {{ println!(\"1-2\") }} //{}", "x".repeat(56 * 1024)),
            "AtCoder, Codeforces, Hydro only (over Luogu's 50 KB)",
        ),
        (
            &[],
            "fn main() { #[cfg(ONLINE_JUDGE)] let _: u8 = (); println!(\"1-2\") }".into(),
            "AtCoder, Hydro, Luogu only (fails with `--cfg ONLINE_JUDGE`)",
        ),
        (
            &[],
            "fn main() { #[cfg(windows)] for_windows::f(); println!(\"1-2\") }".into(),
            "AtCoder, Hydro, Luogu only (has `cfg(windows)`, and Codeforces runs on Windows)",
        ),
        (
            &[],
            "#[cfg(not(atcoder))] fn main() { println!(\"1-2\") }".into(),
            "Luogu only (fails with `--cfg atcoder`)",
        ),
        (
            &[],
            "fn main() { if !cfg!(ONLINE_JUDGE) { std::fs::read(\"input.txt\").unwrap(); }
                         println!(\"1-2\") }"
                .into(),
            "  Codeforces only (fails without a judge's `--cfg`)",
        ),
        (
            &[],
            MEMO.into(),
            "AtCoder, Codeforces (edition 2024), Luogu only (before edition 2024 a temporary",
        ),
    ] {
        sandbox.add("app", crates, &format!("=== main.rs\n{main}"));
        sandbox.run(&[&["bundle"], flags].concat()).expect(0, &[judges, "1 passed"]);
    }
}

#[test]
fn a_file_that_the_task_s_own_judge_cannot_take_is_refused() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    let judges = sandbox.read("scripts/judges.toml");
    let older = judges.replace("codeforc.es\"]\nrust = \"1.89", "codeforc.es\"]\nrust = \"1.81");
    sandbox.write("scripts/judges.toml", older);
    let long = "// 17 bytes each\n".repeat(3700);
    for (code, cause) in [
        ("#[proconio::derive_readable] struct A;", "imports proconio"),
        (&long, "over Codeforces's 64 KiB\nThe file has 66"),
        ("#[cfg(ONLINE_JUDGE)] const A: u8 = ();", "fails with `--cfg ONLINE_JUDGE`\nerror"),
        ("pub fn f() -> bool { Some(1).is_none_or(|it| it > 0) }", "it needs Rust 1.82\n"),
    ] {
        sandbox.add(
            "app",
            "proconio = { workspace = true, features = ['derive'] }",
            &format!("{HELLO}\n{code}"),
        );
        sandbox.set_homepage("app", "https://m1.codeforces.com/contest/1/problem/A");
        let cause = format!("the task is from Codeforces, which cannot take the file: {cause}");
        sandbox.run(&["bundle"]).expect(1, &[&cause]);
        assert!(!sandbox.path("target/submissions/app/main.rs").exists());
        sandbox.run(&["bundle", "--no-samples"]).expect(0, &[&format!("warning: app: {cause}")]);
    }
}

#[test]
fn what_no_judge_can_build_is_named() {
    let sandbox = Sandbox::with_libraries();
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

#[test]
fn a_judge_is_added_in_the_data_file() {
    let sandbox = Sandbox::new().with_all_judges();
    let judge = "[[judge]]\nname = 'Club'\nrust = '1.70'\neditions = ['2018']\ncfg = ['club']\n\
                 system = 'unix'\nknown_from = 'its manual'\n";
    sandbox.append("scripts/judges.toml", judge);
    sandbox.add("app", "", HELLO);
    sandbox.run(&["bundle"]).expect(0, &["Luogu, Club\n"]);
    sandbox.add("app", "", "=== main.rs\n#[cfg(not(club))] fn main() {}");
    sandbox.run(&["bundle"]).expect(0, &["Luogu only (fails with `--cfg club`)"]);

    sandbox.append("scripts/judges.toml", "size_limt = '1 KB'\n");
    sandbox.run(&["bundle"]).expect(2, &["judges.toml", "size_limt"]);
}

#[test]
fn code_for_the_judges_machines_is_unchecked_on_another() {
    let sandbox = Sandbox::new().with_all_judges();
    let as_mac = "rustc -vV | sed 's/^host: .*/host: aarch64-apple-darwin/'";
    sandbox
        .script("mac", &format!("if [ \"$1\" = -vV ]; then {as_mac}; else exec rustc \"$@\"; fi"));
    for (condition, judges) in [
        (
            "target_arch = \"x86_64\"",
            "no judge (has `cfg(target_arch)`, which is unchecked on x86-64)",
        ),
        ("target_os = \"linux\"", "no judge (has `cfg(target_os)`, which is unchecked on Linux; "),
        ("unix", "AtCoder, Hydro, Luogu only (has `cfg(unix)`, and Codeforces runs on Windows)"),
    ] {
        sandbox.add("app", "", &format!("{HELLO}\n#[cfg({condition})] fn f() {{}}"));
        sandbox.run(&["bundle", "--rustc", "./mac"]).expect(0, &[judges]);
    }
}

#[test]
fn the_user_s_cargo_settings_do_not_reach_a_judge_s_crates() {
    let sandbox = Sandbox::with_import("fastrand");
    sandbox.add("app", "fastrand.workspace = true", "=== main.rs\nfn main() { fastrand::bool(); }");
    let mut bundle = sandbox.command(&["bundle", "--atcoder"]);
    bundle.env("CARGO_PROFILE_RELEASE_PANIC", "abort").env("CARGO_PROFILE_RELEASE_LTO", "true");
    Finished::of(bundle.env("RUSTFLAGS", "-Cpanic=abort")).expect(0, &[" AtCoder\n"]);
}

/// Each is older than any compiler that runs these tests.
fn with_older_judges() -> Sandbox {
    let sandbox = Sandbox::new().with_all_judges();
    sandbox.replace("scripts/judges.toml", "\"1.88\"", "\"1.86\"");
    sandbox.replace("scripts/judges.toml", "\"1.89\"", "\"1.87\"");
    sandbox
}

#[test]
fn a_judge_that_is_too_old_gets_the_version_that_the_file_needs() {
    let sandbox = with_older_judges();
    sandbox.add("app", "", "=== main.rs\nfn main() {\n    Some(1).is_none_or(|it| it > 0);\n}");
    let judges = "AtCoder, Codeforces, Hydro (needs Rust 1.82), Luogu\n";
    let outcome = sandbox.run(&["bundle", "--no-samples"]).expect(0, &[judges]);
    assert!(
        outcome.stdout.contains("to check: rustup toolchain install --profile minimal 1.86 1.87\n")
            && outcome.stderr.is_empty()
    );

    // Older judges stand in for a call that is newer than the compiler of these tests may be.
    sandbox.replace("scripts/judges.toml", "rust = \"1.8", "rust = \"1.7");
    sandbox
        .run(&["bundle"])
        .expect(0, &["AtCoder (needs Rust 1.82), Codeforces (needs Rust 1.82)"]);
    let call = "target/submissions/app/main.rs:5: `is_none_or` needs Rust 1.82\n";
    let file = sandbox.run(&["bundle", "--stdout", "app"]).expect(0, &[call]).stdout;
    assert!(file.lines().nth(4).unwrap().contains("is_none_or"));
}

#[test]
fn without_clippy_the_first_line_says_that_calls_went_unchecked() {
    let sandbox = with_older_judges();
    sandbox.add("app", "", HELLO);
    sandbox.script("alone", r#"exec rustc "$@""#);
    sandbox
        .run(&["bundle", "--rustc", "./alone"])
        .expect(0, &["Syntax and calls went unchecked", "minimal 1.63 1.86 1.87"]);
}

#[test]
fn a_judge_s_own_compiler_decides_if_rustup_has_it() {
    let sandbox = with_older_judges();
    let rustup = r#"[ "$RUSTUP_AUTO_INSTALL" = 0 ] || touch downloaded
        case "$*" in
        "toolchain list") echo "stable (default)"; echo 1.87-x86_64-unknown-linux-gnu ;;
        "which --toolchain 1.87-"*) echo "$PWD/older" ;;
        *) touch downloaded ;;
        esac"#;
    sandbox.script("bin/rustup", rustup);
    let older = r#"[ "$1" != -vV ] || { rustc -vV | sed 's/^release: .*/release: 1.87.0/'; exit; }
        exec rustc --cfg older "$@""#;
    sandbox.script("older", older);

    sandbox.add("app", "", HELLO);
    Finished::of(sandbox.command(&["bundle"]).env_remove("RUSTUP_AUTO_INSTALL"))
        .expect(0, &[" and 1.87.0. ", "minimal 1.63 1.86\n", "AtCoder, Codeforces"]);
    sandbox.append("crates/app/src/main.rs", "#[cfg(older)] compile_error!(\"too new\");");
    sandbox.run(&["bundle"]).expect(1, &["too new", "that is for AtCoder, with Rust 1.87.0"]);
    assert!(!sandbox.path("downloaded").exists());
}
