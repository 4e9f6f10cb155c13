//! `#[fastout]`, for a judge that has proconio and for one that lacks it.

use crate::itertools_calls::CODEFORCES;
use crate::sandbox::{Finished, Sandbox};

fn bundle(url: &str, main: &str, expected: &str) -> Finished {
    let sandbox = Sandbox::with_builds().with_all_judges();
    let proconio = "proconio = { workspace = true, features = ['derive'] }";
    sandbox.add("app", proconio, &format!("=== main.rs\n{main}"));
    sandbox.set_homepage("app", url);
    sandbox.sample("app", "2", expected);
    sandbox.run(&["bundle"])
}

/// `plain` writes at once, so its word comes before those that wait in a buffer.
#[test]
fn the_output_waits_until_its_function_returns_by_any_path() {
    let main = r#"
        use proconio::{derive_readable, fastout, fastout as quick, input};
        use std::fmt::Write;
        fn plain(word: &str) { println!("{}", word) }
        #[proconio::fastout]
        fn early() -> Option<u8> { print!("b"); println!(); None?; println!("never"); None }
        struct Solver;
        impl Solver { #[quick] fn solve(&self) -> u8 { #![allow(unused)] println!("d"); plain("c"); 5 } }
        #[cfg_attr(not(debug_assertions), fastout)]
        fn main() {
            input! { n: u8 }
            println!("e{n}",);
            plain("a");
            early();
            let five = Solver.solve();
            return print!("{}", five);
        }"#;
    bundle(CODEFORCES, main, "a\nb\nc\nd\ne2\n5")
        .expect(0, &["passed  AtCoder, Codeforces, Hydro"]);
}

#[test]
fn it_is_imported_where_the_judge_has_it_or_it_cannot_be_written_out() {
    let plain = "use proconio::*; #[fastout] fn main() { print!(\"{}\", read_value!(u8)) }";
    let judges = "1 passed  AtCoder only (imports proconio; uses a procedural macro, fastout)";
    bundle("https://atcoder.jp", plain, "2").expect(0, &[judges]);
    let in_macro = "macro_rules! m { () => { #[proconio::fastout] fn main() {} } } m!();";
    bundle(CODEFORCES, in_macro, "").expect(1, &["`fastout` is written out only as a plain"]);
    let in_module = "use proconio::fastout; mod m { use super::fastout; #[fastout] pub fn f() {} }";
    bundle(CODEFORCES, &format!("{in_module} fn main() {{ m::f() }}"), "")
        .expect(1, &["write `use proconio::fastout;`\n"]);
}
