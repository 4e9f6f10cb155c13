use crate::sandbox::{Outcome, Sandbox};
use std::fs;
use std::process::Command;

/// The task: how many floor cells touch a wall?
const BRUTE_FORCE: &str = r##"
height, width, _ = map(int, input().split())
rows = [input() for _ in range(height)]
walls = {(i, j) for i in range(height) for j in range(width) if rows[i][j] == "#"}
floor = {(i, j) for i in range(height) for j in range(width)} - walls
print(sum(any(abs(i - k) + abs(j - m) == 1 for k, m in walls) for i, j in floor))
"##;

/// Right until something takes the place of `SLIP`.
const ATTEMPT: &str = r#"
use gridkit::*;
fn main() {
    proconio::input! { h: usize, w: usize, k: usize, maze: with chars(h, w) }
    let touches_wall = |pos| maze.neighbours(pos).any(|near| maze[near] == '#');
    let mut count = maze.cells().filter(|&(pos, &it)| it != '#' && touches_wall(pos)).count();
    SLIP;
    println!("{count}");
}"#;

/// A problem whose generator says nothing of size 1, and whose answer has two lines.
const TWO_LINES: &str = r#"
use gridkit::local::{Explanation, Family};
const FAMILIES: &[Family] = &[Family::new("any", "", |size, _| size.to_string())];
fn main() -> std::process::ExitCode {
    let explain = |_: &(), _: &&str| {
        let mut why = Explanation::new(&gridkit::Grid::filled(1, 1, '.'));
        why.fact("because");
        why
    };
    let cli = gridkit::cli!(|_| Ok(()), |()| "a\nb").explain(explain).generate(FAMILIES, 2000);
    cli.run().unwrap_or_else(|| gridkit::run(|_| Ok(()), |()| "a\nb"))
}"#;

fn cargo(sandbox: &Sandbox, args: &[&str]) -> Outcome {
    Outcome::of(&mut sandbox.cargo(args))
}

fn stress(sandbox: &Sandbox) -> Outcome {
    let flags = ["stress", "a", "--seconds", "0.001", "--max-size", "12", "--time-limit", "60"];
    sandbox.run(&[&flags[..], &["--", "python3", "-c", BRUTE_FORCE]].concat())
}

/// Earlier failures are forgotten, so that each attempt has to be caught anew.
fn attempt(sandbox: &Sandbox, slip: &str) {
    let _ = fs::remove_dir_all(sandbox.path("target/stress"));
    sandbox.write("crates/a/src/main.rs", ATTEMPT.replace("SLIP", slip));
}

/// One sandbox serves all, since building gridkit in it takes most of the time.
#[test]
fn new_problems_go_through_a_whole_contest() {
    let sandbox = Sandbox::with_builds();
    a_blank_crate_has_no_generator_yet(&sandbox);
    cargo_test_runs_what_is_there_now(&sandbox);
    the_template_s_family_serves_stress(&sandbox);
    a_file_is_held_to_the_limits_at_full_size(&sandbox);
    a_broken_generator_keeps_nobody_from_a_file(&sandbox);
    a_crate_s_own_command_line_generates_and_explains(&sandbox);
    every_family_reaches_the_crate_when_the_brute_force_gives_up(&sandbox);
}

fn a_blank_crate_has_no_generator_yet(sandbox: &Sandbox) {
    sandbox.run(&["new", "a", "b"]).expect(0, &["cargo test -p a", "the same for b."]);
    sandbox
        .run(&["bundle", "b"])
        .expect(0, &["not run (no generator)", "AtCoder, Codeforces, Hydro"]);
    assert!(!sandbox.path("target/debug/examples").exists());
    stress(sandbox)
        .expect(2, &["a has no generator yet; write a family in crates/a/src/generate.rs"]);

    cargo(sandbox, &["test", "-p", "a"]).expect(101, &["holds no samples"]);
    let generate = ["run", "-pa", "-Fgenerator", "--example=a-generate", "--", "--generate=maze"];
    cargo(sandbox, &generate).expect(2, &["write one in src/generate.rs"]);

    sandbox.sample("a", "1 2 3\n.#\n", "1\n");
    attempt(sandbox, "");
    cargo(sandbox, &["test", "--locked", "-p", "a"]).expect(0, &["test samples ... ok"]);
    attempt(sandbox, "std::hint::black_box(vec![1u8; 300 << 20])");
    let manifest = sandbox.read("crates/a/Cargo.toml");
    sandbox.write("crates/a/Cargo.toml", manifest.replace("= 1024", "= 100"));
    cargo(sandbox, &["test", "-p", "a"]).expect(101, &[" MiB of 100 MiB"]);
}

fn cargo_test_runs_what_is_there_now(sandbox: &Sandbox) {
    let test = || cargo(sandbox, &["test", "-p", "a"]);
    attempt(sandbox, "while std::hint::black_box(count > 0) {}");
    test().expect(101, &["time limit exceeded", "bundle.sh decides"]);

    sandbox.write("older.rs", ATTEMPT.replace("SLIP", "count += 1"));
    attempt(sandbox, "");
    sandbox.write("target/stress/a/saved.in", "1 1 1 .");
    sandbox.write("target/stress/a/saved.out", "7");
    test().expect(101, &["saved.in: wrong answer"]);
    sandbox.write("target/stress/a/saved.out", "0");
    test().expect(0, &[]);

    let copy = Sandbox::new();
    Outcome::of(Command::new("cp").arg("-a").arg(sandbox.path(".")).arg(copy.path("")));
    cargo(&copy, &["test", "-p", "a"]).expect(0, &[]);
    attempt(&copy, "count += 2");
    cargo(&copy, &["test", "-p", "a"]).expect(101, &["actual:   3"]);

    fs::rename(sandbox.path("older.rs"), sandbox.path("crates/a/src/main.rs")).unwrap();
    test().expect(101, &["main.rs was replaced with an older file"]);
    test().expect(101, &["actual:   2"]);
}

fn the_template_s_family_serves_stress(sandbox: &Sandbox) {
    let example = sandbox.read("crates/a/src/generate.rs");
    sandbox.write("crates/a/src/generate.rs", example.replace("    // ", ""));
    attempt(sandbox, "");
    stress(sandbox).expect(0, &["in the families maze. Sizes tried: 2, 3, "]);
    let three = example.replace("    // ", "").replace("SG", "SGK");
    sandbox.write("crates/a/src/generate.rs", three);
    stress(sandbox).expect(0, &["Sizes tried: 2, 3, "]);
    sandbox
        .run(&["stress", "a", "--seconds", "0.1", "--max-size", "2"])
        .expect(0, &["too few for"]);
    sandbox.write("crates/a/src/generate.rs", example.replace("    // ", ""));
    attempt(sandbox, "count += (h != w) as usize");
    stress(sandbox).expect(1, &["wrong answer on family maze"]);
    attempt(sandbox, "");
    let phrases = ["`false` failed on family maze", "\n\n2 2 ", "edit crates/a/src/generate.rs"];
    sandbox.run(&["stress", "a", "--", "false"]).expect(2, &phrases);
}

fn a_file_is_held_to_the_limits_at_full_size(sandbox: &Sandbox) {
    attempt(sandbox, "");
    sandbox.run(&["bundle", "a"]).expect(0, &[" MiB at size 1000  1 passed"]);
    let worst = "h * w == 1_000_000 && count == 0 && k == 1_000_000_000";
    for (slip, verdict) in [
        (format!("count += ({worst}) as usize * usize::MAX * 2"), "with overflow"),
        (format!("if {worst} {{ std::hint::black_box(vec![1u8; 300 << 20]); }}"), "memory limit"),
        ("if h > 9 { std::hint::black_box(maze[w - 1][h - 1]); }".into(), "extreme tall"),
    ] {
        attempt(sandbox, &slip);
        sandbox.run(&["bundle", "a"]).expect(1, &[verdict]);
        attempt(sandbox, &slip);
        sandbox.run(&["stress", "a", "--seconds", "0.001", "--seed", "5"]).expect(1, &["Saved"]);
    }

    attempt(sandbox, "while std::hint::black_box(count == 0) {}");
    let saved = "target/stress/a/maze-1000-open.in";
    let report = sandbox.run(&["bundle", "a"]).expect(1, &["time limit", saved, "--no-samples"]);
    let again = report.stderr.lines().find_map(|it| it.strip_prefix("To make it again: cargo "));
    let made = cargo(sandbox, &Vec::from_iter(again.unwrap().split(' '))).stdout;
    assert!(made.starts_with("1000 1000 1000000000\nS.") && made == sandbox.read(saved));
    assert!(!sandbox.path("target/submissions/a/main.rs").exists());
    let mut bench = sandbox.command(&["bench", "a", "--seed", "1"]);
    bench.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_PROFILE_RELEASE_LTO", "off");
    Outcome::of(&mut bench).expect(1, &["bundle: time limit exceeded", "on maze"]);
}

fn a_broken_generator_keeps_nobody_from_a_file(sandbox: &Sandbox) {
    let generator = sandbox.read("crates/a/src/generate.rs");
    fs::remove_dir_all(sandbox.path("target/stress")).unwrap();
    for (slip, cause) in [("rng.sides(0)", "failed"), ("rng.sides()", "does not build")] {
        sandbox.write("crates/a/src/generate.rs", generator.replace("rng.sides(size)", slip));
        let row = format!("samples only (the generator {cause})  1 passed");
        sandbox.run(&["bundle", "a"]).expect(0, &[&row, "src/generate.rs:"]);
    }
    sandbox
        .write("crates/a/src/generate.rs", generator.replace("(size);", "(size); assert!(h < w);"));
    attempt(sandbox, "");
    sandbox.run(&["bundle", "a"]).expect(0, &["(the generator failed on "]);

    // The other families are still run.
    attempt(sandbox, "while std::hint::black_box(count == 0) {}");
    let broken_first = "= &[Family::new(\"broken\", \"\", |_, _| panic!()),";
    sandbox.write("crates/a/src/generate.rs", generator.replace("= &[", broken_first));
    sandbox.run(&["bundle", "a"]).expect(1, &["time limit exceeded", "on family maze"]);
}

fn a_crate_s_own_command_line_generates_and_explains(sandbox: &Sandbox) {
    let gridkit = "gridkit = { workspace = true, features = [\"local\"] }";
    sandbox.add("own", gridkit, &format!("=== main.rs\n{TWO_LINES}"));
    let phrases = ["family any, size 2,", "explains its own answer:\nbecause\n"];
    sandbox.run(&["stress", "own", "--", "true"]).expect(1, &phrases);
}

fn every_family_reaches_the_crate_when_the_brute_force_gives_up(sandbox: &Sandbox) {
    let families = r#"use gridkit::local::Family;
        pub const MAX_SIZE: usize = 20;
        pub const FAMILIES: &[Family] = &[
            Family::new("short", "", |size, _| format!("{size} 0")),
            Family::new("long", "", |size, _| format!("{size} 1000")),
        ];"#;
    sandbox.write("crates/b/src/generate.rs", families);
    let main = r#"fn main() { proconio::input! { n: u32, k: u32 } assert!(n * k < 20_000); print!("{n}") }"#;
    sandbox.write("crates/b/src/main.rs", main);
    let stress = ["stress", "b", "--", "awk", "$1 == 20 { exit 1 } { print $1 }"];
    sandbox.run(&stress).expect(1, &["run-time error", "on family long, size 20"]);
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
        (
            "1703e",
            "no crate name: expected a letter, then up to 63 letters, digits, - or _; try p1703e",
        ),
        ("abc400 a", "try abc400-a"),
        ("a/../b", "no crate name"),
        ("a\"b", "no crate name"),
        ("", "no crate name"),
    ] {
        sandbox.run(&["new", name]).expect(2, &[cause]);
    }
    sandbox.run(&["new", "fine", "fn"]).expect(2, &["reserved"]);
    sandbox.run(&["new", "c", "c"]).expect(2, &["\"c\" is named twice"]);
    sandbox.run(&["new", "a-b", "A_b"]).expect(2, &["clashes"]);
    assert_eq!(files(), before);
}
