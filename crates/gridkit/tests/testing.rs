//! The shared checks fail when they should.

use gridkit::local::Family;
use gridkit::testing::check_families;
use std::panic::{UnwindSafe, catch_unwind};

fn failure(check: impl FnOnce() + UnwindSafe) -> Option<String> {
    catch_unwind(check).err().map(|panic| *panic.downcast::<String>().unwrap())
}

#[test]
fn a_failing_property_prints_the_smallest_input() {
    let family = Family::new("dots", "", |size, _| format!("{size}\n{}\n", ".".repeat(size)));
    let check = |input: &str| {
        assert!(!input.contains("....."));
        String::new()
    };
    let failure = failure(|| drop(check_families(&[family], 2..=90, 100, check))).unwrap();
    assert!(
        failure.contains("--generate dots --size 5 ") && failure.ends_with("\n5\n.....\n"),
        "{failure}"
    );
}
