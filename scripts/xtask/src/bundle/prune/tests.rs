//! What has `GONE` in its name must go, and what has `stays` must stay.

use super::{LINTS, prune};
use crate::programs::compiler::Compiler;
use std::path::Path;

fn file(library: &str, solution: &str) -> String {
    format!("{solution}\nmod libs {{\npub mod kit {{\n{library}\n}}\n}}\n")
}

#[track_caller]
fn assert_pruned(whole: &str, pruned: &str) {
    let count = |text: &str| text.to_lowercase().matches("stays").count();
    assert!(!pruned.contains("GONE"), "{pruned}");
    assert_eq!(count(pruned), count(whole), "{pruned}");
}

/// Without asking the compiler.
#[track_caller]
fn check_sweep(library: &str, solution: &str) {
    let whole = file(library, solution);
    assert_pruned(&whole, &prune(&whole, "libs", &|_| Ok(None)).unwrap());
}

#[track_caller]
fn check_prune(library: &str, solution: &str) {
    let compiler = Compiler::at(Path::new("."), "rustc".into()).unwrap();
    let flags = LINTS.map(|lint| format!("--force-warn={lint}"));
    let compile = |text: &str| compiler.diagnostics(text, "2021", &flags).map(Some);
    let whole = file(library, solution);
    let pruned = prune(&whole, "libs", &compile).unwrap();
    compiler.check(&pruned, "2021", &[]).unwrap();
    assert_pruned(&whole, &pruned);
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
         mod a { pub fn f() { use super::b::{stays, *}; stays(stays_too); print!(\"{N_STAYS}\") } }
         mod b { pub fn stays() { print!(\"{:0width_stays$}\") } pub fn stays_too() {}
                 const width_stays: usize = 1; pub const N_STAYS: u8 = 0; pub fn GONE() {} }",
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
        "use libs::kit::{Bag, Read}; fn main() { Bag::stays(); Bag::stays_too() }",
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
         macro_rules! wrap { ($name:ident $(, $t:ty)?) => { pub struct $name; impl super::Read for $name {} } }
         mod a { read!(Stays); }
         mod b { wrap!(GONE); impl super::Read for Vec<GONE> {} }
         pub mod c { wrap!(StaysToo, Vec); }
         mod d { macro_rules! GONE_TOO { ($t:ty) => { impl Unused for $t {} } } trait Unused {} GONE_TOO!(Vec); }",
        "use libs::kit::{Read, c::StaysToo};",
    );
}

#[test]
fn an_impl_that_a_macro_writes_stays_wherever_its_type_comes_from() {
    check_sweep(
        "macro_rules! given { ($($name:ident)*) => { $(pub struct $name;)* } }
         macro_rules! fixed { () => { pub struct C; } }
         macro_rules! on { ($t:ty, $f:ident) => { impl Drop for $t { fn drop(&mut self) { $f() } } } }
         macro_rules! inside { ($f:ident) => { const _: () = { use super::a::*; impl D { fn $f() {} } }; } }
         macro_rules! both { ($t:ident) => { struct $t; impl super::a::D {} } }
         pub mod a { given!(A B); fixed!(); pub struct D; }
         mod b { use super::a::B as Renamed; on!(Renamed, stays); }
         mod c { on!(super::a::C, stays); }
         mod d { inside!(stays); }
         mod e { both!(Stays); }
         macro_rules! outer { ($f:ident) => { on!(super::a::D, $f); } }
         macro_rules! alias { ($f:ident) => { type T = super::a::D; impl T { fn $f() {} } } }
         mod f { outer!(stays); }
         mod g { alias!(stays); }
         mod h { macro_rules! GONE { () => { fn f() { super::a::D; } } } GONE!(); }",
        "use libs::kit::a::{B, C, D};",
    );
}

#[test]
fn a_namesake_in_a_header_holds_no_impl_back() {
    check_sweep(
        "pub struct Add; pub struct E; pub struct Item; pub trait Z {} type G<E> = Vec<E>;
         pub mod m { use super::*; use std::ops::Add; pub struct M; impl Add for M { type Stays = (); } }
         impl Z for G<u8> { type Stays = (); }
         impl Z for Box<dyn Iterator<Item = u8>> { type Stays = (); }",
        "use libs::kit::{Z, m::M};",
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
fn arms_and_imports_go_on_the_compiler_s_verdict() {
    check_prune(
        "use std::fmt::Write as Stays; use std::io::Read as GONE_IMPORT;
         pub struct Bag;
         impl Bag {
             pub fn stays(&self) { String::new().write_str(\"\").unwrap();  }
             fn _GONE(&self) { self::m!(GONE_ARM) }
         }
         #[macro_export] macro_rules! kit__m { (GONE_ARM) => { () }; (arm_stays) => { () } }
         pub use crate::kit__m as m;",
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
         #[macro_export] macro_rules! kit__m { () => {}; (arm_stays) => {} }
         pub use crate::kit__m as m;",
        "use libs::kit::*;
         fn main() { m!(); #[cfg(atcoder)] { Bag::stays(); m!(arm_stays); } }",
    );
}

#[test]
fn a_method_stays_if_its_name_is_written_in_any_way() {
    check_sweep(
        "pub struct Bag; impl Bag { fn a_stays() {} fn r#b_stays() {} fn c_stays() {} fn GONE() {} }",
        "use libs::kit::Bag; fn main() { Bag::r#a_stays(); m!(b_stays, fn c_stays) }",
    );
}

#[test]
fn the_solution_s_own_types_keep_no_namesake() {
    check_sweep(
        "pub struct Own(GONE); pub fn stays() {}
         mod a { macro_rules! m { ($t:ty) => { impl<M> GONE for $t {} } } m!(Vec<M>); }",
        "use libs::kit::*; struct M; struct Own; fn main() { stays() }",
    );
}

#[test]
fn a_trait_whose_members_a_macro_writes_stays_in_scope() {
    check_prune(
        "mod t { macro_rules! m { ($f:ident) => { fn $f(&self) {} } }
                 pub trait Stays { m!(count_ones); } impl Stays for Box<u8> {} }
         pub mod prelude { pub use super::t::Stays; }",
        "use libs::kit::prelude::*; fn main() { Box::new(1u8).count_ones(); }",
    );
}

#[test]
fn an_unused_method_may_need_a_missing_crate() {
    check_prune(
        "pub struct Bag; impl Bag { pub fn stays() {} pub fn GONE() { missing::f() } }",
        "fn main() { libs::kit::Bag::stays() }",
    );
}

#[test]
fn a_method_goes_if_only_a_namesake_or_dropped_code_is_called() {
    check_prune(
        "pub struct Bag; pub trait Two { fn stays() {} fn len() { GONE_TOO() } }
         impl Bag { pub fn iter(&self) { GONE() } fn min(&self) { self.iter() } }
         impl Two for Bag { fn stays() {} }
         fn GONE() {} fn GONE_TOO() {}",
        "use libs::kit::*; fn f<T: Two>(_: T) {} fn main() { f(Bag); [1].iter().len().min(2); }",
    );
}

#[test]
fn a_macro_call_that_writes_only_impls_goes_with_a_type_or_trait_of_theirs() {
    check_sweep(
        "pub struct Bag; struct GONE<T>(T); pub struct T; pub trait Read {}
         macro_rules! a { ($f:ident) => { impl<T: Read> $f for GONE<T> {} } }
         macro_rules! b { ($f:ident) => { impl<T> $f for Bag where T: Unused {} } }
         trait Unused {}
         a!(Clone); b!(Stays);",
        "use libs::kit::{Bag, Read};",
    );
}
