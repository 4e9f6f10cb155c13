//! `bench.sh`.

use crate::families::{GENERATOR, program, task};

#[test]
fn the_benchmark_holds_every_answer_against_the_bundle_s() {
    let solution = "print!(\"{}\", numbers[0])";
    let sandbox = task(10, "size.to_string()", solution);
    sandbox.replace(GENERATOR, "= &[", r#"= &[Family::new("other", "", |_, _| "7".into()),"#);
    sandbox.write("crates/app/examples/usual.rs", program(solution));
    // No time is looked at, so the local build need not be optimised.
    sandbox.replace("Cargo.toml", "lto = true", "opt-level = 0");
    let run = |args: &[&str]| sandbox.run(args);
    // A rival cannot take less than it sleeps, or less memory than it fills.
    let rival = "python3 -c 'import os, time; a = b\"x\" * (50 << 20); time.sleep(0.05); \
                 os.execv(\"target/release/app\", [\"app\"])'";
    let phrases = ["read-only  bundle  local  usual", "bytes an added cell", "All answers agree."];
    let outcome = run(&["bench", "app", "--rounds", "3", "--tenfold", "--vs", rival]);
    let table = outcome.expect(0, &phrases).stdout;
    let figures = |label: &str| -> Vec<f64> {
        let line = table.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        line.split_whitespace().map(|it| it.trim_end_matches('x').parse().unwrap()).collect()
    };
    let times = ["other", "any"].map(figures);
    assert!(times.iter().all(|row| row[4] >= 50.0), "{table}");
    let slowest = |column: usize| times.iter().map(|row| row[column]).fold(0.0, f64::max);
    let ratio = figures("slowest over bundle's slowest")[4];
    assert!((ratio * slowest(1) / slowest(4) - 1.0).abs() < 0.05, "{table}");
    let peaks = figures("peak MiB");
    assert!(peaks[1] < 20.0 && peaks[4] >= 50.0, "{table}");

    run(&["bench", "app", "--rounds", "3", "--vs", "echo 'no idea'"])
        .expect(1, &["actual:   no idea"]);
    sandbox.append("crates/app/Cargo.toml", "time_limit = 0.1");
    sandbox.write("crates/app/src/main.rs", program("loop { std::hint::black_box(0); }"));
    run(&["bench", "app"]).expect(1, &["bundle: time limit exceeded", "on other"]);
}
