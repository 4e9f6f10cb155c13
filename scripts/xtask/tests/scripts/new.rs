//! `new.sh` with names.

use crate::sandbox::{Finished, Sandbox};
use std::process::Command;

#[test]
fn a_blank_crate_bundles_and_has_no_generator_yet() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    sandbox.run(&["new", "app", "b"]).expect(0, &["cargo test -p app", "the same for b."]);
    sandbox
        .run(&["bundle", "b"])
        .expect(0, &["not run (no generator)", "AtCoder, Codeforces, Hydro"]);
    assert!(!sandbox.path("target/debug").exists());

    let sandbox = Sandbox::with_builds();
    sandbox.run(&["new", "app"]).expect(0, &[]);
    sandbox.lighten("app");
    let cause = "app has no generator yet; write a family in crates/app/src/generate.rs";
    sandbox.run(&["stress", "app"]).expect(2, &[cause]);
}

#[test]
fn cargo_remove_takes_nothing_from_the_root_s_manifest() {
    let sandbox = Sandbox::with_libraries();
    sandbox.copy("scripts/xtask");
    sandbox.copy("Cargo.toml");
    sandbox.run(&["new", "app"]).expect(0, &[]);
    let before = sandbox.read("Cargo.toml");
    sandbox.cargo(&["remove", "--offline", "-p", "app", "itertools"]).expect(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), before);
}

#[test]
fn a_refused_name_changes_nothing() {
    let sandbox = Sandbox::with_libraries();
    sandbox.write("judge-samples/mine/a.in", "");
    sandbox.run(&["new", "my-maze"]).expect(0, &[]);
    let files = || {
        Finished::of(Command::new("find").arg(sandbox.path(""))).stdout
            + &sandbox.read("Cargo.lock")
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
