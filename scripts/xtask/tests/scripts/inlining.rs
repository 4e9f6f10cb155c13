//! The kinds of Rust that the bundler must get right. Each result is compiled under three
//! editions and run.

use crate::sandbox::{Outcome, Sandbox};
use std::process::Command;

const KIT: &str = "kit = { path = \"../kit\" }\n";

/// Bundles `app`, which must print `expected` for the input `3 4`, and without a warning.
#[track_caller]
fn bundle(sandbox: &Sandbox, expected: &str) -> String {
    sandbox.sample("app", "3 4\n", expected);
    sandbox.run(&["bundle", "app"]).expect(0, &["1 passed  AtCoder, Codeforces, Hydro, Luogu\n"]);
    let mut rustc = Command::new("rustc");
    rustc.args([
        "-Dwarnings",
        "--emit=metadata",
        "--edition=2024",
        "target/submissions/app/main.rs",
    ]);
    Outcome::of(rustc.current_dir(sandbox.path(""))).expect(0, &[]);
    sandbox.read("target/submissions/app/main.rs")
}

#[track_caller]
fn bundle_with_kit(kit: &str, app: &str, expected: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.add("kit", "", kit);
    sandbox.add("app", KIT, app);
    bundle(&sandbox, expected)
}

#[test]
fn module_layouts_and_included_files() {
    let kit = r##"
=== lib.rs
#![no_std]
#![doc = include_str!("flat/text.txt")]
pub mod folder;
pub mod flat;
pub mod inline { pub mod deep; #[path = "other.rs"] pub mod named; }
#[path = "elsewhere/x.rs"]
pub mod moved;
#[path = "elsewhere"]
pub mod shifted { pub mod r#type; }
=== folder/mod.rs
pub mod child;
=== folder/child.rs
pub const A: u8 = 1;
=== flat.rs
pub mod child;
#[path = "beside.rs"] pub mod beside;
pub mod inner { #[path = "y.rs"] pub mod named; }
=== flat/child.rs
pub const B: &str = include_str!("text.txt");
=== flat/text.txt
"# \ crate::x
=== beside.rs
pub const C: &[u8] = ::core::include_bytes!("flat/text.txt");
=== flat/inner/y.rs
pub const D: u8 = 2;
=== inline/deep.rs
pub const E: u8 = 3;
=== inline/other.rs
pub const F: u8 = 4;
=== elsewhere/x.rs
pub mod r#type;
=== elsewhere/type.rs
pub const G: u8 = 5;
"##;
    let app = r#"
=== main.rs
mod show;
fn main() { show::all() }
=== show.rs
use kit::{flat, folder, inline, moved, shifted};
pub fn all() {
    print!("{}{}{}", folder::child::A, flat::inner::named::D, inline::deep::E);
    print!("{}{}{} ", inline::named::F, moved::r#type::G, shifted::r#type::G);
    print!("{} {} {}", flat::child::B, flat::beside::C.len(), std::include_str!("word"));
}
=== word
end"#;
    bundle_with_kit(kit, app, "123455 \"# \\ crate::x 14 end");
}

#[test]
fn crate_paths_and_every_form_of_import() {
    let kit = r#"
=== lib.rs
extern crate alloc;
extern crate self as me;
pub const ONE: u8 = 1;
pub enum Side { Left = 2 }
pub mod a {
    use crate as root;
    use {crate::Side, self::b::two};
    use Side::*;
    mod b {
        pub(in crate::a) fn two() -> u8 { assert!(crate::ONE == 1); crate::ONE + me::ONE }
        pub(in crate) fn three() -> u8 { alloc::vec![crate::ONE; 3].len() as u8 }
    }
    pub(crate) const FOUR: u8 = 4;
    pub fn sum() -> u8 { two() + b::three() + root::ONE + Left as u8 + crate::a::FOUR }
}
"#;
    let app = r#"
=== main.rs
extern crate kit;
extern crate kit as alias;
const OWN: u8 = 7;
mod plain { use kit; pub const N: u8 = kit::ONE; }
mod renamed { use kit as k; pub const N: u8 = k::ONE + alias::ONE; }
mod grouped { use kit::{self, a::{self as sums}}; pub fn n() -> u8 { sums::sum() + kit::ONE } }
mod rooted { use ::kit::ONE; use ::{kit::Side, std::cmp::max}; pub fn n() -> u8 { max(ONE, Side::Left as u8) } }
mod listed { pub use {kit::*}; }
fn side() -> ::kit::Side { return ::kit::Side::Left; }
fn main() {
    use kit::ONE as INNER;
    let cast: &'static ::kit::Side = &kit::Side::Left;
    println!("{} {} {} {} {}", plain::N, renamed::N, grouped::n(), rooted::n(), listed::ONE);
    println!("{} {} {}", side() as u8, crate::OWN + INNER, matches!(cast, crate::kit::Side::Left));
}
"#;
    bundle_with_kit(kit, app, "1 2 13 2 1 2 8 true");
}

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
    let sandbox = Sandbox::new();
    sandbox.add("kit", "", kit);
    sandbox.add("app", &format!("{KIT}proconio.workspace = true"), app);
    bundle(&sandbox, "6 7 8 10 6");
}

#[test]
fn look_alikes_stay_untouched() {
    let kit = r##"
=== lib.rs
// crate::one and mod gone; in a comment
pub fn text() -> &'static str { r#"crate::x
    /// $crate #[cfg(test)] mod y;


    include_str!("z")"# }
pub fn kit() -> u8 { 5 }
"##;
    let app = r#"
=== main.rs
/* kit::text in a comment */
mod own {
    pub mod kit { pub const N: u8 = 1; }
    pub fn n() -> u8 { kit::N * below::n() }
    mod below { use super::*; pub fn n() -> u8 { kit::N } }
}
mod namesake { use kit::kit; pub fn n() -> u8 { kit() + kit::kit() } }
struct Bag { kit: u8 }
impl Bag { fn kit<T>(&self) -> u8 { self.kit } }
fn cfg(test: u8) -> u8 { test }
fn main() {
    use own::{kit::N};
    let (kit, test) = (2, 3);
    let bag = Bag { kit: kit };
    println!("kit::text {} {} {} {} {}", bag.kit::<u8>(), own::n(), N, namesake::n(), cfg(test));
    println!("{} {:?}", kit, kit::text());
}
"#;
    let text = r#""crate::x\n    /// $crate #[cfg(test)] mod y;\n\n\n    include_str!(\"z\")""#;
    let file = bundle_with_kit(kit, app, &format!("kit::text 2 1 1 10 3 2 {text}"));
    assert!(file.contains("// crate::one and mod gone; in") && file.contains("/* kit::text in"));
}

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

#[test]
fn crlf_a_bom_non_ascii_text_and_no_final_newline() {
    let kit = "=== lib.rs\n\u{feff}/// 説明\r\n#[path = \"道.rs\"] pub mod road; // é\
               === 道.rs\n\u{feff}pub const 名: &str = \"é\r\nü\"; pub const N: usize = crate::road::名.len(); // 終";
    let app = "=== main.rs\n\u{feff}#![forbid(unsafe_code)]\r\n// こんにちは\r\n\
               fn main() { println!(\"→ {}\", kit::road::N); } // 終";
    let file = bundle_with_kit(kit, app, "→ 5");
    assert!(file.contains("// こんにちは\n") && !file.contains(['\r', '\u{feff}']));
}

#[test]
fn unused_library_items_go_and_indirectly_used_ones_stay() {
    let kit = r#"
=== lib.rs
pub use self::inner::{Shape as Figure, UNUSED_TYPE, Twice};
pub use self::inner::UNUSED_FN as UNUSED_ALIAS;
const WIDTH: usize = 3;
pub mod UNUSED_MODULE { use std::fmt; pub fn UNUSED_TOO() {} }
mod inner {
    pub struct UNUSED_TYPE;
    impl Default for UNUSED_TYPE { fn default() -> Self { UNUSED_TYPE } }
    pub fn UNUSED_FN() {}
    pub struct Shape;
    impl Shape {
        pub fn by_macro(&self) -> u8 { 1 }
        pub fn by_path(&self) -> u8 { 2 }
        pub fn UNUSED_METHOD(&self) {}
    }
    impl std::fmt::Display for Shape {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            use crate::WIDTH;
            write!(f, "{:-<WIDTH$}", "")
        }
    }
    pub trait Twice { fn twice(self) -> u8; }
    type Byte = u8;
    impl Twice for Byte { fn twice(self) -> u8 { 2 * self } }
}
"#;
    let app = r#"
=== main.rs
use kit::*;
macro_rules! call { ($method:ident) => { Figure.$method() }; }
fn main() {
    let two = Some(&Figure).map(Figure::by_path).unwrap();
    println!("{} {} {}", call!(by_macro), two.twice(), Figure);
}
"#;
    assert!(!bundle_with_kit(kit, app, "1 4 ---").contains("UNUSED"));
}

#[test]
fn a_crate_s_own_library_and_renamed_libraries_of_libraries() {
    let sandbox = Sandbox::new();
    sandbox.add("base-kit", "", "=== lib.rs\npub fn n() -> u8 { 9 }");
    sandbox.add(
        "kit",
        "base = { path = \"../base-kit\", package = \"base-kit\" }",
        "=== lib.rs\npub use base::n;",
    );
    let app = "=== lib.rs\npub fn n() -> u8 { kit::n() + 1 }\n\
               === main.rs\nmod libs { pub const N: u8 = 1; }\nfn main() { println!(\"{}\", app::n() + libs::N) }";
    sandbox.add("app", KIT, app);
    bundle(&sandbox, "11");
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
fn a_library_keeps_its_privacy_and_what_works_unnamed() {
    let kit = r#"
=== lib.rs
pub use self::{sets::{Dsu, Range}, tree::Tree};
mod sets { pub struct Dsu; pub struct Range; }
mod dice { pub fn roll() -> u8 { fastrand::u8(..) } }
pub mod tree {
    pub struct Tree(pub Vec<u8>);
    impl Tree { pub(crate) fn len(&self) -> usize { self.0.len() } }
    impl std::ops::Deref for Tree { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0[1..] } }
}
const WIDTH: usize = 3;
/*
// */
pub fn unused() {}
pub trait Bits { fn bits(self) -> String; }
impl Bits for std::ops::Range<u8> { fn bits(self) -> String { format!("{:0WIDTH$b}", self.end) } }
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;
"#;
    let app = "=== main.rs\nuse kit::*;\nfn main() { println!(\"{} {}\", Tree(vec![0; 4]).len(), (0..2).bits()) }";
    let sandbox = Sandbox::new();
    sandbox.add("kit", "fastrand.workspace = true", kit);
    sandbox.add("app", KIT, app);
    assert!(bundle(&sandbox, "3 010").contains("static ALLOCATOR"));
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
