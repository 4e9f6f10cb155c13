//! What the problems' tests share. These functions are assertions: they panic on a failure.

use crate::local::Family;
use crate::read::{Reader, read_as_judge};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What [`check_samples!`](crate::check_samples) calls.
#[doc(hidden)]
pub fn check_crate_samples(built_in: &str, built_program: Option<&str>) {
    if let Err(failure) = gridkit_runner::test_crate(built_in, built_program) {
        panic!("{failure:#}");
    }
}

/// Runs the calling crate's binary on every pair in its folder of `judge-samples`, and on the
/// saved failures that have an answer, by the rules in its manifest. A folder without pairs fails
/// too. Call it in a file under `tests/`, since Cargo builds the binary only for those.
#[macro_export]
macro_rules! check_samples {
    () => {
        $crate::testing::check_crate_samples(
            env!("CARGO_MANIFEST_DIR"),
            option_env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
        )
    };
}

/// Reads an input that must be valid, as a submission would.
///
/// ```
/// let grid = gridkit::testing::board("1 x", |source| {
///     proconio::input! { from source, grid: gridkit::Square<char> }
///     grid
/// });
/// assert_eq!(grid.to_string(), "x\n");
/// ```
pub fn board<B>(input: &str, read: Reader<B>) -> B {
    let parsed = read_as_judge(&mut input.as_bytes(), read, true);
    parsed.unwrap_or_else(|error| panic!("{error}, in:\n{input}")).0
}

/// A seeded property test over generated inputs. `check` panics on a fault and otherwise returns
/// the answer; the result counts each answer. Sizes go upward, so the first failure is a small
/// one. It is printed ready to paste.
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
    let sizes = Vec::from_iter(sizes);
    let mut rng = fastrand::Rng::with_seed(0);
    let mut answers = BTreeMap::new();
    for case in 0..cases as usize {
        let size = sizes[case * sizes.len() / cases as usize];
        let family = families[case % families.len()];
        let seed = rng.u64(..);
        let input = family.generate(size, seed);
        let answer = catch_unwind(AssertUnwindSafe(|| check(&input))).unwrap_or_else(|panic| {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let reason = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            let name = family.name;
            panic!("{reason}\n--generate {name} --size {size} --seed {seed} gives:\n{input}")
        });
        *answers.entry(answer).or_default() += 1;
    }
    answers
}
