//! itertools, inlined for a judge that lacks it. `calls.txt` has one expression a line.

use crate::sandbox::Sandbox;
use itertools::Itertools;
use std::fs;

const CALLS: &str = include_str!("calls.txt");
const FILE: &str = "target/submissions/app/main.rs";
pub const CODEFORCES: &str = "https://codeforces.com/contest/1/problem/A";

fn add_app(sandbox: &Sandbox, calls: &[&str], url: &str) {
    let prints = calls.iter().map(|call| format!("println!(\"{{:?}}\", {call});")).join("\n");
    let main = format!(
        "=== main.rs\nuse itertools::{{Itertools, chain, iproduct, izip}};
         fn main() {{ let a = || [3, 1, 1, 2].into_iter();
         let r = || [Ok::<_, u8>(1), Ok(2)].into_iter();\n{prints}\n}}"
    );
    sandbox.add("app", "itertools.workspace = true", &main);
    sandbox.set_homepage("app", url);
}

/// Cargo's output is the sample. Returns the bundled file.
fn bundle(sandbox: &Sandbox, calls: &[&str], url: &str, judges: &str) -> String {
    add_app(sandbox, calls, url);
    let expected = sandbox.cargo(&["run", "-p", "app"]).expect(0, &[]).stdout;
    sandbox.sample("app", "", &expected);
    let table = sandbox.run(&["bundle"]).expect(0, &[&format!("1 passed  {judges}")]);
    assert!(!table.stderr.contains("warning"), "{calls:?}: {}", table.stderr);
    sandbox.read(FILE)
}

#[test]
fn every_method_and_macro_gives_what_it_gives_under_cargo() {
    let sandbox = Sandbox::with_builds();
    let file = bundle(&sandbox, &CALLS.lines().collect_vec(), "https://a.jp", "AtCoder");
    assert!(file.contains("// itertools 0.14.0, by bluss") && file.contains("\n// either 1."));
    for credit in
        ["github.com/rayon-rs/either\n// Copyright (c) 2015\n", "\n// Licensed under the Apache"]
    {
        assert!(file.contains(credit), "{credit}");
    }

    let metadata = cargo_metadata::MetadataCommand::new().current_dir(sandbox.path("")).exec();
    let packages = metadata.unwrap().packages;
    let itertools = packages.iter().find(|package| package.name == "itertools").unwrap();
    let source = fs::read_to_string(itertools.manifest_path.with_file_name("src/lib.rs")).unwrap();
    let starts = ["    fn ", "macro_rules! "];
    let names = source.lines().flat_map(|line| starts.iter().find_map(|it| line.strip_prefix(it)));
    let names = names.flat_map(|rest| rest.split(['<', '(', ' ']).next()).collect_vec();
    let is_called = |name: &&str| {
        [format!(".{name}("), format!(".{name}::<"), format!("{name}!")]
            .iter()
            .any(|call| CALLS.contains(call))
    };
    assert!(names.len() > 130);
    assert_eq!(names.into_iter().filter(|name| !is_called(name)).collect_vec(), [""; 0]);
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn every_call_is_inlined_alone() {
    let sandbox = Sandbox::with_builds().with_all_judges();
    for call in CALLS.lines() {
        let file = bundle(&sandbox, &[call], CODEFORCES, "AtCoder, Codeforces, ");
        println!("{:6} bytes: {call}", file.len());
    }
}

#[test]
fn only_what_is_called_is_inlined_and_only_where_the_judge_lacks_it() {
    let sandbox = Sandbox::with_builds().with_all_judges();
    let calls = ["a().permutations(2).count()", "iproduct!(a(), a(), a()).count()"];
    let file = bundle(&sandbox, &calls, CODEFORCES, "AtCoder, Codeforces, Hydro");
    assert!(file.len() < 30 * 1024 && !file.contains("Either") && !file.contains("fn get<"));
    let namesakes = ["[\"a\"].join(\"\")", "[1].contains(&1)"];
    assert!(!bundle(&sandbox, &namesakes, CODEFORCES, "AtCoder, Codeforces").contains("itertools"));

    let imports = "AtCoder only (imports itertools";
    bundle(&sandbox, &calls, "https://atcoder.jp/contests/abc001/tasks/abc001_1", imports);
}

/// anyhow stands in for itertools, since its build script keeps it from being inlined.
#[test]
fn if_inlining_fails_only_an_unknown_site_gets_the_import() {
    let sandbox = Sandbox::with_import("anyhow");
    sandbox.replace("scripts/judges.toml", "inlined.either", "inlined.anyhow");
    let other = "[[judge]]\nname = 'Other'\nsites = ['codeforces.com']\nrust = '1.89'\n\
                 editions = ['2024']\nsystem = 'unix'\nknown_from = 'nowhere'";
    sandbox.append("scripts/judges.toml", other);
    let main = "=== main.rs\nfn main() -> anyhow::Result<()> { Ok(()) }";
    sandbox.add("app", "anyhow.workspace = true", main);
    let cause = "anyhow has a build script";
    sandbox.run(&["bundle"]).expect(0, &[&format!("(imports anyhow; inlining failed: {cause}")]);
    sandbox.set_homepage("app", CODEFORCES);
    sandbox.run(&["bundle"]).expect(1, &[cause]);
}
