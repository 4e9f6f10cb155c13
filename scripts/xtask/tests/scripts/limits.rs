//! Time, memory and overflow on the samples. `worst_case.rs` has them at full size.

use crate::judging::problem;
use crate::sandbox::Sandbox;

const STRESS: [&str; 6] = ["stress", "app", "--seconds", "0.001", "--generator", "echo {seed}"];

#[test]
fn a_broken_limit_gives_both_figures_the_key_and_the_way_past() {
    let large = "std::hint::black_box(vec![1u64; 15_000_000]);";
    let runaway = "let mut queue = vec![0u64]; loop { queue.push(std::hint::black_box(1)) }";
    let slow = "loop { std::hint::black_box(0); }";
    let too_large = [" MiB of 100 MiB)", "set `memory_limit`"];
    let too_slow = [" ms of 200 ms)", "set `time_limit`"];
    for (rules, main, phrases) in [
        ("memory_limit = 100\ntime_limit = 60", large, too_large),
        ("memory_limit = 100\ntime_limit = 60", runaway, too_large),
        ("time_limit = 0.2", slow, too_slow),
    ] {
        let sandbox = problem(rules, main, "");
        sandbox.run(&["bundle"]).expect(1, &phrases).expect(1, &["--no-samples"]);
        sandbox.run(&STRESS).expect(1, &phrases);
        sandbox.forget_failures();
        sandbox.append("crates/app/Cargo.toml", "\ntrusted = true");
        sandbox.run(&[&STRESS[..], &["--", "cat"]].concat()).expect(2, &phrases[..1]);
    }
}

#[test]
fn memory_that_is_never_touched_does_not_count() {
    // It also uses 100 MiB, since a small peak may go unseen on a busy machine.
    let main = "std::hint::black_box((vec![0u8; 2 << 30], vec![1u8; 100 << 20]));
                std::thread::Builder::new().stack_size(1 << 30).spawn(|| ()).unwrap().join().unwrap()";
    problem("time_limit = 60", main, "")
        .run(&["bundle"])
        .expect(0, &[" ms, 10", " of 1024 MiB, samples only (no generator)  1 passed"]);
}

#[test]
fn a_run_that_passes_ends_with_its_worst_time_and_memory() {
    let sandbox = problem("time_limit = 60", "std::hint::black_box(vec![1u8; 200 << 20]);", "");
    let report = sandbox.run(&STRESS).expect(0, &[]).stdout;
    let last_line = report.lines().last().unwrap();
    assert!(last_line.starts_with("Worst run: ") && last_line.contains(" ms, 20"), "{report}");
}

#[test]
fn a_wrong_limit_is_a_wrong_call() {
    let sandbox = problem("time_limit = 2000", "", "");
    for args in [&["bundle"][..], &STRESS] {
        sandbox.run(args).expect(2, &["time_limit must be a number of seconds"]);
    }
}

#[test]
fn overflow_is_a_crash_at_the_user_s_line() {
    let sandbox = Sandbox::with_libraries();
    sandbox.sample("app", "", "-1294967296");
    let bundle = |sum: &str| {
        let main = format!(
            "fn main() {{\nlet cells = gridkit::Grid::filled(1, 3, 1e9 as i32);\n{sum}\n}}"
        );
        sandbox.add("app", "gridkit.workspace = true", &format!("=== main.rs\n{main}"));
        sandbox.run(&["bundle"])
    };
    bundle("print!(\"{}\", cells.sums(|&x| x).sum(.., ..));")
        .expect(1, &["with overflow", "at your crates/app/src/main.rs:3."]);
    bundle("print!(\"{}\", cells[0].iter().fold(0, |sum: i32, &x| sum.wrapping_add(x)));")
        .expect(0, &["1 passed"]);
}

#[test]
fn a_failed_allocation_is_named_even_if_backtraces_are_on() {
    let sandbox = problem("", "std::hint::black_box(vec![0u8; 1 << 60]);", "");
    let output = sandbox.command(&["bundle"]).env("RUST_BACKTRACE", "1").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("stderr:   memory allocation of "));
}

/// It is slow without AtCoder's `cfg`, and with overflow checks. It tells those by a sum that overflows.
#[cfg(target_os = "linux")]
const SLOW_WHEN_CHECKED: &str = "
    let most = std::hint::black_box(u8::MAX);
    std::panic::set_hook(Box::new(|_| ()));
    let is_checked = std::panic::catch_unwind(|| most + 1).is_err();
    drop(std::panic::take_hook());
    let ticks = || {
        let stat = std::fs::read_to_string(\"/proc/self/stat\").unwrap();
        stat.split(' ').skip(13).take(2).map(|it| it.parse::<u32>().unwrap()).sum::<u32>()
    };
    while (is_checked || !cfg!(atcoder)) && ticks() < 20 {}";

#[cfg(target_os = "linux")]
#[test]
fn time_is_that_of_the_judge_s_build() {
    let sandbox = problem("time_limit = 0.1", SLOW_WHEN_CHECKED, "");
    sandbox.run(&["bundle"]).expect(0, &[" of 100 ms"]);
    sandbox.run(&STRESS).expect(0, &[" of 100 ms"]);
}
