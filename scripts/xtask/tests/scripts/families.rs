//! The scripts with a crate's own generator.

use crate::sandbox::{Finished, Sandbox, repository};
use std::fs;

pub const GENERATOR: &str = "crates/app/src/generate.rs";
const QUICK_STRESS: [&str; 4] = ["stress", "app", "--seconds", "0.001"];

/// The crate `app`. Its family `any` has the body `family`, and its solution is made by [`program`].
pub fn task(max_size: usize, family: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::with_builds();
    let manifest = "[dev-dependencies]
        gridkit = { workspace = true, features = ['local'] }
        itertools.workspace = true
        [package.metadata.judge]\n";
    let generator = format!(
        "use {{gridkit::local::Family, itertools::Itertools}};
         pub const MAX_SIZE: usize = {max_size};
         pub const FAMILIES: &[Family] = &[Family::new(\"any\", \"\", |size, rng| {{
         {family} }})];"
    );
    sandbox.add(
        "app",
        manifest,
        &format!("=== generate.rs\n{generator}=== main.rs\n{}", program(solution)),
    );
    let example = fs::read(repository().join("scripts/template/examples/generate.rs")).unwrap();
    sandbox.write("crates/app/examples/generate.rs", example);
    sandbox
}

/// `body` has the input as `text`, and the `numbers` in it.
pub fn program(body: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
         let numbers: Vec<usize> = text.split_whitespace().flat_map(str::parse).collect();
         {body} }}"
    )
}

fn stress(sandbox: &Sandbox, more: &[&str]) -> Finished {
    sandbox.run(&[&QUICK_STRESS, more].concat())
}

#[test]
fn the_template_s_family_serves_stress() {
    let sandbox = Sandbox::with_builds();
    sandbox.run(&["new", "app"]).expect(0, &[]);
    sandbox.lighten("app");
    let generate =
        ["run", "-papp", "-Fgenerator", "--example=app-generate", "--", "--generate=maze"];
    sandbox.cargo(&generate).expect(2, &["write one in src/generate.rs"]);
    sandbox.replace(GENERATOR, "    // ", "");
    sandbox.replace("crates/app/src/main.rs", "w: usize,", "w: usize, _k: usize,");
    let against = |awk| stress(&sandbox, &["--max-size", "12", "--", "awk", awk]);
    against("NR > 1").expect(0, &["in the families maze. Sizes tried: 2, 3, "]);
    against("NR == 1 { h = $1; w = $2; next } h == w").expect(1, &["wrong answer on family maze"]);
    sandbox.forget_failures();
    let phrases = ["`false` failed on family maze", "\n\n2 2 ", "edit crates/app/src/generate.rs"];
    stress(&sandbox, &["--max-size", "3", "--", "false"]).expect(2, &phrases);

    sandbox.replace(GENERATOR, "SG", "SGKLM");
    against("NR > 1").expect(0, &["Sizes tried: 3, ", "too few for"]);
}

#[test]
fn a_checker_that_needs_no_answer_judges_at_full_size() {
    let sandbox = task(1000, "size.to_string()", "print!(\"{}\", numbers[0] as u8)");
    sandbox.append("crates/app/Cargo.toml", "checker = ['sh', '-c', 'cmp -s \"$0\" \"$1\"']");
    sandbox.run(&["bundle"]).expect(1, &["wrong answer on family any, size 1000"]);
    for brute_force in [&[][..], &["--", "awk", "$1 > 10 { exit 1 } { printf $1 }"]] {
        sandbox.forget_failures();
        stress(&sandbox, brute_force).expect(1, &["wrong answer on family any, size 351"]);
    }
}

#[test]
fn an_input_over_the_task_s_size_blocks_nothing() {
    let sandbox = task(1000, "size.to_string()", "print!(\"{}\", [0; 1000][numbers[0] - 1])");
    stress(&sandbox, &["--max-size", "2000"]).expect(1, &["over MAX_SIZE", "app/over-max-size/"]);
    sandbox.run(&["bundle"]).expect(0, &["at size 1000"]);
}

#[test]
fn a_generator_that_gives_no_input_gives_no_pass() {
    for (family, cause) in [
        ("rng.sides().0.to_string()", "the generator does not build"),
        ("rng.sides(0).0.to_string()", "makes no input of size 9"),
    ] {
        let sandbox = task(9, family, "");
        sandbox.run(&["bundle"]).expect(2, &[cause, "src/generate.rs:4"]);
        assert!(!sandbox.path("target/submissions/app/main.rs").exists());
        sandbox.run(&["bundle", "--no-samples"]).expect(0, &[]);
    }
}

#[test]
fn a_crash_at_size_1_counts_if_the_family_goes_down_to_it() {
    let sandbox = task(9, "size.to_string()", "print!(\"{}\", numbers[0] - 2)");
    sandbox.replace(GENERATOR, "})]", "}).down_to_one()]");
    stress(&sandbox, &["--", "awk", "$1 == 1 { exit 1 } { print $1 - 2 }"])
        .expect(1, &["run-time error (exit status: 101) on family any, size 1,"]);
}

#[test]
fn a_family_that_prints_or_has_a_namesake_is_named() {
    let sandbox = task(9, "println!(\"debug\"); size.to_string()", "");
    for args in [&["bundle"][..], &QUICK_STRESS] {
        sandbox.run(args).expect(2, &["the family any prints to standard output"]);
    }
    sandbox.replace(GENERATOR, "= &[", r#"= &[Family::new("any", "", |_, _| "1".into()),"#);
    stress(&sandbox, &[]).expect(2, &["two families are named \"any\""]);
}

#[test]
fn every_family_reaches_the_crate_though_one_fails_and_the_brute_force_gives_up() {
    let solution = "assert!(numbers[0] * numbers[1] < 20_000); print!(\"{}\", numbers[0])";
    let sandbox = task(20, "format!(\"{size} 1000\")", solution);
    let others = r#"= &[Family::new("broken", "", |_, _| panic!()),
                        Family::new("short", "", |size, _| format!("{size} 0")),"#;
    sandbox.replace(GENERATOR, "= &[", others);
    let phrases = ["run-time error", "on family any, size 20"];
    stress(&sandbox, &["--", "awk", "$1 == 20 { exit 1 } { print $1 }"]).expect(1, &phrases);
    sandbox.forget_failures();
    sandbox.run(&["bundle"]).expect(1, &phrases);
    sandbox.write("crates/app/src/main.rs", program(""));
    sandbox
        .run(&["bundle"])
        .expect(0, &["since the generator failed on family broken", "failed in part"]);
}

#[test]
fn a_crate_s_own_command_line_generates_and_explains() {
    let main = r#"=== main.rs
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
    let sandbox = Sandbox::with_builds();
    sandbox.add("app", "gridkit = { workspace = true, features = ['local'] }", main);
    let phrases = ["family any, size 2,", "explains its own answer:\nbecause\n"];
    sandbox.run(&["stress", "app", "--", "true"]).expect(1, &phrases);
}
