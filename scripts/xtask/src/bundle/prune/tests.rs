//! What has `GONE` in its name must go, and what has `stays` must stay.

use super::{Dead, LINTS, prune, sweep};
use crate::compiler::Compiler;
use crate::fault;
use std::path::Path;

fn file(library: &str, solution: &str) -> String {
    format!("{solution}\nmod libs {{ pub mod kit {{\n{library}\n}} }}")
}

#[track_caller]
fn assert_pruned(whole: &str, pruned: &str) {
    let count = |text: &str| text.to_lowercase().matches("stays").count();
    assert!(!pruned.contains("GONE"), "{pruned}");
    assert_eq!(count(pruned), count(whole), "{pruned}");
}

/// Without the compiler's word.
#[track_caller]
fn check_sweep(library: &str, solution: &str) {
    let whole = file(library, solution);
    assert_pruned(&whole, &sweep(&whole, "libs", &Dead::At(Vec::new())).unwrap());
}

/// With it.
#[track_caller]
fn check_prune(library: &str, solution: &str) {
    let compiler = Compiler::find(Path::new(".")).unwrap();
    let flags = LINTS.map(|lint| format!("--force-warn={lint}"));
    let compile = |text: &str| Ok(fault::catch(compiler.check(text, "2021", &flags))?.ok());
    let whole = file(library, solution);
    let pruned = prune(&whole, "libs", compile).unwrap();
    assert_pruned(&whole, &pruned);
    compiler.check(&pruned, "2021", &[]).unwrap();
}

#[test]
fn what_no_path_reaches_goes() {
    check_sweep(
        "pub use self::{a::{Stays, GONE_TYPE}, GONE_MODULE::{f, g}};
         mod a { pub struct Stays; pub struct GONE_TYPE; pub trait GONE_TRAIT {} type GONE_ALIAS = u8; }
         mod GONE_MODULE { use std::io::Write; pub fn f() {} pub fn g() {} }",
        "use libs::kit::Stays;",
    );
}

#[test]
fn a_namesake_in_another_module_keeps_nothing() {
    check_sweep(
        "pub mod a { pub fn f() { stays() } fn stays() {} } pub mod b { pub fn f() { GONE() } }",
        "fn main() { libs::kit::a::f() }",
    );
}

#[test]
fn paths_are_found_behind_globs_and_in_blocks_and_format_strings() {
    check_sweep(
        "pub use self::a::*;
         mod a { pub fn f() { use super::b::{stays, *}; stays(stays_too) } }
         mod b { pub fn stays() { print!(\"{:0width_stays$}\") } pub fn stays_too() {}
                 const width_stays: usize = 1; pub fn GONE() {} }",
        "use libs::kit::*; fn main() { f() }",
    );
}

#[test]
fn a_macro_s_paths_count_where_it_is_called() {
    check_sweep(
        "macro_rules! m { ($f:ident) => { near_stays(); $crate::libs::kit::b::$f() } }
         pub mod a { pub fn f() { m!(far_stays) } fn near_stays() {} }
         mod b { pub fn far_stays() {} pub fn GONE() {} }",
        "use libs::kit::a::f;",
    );
}

#[test]
fn an_impl_goes_with_any_type_or_trait_in_its_header() {
    check_sweep(
        "pub struct Bag; pub trait Read {} struct GONE; struct T; type Alias = Bag;
         mod m { use super::{*, Bag as B};
                 impl B { fn stays() {} }
                 impl Alias { fn stays_too() {} }
                 impl<T> Read for Vec<T> { type Stays = (); }
                 impl Read for GONE {}
                 impl From<GONE> for Bag {} }",
        "use libs::kit::{Bag, Read};",
    );
}

#[test]
fn a_trait_stays_where_it_is_in_scope_and_a_member_is_named() {
    check_sweep(
        "pub use self::a::Stays as _;
         mod a { pub trait Stays { fn twice(); } pub trait GONE { fn twice(); } }
         pub trait GONE_TOO { fn thrice(); }",
        "use libs::kit::*; fn main() { 1.twice() }",
    );
}

#[test]
fn a_macro_call_stays_with_what_it_implements_or_declares() {
    check_sweep(
        "pub trait Read {}
         macro_rules! read { ($t:ty) => { impl super::Read for $t {} } }
         macro_rules! wrap { ($name:ident) => { pub struct $name; impl super::Read for $name {} } }
         mod a { read!(Stays); }
         mod b { wrap!(GONE); impl super::Read for Vec<GONE> {} }
         pub mod c { wrap!(StaysToo); }",
        "use libs::kit::{Read, c::StaysToo};",
    );
}

#[test]
fn what_acts_without_being_named_stays() {
    check_sweep(
        "#[global_allocator] static A: Stays = Stays; static GONE: u8 = 0;
         const _: () = stays(); fn f() { impl Bag { fn stays_too() {} } }",
        "",
    );
}

#[test]
fn methods_arms_and_imports_go_on_the_compiler_s_word() {
    check_prune(
        "use std::fmt::Write as Stays; use std::io::Read as GONE_IMPORT;
         pub struct Bag;
         impl Bag {
             pub fn stays(&self) { String::new().write_str(\"\").unwrap(); Vec::<u8>::new().len(); }
             pub fn len(&self) { GONE() }
             fn _GONE(&self) { crate::__m!(GONE_ARM) }
         }
         fn GONE() {}
         #[macro_export] macro_rules! __m { (GONE_ARM) => { () }; (arm_stays) => { () } }
         pub use crate::__m as m;",
        "fn main() { libs::kit::Bag.stays(); libs::kit::m!(arm_stays) }",
    );
}

#[test]
fn dead_code_that_stays_keeps_what_it_calls() {
    check_prune(
        "pub struct Bag; impl Bag { fn stays() {} fn GONE() {} }
         pub trait Two { fn used() {} fn unused() {} }
         impl Two for Bag { fn unused() { Bag::stays() } }",
        "use libs::kit::*; fn main() { Bag::used() }",
    );
}

#[test]
fn code_that_only_the_judge_compiles_keeps_what_it_needs() {
    check_prune(
        "pub use std::io::Read as Stays; pub struct Bag;
         impl Bag { pub fn stays() {} pub fn GONE() {} }
         #[macro_export] macro_rules! __m { () => {}; (arm_stays) => {} }",
        "use libs::kit::*;
         fn main() { __m!(); #[cfg(atcoder)] { Bag::stays(); __m!(arm_stays); } }",
    );
}

#[test]
fn a_sweep_that_breaks_the_file_is_undone() {
    // Only the compiler sees that the last impl is for `Bag`.
    check_prune(
        "pub struct Bag; pub struct Stays; pub trait Pick { type Out; }
         impl Pick for Stays { type Out = Bag; }
         impl Default for <Stays as Pick>::Out { fn default() -> Bag { Bag } }",
        "fn main() { libs::kit::Bag::default(); }",
    );
}

#[test]
fn an_unused_method_may_need_a_missing_crate() {
    check_prune(
        "pub struct Bag; impl Bag { pub fn stays() {} pub fn GONE() { missing::f() } }",
        "fn main() { libs::kit::Bag::stays() }",
    );
}
