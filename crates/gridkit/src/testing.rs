//! What the problems' tests share. These functions are assertions: they panic on a failure.

use crate::local::Family;
use crate::{Reader, parse};
use gridkit_runner::{Rules, Samples, run_samples};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;

/// Runs every `.in`/`.out` pair of a folder through a program. A wrong answer, a file without
/// its other half and a folder without pairs all fail.
///
/// ```no_run
/// gridkit::testing::check_samples("target/debug/fu", "judge-samples/fu");
/// ```
pub fn check_samples(program: impl AsRef<Path>, folder: impl AsRef<Path>) {
    check(program.as_ref(), folder.as_ref(), &Rules::Exact);
}

/// What [`check_samples!`](macro@crate::check_samples) calls.
#[doc(hidden)]
pub fn check_crate_samples(program: &str, folder: &str, manifest: &str) {
    match Rules::of(Path::new(manifest)) {
        Ok(rules) => check(Path::new(program), Path::new(folder), &rules),
        Err(error) => panic!("cannot judge: {error:#}"),
    }
}

fn check(program: &Path, folder: &Path, rules: &Rules) {
    match run_samples(program, folder, rules) {
        Ok(Samples::Passed { count, warnings }) => {
            assert!(count > 0, "{} holds no samples", folder.display());
            for warning in warnings {
                // `eprintln!` would be hidden, since the test passes.
                let _ = writeln!(io::stderr(), "warning: {warning}");
            }
        }
        Ok(Samples::Failed(failure)) => panic!("{failure}"),
        Err(error) => panic!("cannot judge: {error:#}"),
    }
}

/// [`check_samples`](fn@check_samples) for the calling crate's binary and its folder in
/// `judge-samples`, with the `tolerance` or `checker` of its manifest. Cargo tells the binary's
/// path only to a file under `tests/`.
#[macro_export]
macro_rules! check_samples {
    () => {
        $crate::testing::check_crate_samples(
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../judge-samples/", env!("CARGO_PKG_NAME")),
            concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"),
        )
    };
}

/// Reads an input that must be valid.
///
/// ```
/// let grid = gridkit::testing::board("1 x", |source| {
///     proconio::input! { from source, grid: gridkit::Square<char> }
///     grid
/// });
/// assert_eq!(grid.to_string(), "x\n");
/// ```
pub fn board<B>(input: &str, read: Reader<B>) -> B {
    parse(input.as_bytes(), read).unwrap_or_else(|error| panic!("{error}, in:\n{input}")).0
}

/// A seeded property test over generated inputs. `check` panics on a fault and otherwise returns
/// the answer; the result counts each answer. A failure is shrunk, and printed ready to paste.
///
/// ```
/// use gridkit::local::Family;
///
/// let sizes = Family::new("sizes", "the size alone", |size, _| size.to_string());
/// let answers = gridkit::testing::check_families(&[sizes], 2..=3, 50, |input| input.into());
/// assert_eq!(answers["2"] + answers["3"], 50);
/// ```
pub fn check_families(
    families: &[Family],
    sizes: RangeInclusive<usize>,
    cases: u32,
    check: impl Fn(&str) -> String,
) -> BTreeMap<String, u32> {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    // With `prop_flat_map`, each smaller size gets many fresh seeds to fail on.
    let boards =
        sizes.prop_flat_map(|size| (Just(size), (0..families.len(), any::<u64>()).no_shrink()));
    let answers = RefCell::new(BTreeMap::new());
    let result = runner.run(&boards, |(size, (family, seed))| {
        let answer = check(&families[family].generate(size, seed));
        *answers.borrow_mut().entry(answer).or_default() += 1;
        Ok(())
    });
    match result {
        Ok(()) => answers.into_inner(),
        Err(TestError::Abort(reason)) => panic!("{reason}"),
        Err(TestError::Fail(reason, (size, (family, seed)))) => {
            let (name, input) = (families[family].name, families[family].generate(size, seed));
            panic!("{reason}\n--generate {name} --size {size} --seed {seed} gives:\n{input}")
        }
    }
}
