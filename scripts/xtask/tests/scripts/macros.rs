//! Macros keep their meaning in one file, or the bundle is refused.

use crate::inlining::{KIT, bundle, bundle_with_kit};
use crate::sandbox::Sandbox;

#[test]
fn exported_macros_by_path_by_import_and_by_macro_use() {
    let kit = r#"
=== lib.rs
pub fn double(n: u32) -> u32 { 2 * n }
pub mod macros {
    #[macro_export]
    macro_rules! twice { ($n:expr) => { $crate::double($n) }; }
    #[macro_export]
    macro_rules! sum { () => { 0 }; ($n:expr $(, $rest:expr)*) => { $n + $crate::sum!($($rest),*) }; }
    #[macro_export(local_inner_macros)]
    macro_rules! fourfold { ($n:expr) => { twice!(twice!($n)) }; }
    pub use twice as doubled;
    pub fn six() -> u32 { twice!(3) }
}
"#;
    let app = r#"
=== main.rs
#[macro_use]
extern crate kit;
use kit::sum as total;
use proconio::{input, marker::Usize1};
mod inner { pub fn eight() -> u32 { fourfold!(2) } }
fn main() {
    input! { a: u32 }
    proconio::input! { b: Usize1 }
    println!("{} {} {}", kit::twice!(a), total!(a, b as u32, 1), inner::eight());
    println!("{} {}", kit::macros::doubled!(5), kit::macros::six());
}
"#;
    let sandbox = Sandbox::with_libraries();
    sandbox.add("kit", "", kit);
    sandbox.add("app", &format!("{KIT}proconio.workspace = true"), app);
    bundle(&sandbox, "6 7 8\n10 6");
}

#[test]
fn a_macro_keeps_its_meaning_whatever_shares_its_name() {
    let kit = r#"
=== lib.rs
pub mod a { macro_rules! pick { () => { 1 } } pub fn n() -> u8 { pick!() } }
mod b { #[macro_export] macro_rules! pick { () => { 2 } } }
mod c { #[macro_export] macro_rules! max { ($a:expr) => { $a } } }
#[cfg(debug_assertions)] mod on { #[macro_export] macro_rules! debug { () => {} } }
#[cfg(not(debug_assertions))] mod off { #[macro_export] macro_rules! debug { () => {} } }
#[macro_export] macro_rules! modulus { () => { if cfg!(feature = "big") { 7 } else { 3 } } }
pub mod d { use crate::pick; pub fn show() { println!("{}", pick!()) } }
"#;
    let app = r#"
=== main.rs
#[macro_use(max, debug)]
extern crate kit;
use std::cmp::max;
macro_rules! println { ($($t:tt)*) => { eprintln!($($t)*) } }
macro_rules! pick { () => { 9 } }
fn main() {
    println!("not for the judge");
    debug!();
    print!("{} {} {} {} ", kit::a::n(), pick!(), max(0, max!(4)), kit::modulus!());
    kit::d::show();
}
"#;
    let sandbox = Sandbox::new();
    sandbox.add("kit", "", kit);
    sandbox.add("app", &format!("{KIT}[features]\ndefault = [\"big\"]\nbig = []"), app);
    bundle(&sandbox, "1 9 4 7 2");
}

#[test]
fn a_bare_crate_in_an_exported_macro_is_the_caller_s() {
    let kit = r#"
=== lib.rs
pub const N: u8 = 1;
#[macro_export] macro_rules! both { () => { crate::N * 10 + $crate::N } }
#[macro_export] macro_rules! declare { () => { pub(crate) const M: u8 = 3; } }
#[macro_export] macro_rules! own { () => { crate::N } }
declare!();
pub fn n() -> u8 { own!() + M }
"#;
    let app = r#"
=== main.rs
const N: u8 = 2;
kit::declare!();
fn main() { println!("{} {} {}", kit::both!(), M, kit::n()) }
"#;
    bundle_with_kit(kit, app, "21 3 4");
}

#[test]
fn an_exported_macro_sees_the_features_of_the_crate_that_calls_it() {
    let kit = r#"
=== lib.rs
#[macro_export] macro_rules! size { () => { if cfg!(feature = "big") { 7 } else { 3 } } }
pub fn size() -> u8 { size!() }
"#;
    let sandbox = Sandbox::new();
    sandbox.add("kit", "[features]\ndefault = [\"big\"]\nbig = []", kit);
    sandbox.add("app", KIT, "=== main.rs\nfn main() { print!(\"{}\", kit::size()) }");
    bundle(&sandbox, "7");

    sandbox.add(
        "app",
        KIT,
        "=== main.rs\nfn main() { print!(\"{}\", kit::size() + kit::size!()) }",
    );
    sandbox.run(&["bundle"]).expect(1, &["the macro `size` cannot be inlined"]);
}

#[test]
fn an_exported_macro_includes_the_file_beside_its_caller() {
    let kit = "=== lib.rs\n#[macro_export] macro_rules! data { () => { include_str!(\"data.txt\") } }\n\
               === data.txt\nbeside the definition";
    let app =
        "=== main.rs\nfn main() { print!(\"{}\", kit::data!()) }\n=== data.txt\nbeside the caller";
    bundle_with_kit(kit, app, "beside the caller");
}

#[test]
fn macro_use_takes_what_a_library_re_exports() {
    let sandbox = Sandbox::new();
    let base = "=== lib.rs\n#[rustfmt::skip] #[macro_export] macro_rules! dbg { ($n:expr) => { print!(\"{}\", $n) } }";
    sandbox.add("base", "", base);
    sandbox.add("app", KIT, "=== main.rs\n#[macro_use] extern crate kit;\nfn main() { dbg!(2); }");
    for export in ["dbg", "*"] {
        sandbox.add(
            "kit",
            "base.path = \"../base\"",
            &format!("=== lib.rs\npub use base::{export};"),
        );
        bundle(&sandbox, "2");
    }
}

#[test]
fn a_library_may_take_an_imported_crate_s_macros() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    let kit = "#[macro_use] extern crate itertools;\npub fn n() -> usize { iproduct!(0..2, 0..3).count() }";
    sandbox.add("kit", "itertools.workspace = true", &format!("=== lib.rs\n{kit}"));
    sandbox.add("app", KIT, "=== main.rs\nfn main() { print!(\"{}\", kit::n()) }");
    sandbox.sample("app", "", "6");
    sandbox.run(&["bundle"]).expect(0, &["1 passed  AtCoder, Codeforces"]);
    sandbox.set_homepage("app", "https://atcoder.jp");
    sandbox.run(&["bundle"]).expect(0, &["1 passed  AtCoder only (imports itertools)"]);
}

const LEAF: &str = "=== lib.rs\npub fn one() -> u8 { 1 }";

#[test]
fn a_macro_s_variable_is_no_keyword() {
    let kit = r#"
=== lib.rs
pub struct Mint<const M: u32>;
impl<const M: u32> Mint<M> { pub const MODULUS: u32 = M; }
#[macro_export] macro_rules! alias { ($mod:expr) => { type M = $crate::Mint<$mod>; } }
#[macro_export] macro_rules! call { ($include:ident, $use:expr) => { $include!("{}", $use) } }
"#;
    let app = "=== main.rs\nkit::alias!(7);\nfn main() { kit::call!(print, M::MODULUS) }";
    bundle_with_kit(kit, app, "7");
}

#[test]
fn a_crate_s_name_may_go_through_a_macro() {
    let sandbox = Sandbox::new().with_all_judges();
    sandbox.add("leaf", "", LEAF);
    let leaf = "leaf.path = \"../leaf\"\n";
    let bring = "macro_rules! bring { ($lib:ident) => { pub use $lib::{self, *}; } }";
    sandbox.add(
        "kit",
        leaf,
        &format!("=== lib.rs\n{bring} bring!(leaf); pub struct Tree {{ pub leaf: u8 }}"),
    );
    sandbox.sample("app", "", "2");
    for main in [
        "fn main() { print!(\"{}\", kit::one() + kit::leaf::one()) }",
        &format!(
            "{bring} mod m {{ bring!(leaf); }} fn main() {{ print!(\"{{}}\", m::one() * 2) }}"
        ),
        "macro_rules! of { ($lib:ident) => { $lib::one() } } fn main() { print!(\"{}\", of!(leaf) + 1) }",
        "macro_rules! head { () => { extern crate leaf as l; } } head!();
         fn main() { print!(\"{}\", l::one() + 1) }",
    ] {
        sandbox.add("app", &format!("{KIT}{leaf}"), &format!("=== main.rs\n{main}"));
        sandbox.run(&["bundle"]).expect(0, &["1 passed  AtCoder, Codeforces"]);
    }
}

#[test]
fn a_variable_named_like_a_dependency_imports_nothing() {
    let sandbox = Sandbox::with_libraries();
    let main = "=== main.rs\nfn main() { let itertools = 1; print!(\"{}\", itertools) }";
    sandbox.add("app", "itertools.workspace = true", main);
    bundle(&sandbox, "1");
}

#[test]
fn the_solution_s_macros_do_not_reach_into_a_library() {
    let kit = r#"
=== lib.rs
#[macro_export] macro_rules! show { ($n:expr) => { println!("{}", $n) } }
pub fn first() { use proconio::input; input! { n: u8 } show!(n); }
pub fn second() { use proconio::*; input! { n: u8 } show!(n); }
"#;
    let app = r#"
=== main.rs
//! The head stays on top.
#![allow(unused_macros)]
macro_rules! input { () => {} }
macro_rules! println { ($($all:tt)*) => { print!("mine") } }
fn main() { kit::first(); kit::second(); kit::show!(5); }
"#;
    let sandbox = Sandbox::with_libraries();
    sandbox.add("kit", "proconio.workspace = true", kit);
    sandbox.add("app", KIT, app);
    bundle(&sandbox, "3\n4\nmine");
}

#[test]
fn a_feature_that_is_passed_to_a_macro_is_never_lost_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.add("app", KIT, "=== main.rs\nfn main() { print!(\"{}\", kit::big()) }");
    for (arm, argument) in [
        ("($c:meta) => { cfg!($c) }", "feature = \"big\""),
        ("($c:meta) => { cfg!(any(feature = \"big\", $c)) }", "any()"),
        ("($k:ident, $c:literal) => { cfg!($k = $c) }", "feature, \"big\""),
        ("($c:literal) => { cfg!(all(feature = $c)) }", "\"big\""),
    ] {
        let kit = format!(
            "=== lib.rs\nmacro_rules! on {{ {arm} }} pub fn big() -> bool {{ on!({argument}) }}"
        );
        sandbox.add("kit", "[features]\ndefault = [\"big\"]\nbig = []", &kit);
        sandbox
            .run(&["bundle"])
            .expect(1, &["`on` cannot be inlined: it mixes a feature with its arguments"]);
        sandbox.add("kit", "[features]\nbig = []", &kit);
        sandbox.sample("app", "", "false");
        sandbox.run(&["bundle"]).expect(0, &["1 passed"]);
    }

    let kit = "=== lib.rs
        macro_rules! on { ($c:meta) => {{ let mut on = false; #[$c] { on = true; } on }} }
        pub fn big() -> bool { on!(cfg(feature = \"big\")) }";
    for (features, answer) in [("default = ['big']", "true"), ("", "false")] {
        sandbox.add("kit", &format!("[features]\nbig = []\n{features}"), kit);
        sandbox.sample("app", "", answer);
        sandbox.run(&["bundle"]).expect(0, &["1 passed"]);
    }
}

#[test]
fn a_macro_that_is_renamed_or_passed_on_is_not_captured_either() {
    let app = "=== main.rs\nmacro_rules! print { ($s:expr) => { std::print!(\"mine\") } }
               fn main() { kit::f(); print!(0) }";
    for kit in [
        "use print as p; pub fn f() { p!(\"kit \") }",
        "macro_rules! with { ($m:ident) => { $m!(\"kit \") } } pub fn f() { with!(print) }",
    ] {
        let sandbox = Sandbox::new();
        sandbox.add("kit", "", &format!("=== lib.rs\n{kit}"));
        sandbox.add("app", KIT, app);
        sandbox.sample("app", "", "kit mine");
        sandbox.run(&["bundle"]).expect(0, &["1 passed"]);
    }
}

#[test]
fn an_exported_macro_in_a_function_keeps_its_variables() {
    let kit = "=== lib.rs\npub fn f() -> u8 { let x = 5; #[macro_export] macro_rules! m { () => { x } } m!() }";
    bundle_with_kit(kit, "=== main.rs\nfn main() { print!(\"{}\", kit::f()) }", "5");
}

#[test]
fn a_bare_call_that_cargo_gives_to_the_solution_s_macro_is_refused() {
    let kit = |export: &str, call: &str| {
        format!(
            "=== lib.rs\n#[macro_export] macro_rules! modulus {{ () => {{ 7 }} }}
             #[{export}] macro_rules! mul {{ ($a:expr) => {{ $a % {call}!() }} }}"
        )
    };
    let app = "=== main.rs\nmacro_rules! modulus { () => { 5 } }
               fn main() { print!(\"{} {}\", kit::mul!(13), modulus!()) }";
    bundle_with_kit(&kit("macro_export", "$crate::modulus"), app, "6 5");
    bundle_with_kit(&kit("macro_export(local_inner_macros)", "modulus"), app, "6 5");

    let sandbox = Sandbox::new();
    sandbox.add("kit", "", &kit("macro_export", "modulus"));
    sandbox.add("app", KIT, app);
    sandbox.run(&["bundle"]).expect(1, &["`mul` cannot be inlined: it calls `modulus!`"]);
}
