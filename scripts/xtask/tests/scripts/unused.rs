//! What a solution does not use stays out of its file.

use crate::inlining::{KIT, bundle, bundle_with_kit};
use crate::itertools_calls::CODEFORCES;
use crate::sandbox::{Sandbox, repository};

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
    let sandbox = Sandbox::with_libraries();
    sandbox.add("kit", "fastrand.workspace = true", kit);
    sandbox.add("app", KIT, app);
    assert!(bundle(&sandbox, "3 010").contains("static ALLOCATOR"));
}

#[test]
fn a_method_behind_an_alias_is_not_lost_to_deref() {
    let kit = r#"
=== lib.rs
pub struct Bag(pub Vec<u8>);
impl std::ops::Deref for Bag { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
mod m { use super::Bag as B; impl B { pub fn len(&self) -> usize { 100 } } }
"#;
    bundle_with_kit(
        kit,
        "=== main.rs\nfn main() { print!(\"{}\", kit::Bag(vec![]).len()) }",
        "100",
    );
}

#[test]
fn the_maze_of_gridkit_s_readme_gets_only_the_operations_that_it_uses() {
    let readme = std::fs::read_to_string(repository().join("crates/gridkit/README.md")).unwrap();
    let block = readme.split("```").nth(1).unwrap();
    let (_language, maze) = block.split_once('\n').unwrap();
    let sandbox = Sandbox::with_libraries().with_all_judges();
    sandbox.add(
        "app",
        "gridkit.workspace = true\nproconio.workspace = true",
        &format!("=== main.rs\n{maze}"),
    );
    sandbox.sample("app", "2 4\n.##G\n.#..\n", "5\n");
    sandbox.run(&["bundle"]).expect(0, &["1 passed  AtCoder, Codeforces"]);
    let file = sandbox.read("target/submissions/app/main.rs");
    assert!(file.contains("fn search"));
    for unused in [
        "from_rows",
        "spaced",
        "crop",
        "ray",
        "bounds",
        "transposed",
        "rotated",
        "run",
        "costs",
        "components",
        "wrapping_shift",
        "from_letter",
        "route",
        "sums",
        "words",
        "wrapping_step",
        "iter",
        "iter_mut",
        "to_vec",
    ] {
        assert!(
            !file.contains(&format!("fn {unused}(")) && !file.contains(&format!("fn {unused}<")),
            "{unused}"
        );
    }
}

#[test]
fn an_unused_import_and_a_debug_line_cost_no_judge_and_no_byte() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    let bundle = |imports: &str, debug: &str| {
        let crates = "itertools.workspace = true\nproconio.workspace = true\nnum-traits = '0.2'";
        let main = format!(
            "{imports}fn main() {{\nproconio::input! {{ pow: u8 }}\n{debug}print!(\"{{pow}}\")\n}}"
        );
        sandbox.add("app", crates, &format!("=== main.rs\n{main}"));
        sandbox.set_homepage("app", CODEFORCES);
        sandbox.run(&["bundle", "--no-samples", "--stdout", "app"]).expect(0, &[]).stdout
    };
    let imports = "use itertools::Itertools;\nuse num_traits::pow;\nuse proconio::fastout;\n";
    let debug = "#[cfg(debug_assertions)]\neprintln!(\"{}\", (0..pow).join(\" \"));\n";
    assert_eq!(bundle(imports, debug), bundle("", ""));
}

#[test]
fn an_unused_import_goes_whatever_else_the_file_has_and_a_used_one_is_named() {
    let sandbox = Sandbox::with_libraries().with_all_judges();
    let main = "=== main.rs
        #[macro_use] extern crate num_traits;
        pub use {num_traits::{float::*, Zero}, std::cmp::max};
        use num_traits::Pow;
        macro_rules! never_called { () => { num_traits::pow(2, 2) } }
        fn main() {
            use num_traits::One;
            #[cfg(not(ONLINE_JUDGE))] eprintln!(\"{}\", u8::one());
            print!(\"{}\", max(1, 2));
        }";
    sandbox.add("app", "num-traits = '0.2'", main);
    sandbox.set_homepage("app", CODEFORCES);
    sandbox.sample("app", "", "2");
    sandbox.run(&["bundle"]).expect(0, &["1 passed  Codeforces only"]);
    sandbox.replace("crates/app/src/main.rs", "max(1, 2)", "Pow::pow(2, 1u8)");
    sandbox.replace("crates/app/src/main.rs", "#[macro_use] extern crate num_traits;", "");
    let place = "imports num-traits\ncrates/app/src/main.rs:3: use num_traits::Pow;\n";
    sandbox.run(&["bundle"]).expect(1, &[place]);
}

#[test]
fn a_sweep_that_breaks_the_file_is_undone() {
    // Only the compiler sees that the last impl is for `Bag`.
    let kit = "=== lib.rs\npub struct Bag; pub struct Key; pub trait Pick { type Out; }
               impl Pick for Key { type Out = Bag; }
               impl Default for <Key as Pick>::Out { fn default() -> Bag { Bag } }";
    let sandbox = Sandbox::new();
    sandbox.add("kit", "", kit);
    sandbox.add("app", KIT, "=== main.rs\nfn main() { kit::Bag::default(); }");
    sandbox.run(&["bundle"]).expect(0, &["the libraries are kept whole"]);
}

#[test]
fn what_is_called_without_its_name_stays() {
    let kit = r#"
=== lib.rs
pub struct Out(pub Vec<u8>);
impl Out { pub fn write_fmt(&mut self, text: std::fmt::Arguments) { print!("{}", text) } }
impl std::ops::Deref for Out { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
impl std::ops::DerefMut for Out { fn deref_mut(&mut self) -> &mut Vec<u8> { &mut self.0 } }
pub trait Cell { fn n(self) -> u8; }
impl Cell for char { fn n(self) -> u8 { 2 } }
pub trait Other { fn n(&self) -> u8 { 0 } }
impl<T> Other for T {}
#[warn(overflowing_literals)] pub const WRAPPED: u8 = 257;
"#;
    let app = "=== main.rs\n#![allow(unused)]\nuse kit::*; use std::io::Write;
               fn main() { writeln!(Out(vec![]), \"{} {}\", 'a'.n(), WRAPPED); }";
    bundle_with_kit(kit, app, "2 1");
}

#[test]
fn a_warning_names_only_the_libraries_that_the_file_holds() {
    let sandbox = Sandbox::new();
    let mut parts = String::new();
    let mut kit = String::from("=== lib.rs\n");
    for name in ["a", "b", "c", "d", "e"] {
        sandbox.add(name, "", "=== lib.rs\npub fn f() {}");
        let manifest = format!("crates/{name}/Cargo.toml");
        sandbox.write(&manifest, sandbox.read(&manifest).replace("2024", "2021"));
        parts += &format!("{name}.path = '../{name}'\n");
        kit += &format!("pub use {name}::f as {name}_f;");
    }
    sandbox.add("kit", &parts, &kit);
    for (calls, named) in [("b_f()", "b"), ("a_f(); c_f(); d_f(); e_f()", "a, c, d and 1 more")] {
        sandbox.add("app", KIT, &format!("=== main.rs\nuse kit::*; fn main() {{ {calls} }}"));
        sandbox.run(&["bundle"]).expect(0, &[&format!("2024 is forced on {named}; ")]);
    }
}
