//! The kinds of Rust that the bundler must get right. Each result is compiled under three
//! editions and run.

use crate::sandbox::{Finished, Sandbox};
use std::process::Command;

pub const KIT: &str = "kit = { path = \"../kit\" }\n";

/// Bundles `app`, which must print `expected` for the input `3 4`, and without a warning.
#[track_caller]
pub fn bundle(sandbox: &Sandbox, expected: &str) -> String {
    sandbox.copy("scripts/judges.toml");
    sandbox.sample("app", "3 4\n", expected);
    sandbox
        .run(&["bundle", "app"])
        .expect(0, &["1 passed  AtCoder, Codeforces, Hydro", ", Luogu\n"]);
    let mut rustc = Command::new("rustc");
    rustc.args([
        "-Dwarnings",
        "--emit=metadata",
        "--edition=2024",
        "target/submissions/app/main.rs",
    ]);
    Finished::of(rustc.current_dir(sandbox.path(""))).expect(0, &[]);
    sandbox.read("target/submissions/app/main.rs")
}

#[track_caller]
pub fn bundle_with_kit(kit: &str, app: &str, expected: &str) -> String {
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
    bundle_with_kit(kit, app, "123455 \"# \\ crate::x\n 14 end");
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
    bundle_with_kit(kit, app, "1 2 13 2 1\n2 8 true");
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
    let file = bundle_with_kit(kit, app, &format!("kit::text 2 1 1 10 3\n2 {text}"));
    assert!(!file.contains("in a comment\n") && file.contains("/* kit::text in a comment */"));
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
fn libraries_may_share_a_name_lack_std_or_be_of_an_older_edition() {
    let sandbox = Sandbox::new();
    let lib = "[lib]\nname = \"util\"";
    let no_std =
        "#![no_std]\n#[macro_use] extern crate alloc;\npub fn n() -> usize { vec![0; 2].len() }";
    sandbox.add("one", lib, &format!("=== lib.rs\n{no_std}"));
    sandbox.add("two", lib, "=== lib.rs\npub fn gen() -> usize { 3 }");
    let manifest = sandbox.read("crates/two/Cargo.toml");
    sandbox.write("crates/two/Cargo.toml", manifest.replace("2024", "2021"));
    let both = "a = { path = \"../one\", package = \"one\" }\nb = { path = \"../two\", package = \"two\" }";
    let main = "let (n,) = (#[cfg(test)] 1, a::n()); print!(\"{}\", n * b::r#gen())";
    sandbox.add("app", both, &format!("=== main.rs\nfn main() {{ {main} }}"));
    bundle(&sandbox, "6");
}

#[test]
fn a_library_is_spared_the_solution_s_lints_but_not_its_edition() {
    let sandbox = Sandbox::new();
    let add_kit = |text: &str| {
        sandbox.add("kit", "", &format!("=== lib.rs\n{text}"));
        let manifest = sandbox.read("crates/kit/Cargo.toml");
        sandbox.write("crates/kit/Cargo.toml", manifest.replace("2024", "2018"));
    };
    sandbox.add(
        "app",
        KIT,
        "=== main.rs\n#![deny(warnings)]\nfn main() { print!(\"{}\", kit::N()) }",
    );
    add_kit(
        "static mut V: Vec<u8> = Vec::new(); pub fn N() -> usize { unsafe { V.push(0); V.len() } }",
    );
    bundle(&sandbox, "1");
    add_kit("pub fn N() -> u8 { *[1].into_iter().next().unwrap() }");
    sandbox.run(&["bundle"]).expect(1, &["kit is of edition 2018", "`cargo fix --edition -p kit`"]);
}

#[test]
fn a_library_of_another_edition_gets_a_warning() {
    let sandbox = Sandbox::with_libraries();
    sandbox.add("kit", "", "=== lib.rs\npub fn f() {}");
    let main = "=== main.rs\nfn main() { kit::f(); gridkit::at(0, 0); }";
    sandbox.add("app", &format!("{KIT}gridkit.workspace = true"), main);
    assert!(!sandbox.run(&["bundle"]).expect(0, &[]).stderr.contains("edition"));
    let manifest = sandbox.read("crates/app/Cargo.toml");
    sandbox.write("crates/app/Cargo.toml", manifest.replace("2024", "2021"));
    sandbox
        .run(&["bundle"])
        .expect(0, &["warning: app: one file has one edition, so 2021 is forced on kit;"]);
}
