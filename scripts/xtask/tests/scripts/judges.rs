//! Which judges are listed for a file, and why the others are not.

use crate::bundle::HELLO;
use crate::sandbox::Sandbox;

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

#[test]
fn a_judge_is_added_in_the_data_file() {
    let sandbox = Sandbox::new();
    let judge = "[[judge]]\nname = 'Club'\nrust = '1.70'\neditions = ['2018']\ncfg = ['club']\n\
                 system = 'unix'\nknown_from = 'its manual'\n";
    sandbox.append("scripts/judges.toml", judge);
    sandbox.add("app", "", HELLO);
    sandbox.run(&["bundle"]).expect(0, &["Luogu, Club\n", "That is newer than ", "Club's 1.70"]);
    sandbox.add("app", "", "=== main.rs\n#[cfg(not(club))] fn main() {}");
    sandbox.run(&["bundle"]).expect(0, &["Luogu only (fails with `--cfg club`)"]);

    sandbox.append("scripts/judges.toml", "size_limt = '1 KB'\n");
    sandbox.run(&["bundle"]).expect(2, &["judges.toml", "size_limt"]);
}
