//! A bundle has the features that Cargo would give the problem, less `local`.

use crate::inlining::{KIT, bundle};
use crate::sandbox::Sandbox;

#[test]
fn cfg_on_features_is_decided_and_cfg_on_the_target_stays() {
    let kit = r#"
=== lib.rs
/// SECRET docs
#[cfg(all(feature = "fast", not(feature = "local")))]
pub const MODE: &str = "fast";
#[cfg(any(test, feature = "local", feature = "unasked"))]
pub const MODE: &str = "SECRET";
"#;
    let app = r#"
=== main.rs
mod checks;
// SECRET is not on disk, and need not be.
#[cfg(feature = "local")]
mod missing;
#[cfg_attr(not(test), derive(Debug, Clone), cfg_attr(feature = "local", SECRET))]
enum Kind { #[cfg(test)] SECRET, Plain { #[cfg(test)] SECRET: u8, n: u8 } }
#[cfg(all(not(test), target_pointer_width = "16"))]
fn wide() -> bool { false }
#[cfg(not(any(feature = "local", target_pointer_width = "16")))]
fn wide() -> bool { true }
macro_rules! trace { () => { #[cfg(feature = "extra")] print!("extra "); }; }
#[test]
fn SECRET() {}
fn main() {
    #[cfg(feature = "local")]
    println!("SECRET");
    #[cfg(not(feature = "local"))]
    let n = [#[cfg(test)] SECRET, 1].len() as u8;
    #[cfg(test)]
    SECRET();
    trace!();
    match (Kind::Plain { #[cfg(test)] SECRET: 0, n }).clone() {
        #[cfg(test)]
        Kind::SECRET => {}
        Kind::Plain { n } => print!("{} ", n),
    }
    println!("{} {} {}", kit::MODE, wide(), cfg!(feature = "local"));
}
=== checks.rs
#![cfg(test)]
fn SECRET() {}
"#;
    let sandbox = Sandbox::new();
    sandbox.add(
        "kit",
        "[features]\ndefault = [\"local\"]\nlocal = []\nfast = []\nunasked = []",
        kit,
    );
    let features =
        "default = [\"local\", \"extra\"]\nlocal = [\"kit/unasked\"]\nextra = [\"kit/fast\"]";
    sandbox.add("app", &format!("{KIT}[features]\n{features}"), app);
    let file = bundle(&sandbox, "extra 1 fast true false");
    assert!(!file.contains("SECRET") && !file.contains("feature"), "{file}");
    assert_eq!(file.matches("target_pointer_width").count(), 2);
}

const SHOW_FEATURES: &str = r#"
=== lib.rs
pub fn show() { print!("{:?}", [cfg!(feature = "a"), cfg!(feature = "b"), cfg!(feature = "c")]) }
"#;
const FEATURES: &str = "[features]\na = []\nb = []\nc = []";

#[test]
fn every_line_for_a_dependency_counts_where_it_holds() {
    let sandbox = Sandbox::new();
    sandbox.add("kit", FEATURES, SHOW_FEATURES);
    let manifest = r#"
        kit = { path = "../kit" }
        [target.'cfg(unix)'.dependencies]
        kit = { path = "../kit", features = ["a"] }
        [target.'cfg(windows)'.dependencies]
        kit = { path = "../kit", features = ["b"] }
        [dev-dependencies]
        kit = { path = "../kit", features = ["c"] }"#;
    sandbox.add("app", manifest, "=== main.rs\nfn main() { kit::show() }");
    bundle(&sandbox, "[true, false, false]");
}

#[test]
fn an_optional_dependency_requests_features_only_once_it_is_on() {
    let sandbox = Sandbox::new();
    sandbox.add("kit", FEATURES, SHOW_FEATURES);
    let optional = "kit = { path = \"../kit\", optional = true }\n[features]\n";
    sandbox.add("on", &format!("{optional}default = [\"kit/a\", \"kit?/b\"]"), "=== lib.rs\n");
    sandbox.add("off", &format!("{optional}default = [\"kit?/c\"]"), "=== lib.rs\n");
    let manifest = format!("{KIT}on.path = \"../on\"\noff.path = \"../off\"");
    sandbox.add("app", &manifest, "=== main.rs\nfn main() { kit::show() }");
    bundle(&sandbox, "[true, true, false]");
}

#[test]
fn a_condition_may_be_spelled_in_any_way() {
    let sandbox = Sandbox::new();
    let all = r##"[cfg!(feature = r#"a"#), cfg!(feature = "\x61"), cfg!(not(feature = "b",))]"##;
    sandbox.add(
        "app",
        "[features]\ndefault = [\"a\"]\na = []\nb = []",
        &format!("=== main.rs\nfn main() {{ print!(\"{{:?}}\", {all}) }}"),
    );
    bundle(&sandbox, "[true, true, true]");
}
