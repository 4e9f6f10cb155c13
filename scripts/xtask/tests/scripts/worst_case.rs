//! The search reaches the inputs that break everyday solutions. No clock is involved: each solution
//! here crashes on its worst case, or takes memory in place of time.

use crate::families::{program, task};
use crate::sandbox::{Finished, Sandbox};

#[track_caller]
fn assert_found(sandbox: &Sandbox, phrases: &[&str]) -> Finished {
    sandbox.run(&["bundle"]).expect(1, phrases)
}

#[test]
fn the_cost_leads_to_long_queries_in_both_scripts() {
    let family = r#"let q = rng.between(1, size);
        let queries = (0..q).map(|_| {
            let l = rng.between(1, size);
            format!("{l} {}", rng.between(l, size))
        }).join("\n");
        format!("{size} {q}\n{queries}")"#;
    let solution = "let steps: usize = numbers[2..].chunks(2).map(|it| it[1] - it[0]).sum();
        std::hint::black_box(vec![1u8; steps * 1500]);";
    let sandbox = task(300, family, solution);
    sandbox.append("crates/app/Cargo.toml", "time_limit = 900\nmemory_limit = 120");
    let phrases = [
        "memory limit exceeded",
        "size 300\n    rng.between(1, size)  high\n    rng.between(1, size)  low\n    rng.between(l, size)  ",
    ];
    assert_found(&sandbox, &phrases);
    sandbox.forget_failures();
    sandbox.run(&["stress", "app", "--min-size=300", "--seconds=0.001"]).expect(1, &phrases);
}

#[test]
fn a_bound_on_the_area_gives_a_square_and_a_command_that_makes_it_again() {
    let family = r#"let h = rng.between(1, size);
        format!("{h} {}\n", rng.between(1, size / h))"#;
    let sandbox = task(300_000, family, "assert!(numbers[0].min(numbers[1]) < 547)");
    let saved = "target/stress/app/any-300000-worst.in";
    let phrases =
        ["  at the square root\n    rng.between(1, size / h)  high\n", "`548 547`", saved];
    let report = assert_found(&sandbox, &phrases).stderr;
    let again = report.lines().find_map(|it| it.strip_prefix("To make it again: cargo "));
    let made = sandbox.cargo(&Vec::from_iter(again.unwrap().split(' '))).stdout;
    assert_eq!([made, sandbox.read(saved)], ["548 547\n"; 2]);
    assert!(!sandbox.path("target/submissions/app/main.rs").exists());

    sandbox.write("crates/app/src/main.rs", program(""));
    sandbox.run(&["bundle"]).expect(0, &[" of 2000 ms, ", "\nThe worst input begins `300000 1`"]);
}

#[test]
fn several_test_cases_become_one_corridor() {
    let family = r#"let t = rng.between(1, size);
        let cases = (0..t).map(|_| {
            let (h, w) = rng.sides((size * size / t).isqrt());
            format!("{h} {w}\n{}", rng.grid(h, w, ".#"))
        }).join("");
        format!("{t}\n{cases}")"#;
    let solution =
        r##"assert!(!text.contains(&format!("{}.\n{}", "#".repeat(49), ".".repeat(50))))"##;
    assert_found(&task(50, family, solution), &[" low\n", " a square\n", " a corridor\n"]);
}

#[test]
fn every_kind_of_call_is_set_and_all_are_set_at_once() {
    let family = r#"let list = (0..size).map(|_| rng.between(1, size)).join(" ");
        let word = (0..size).map(|_| ['a', 'b', 'c'][rng.below(3)]).join("");
        let cells = (0..size).map(|_| if rng.chance(30) { '#' } else { '.' }).join("");
        let mut order = Vec::from_iter(1..=size);
        rng.shuffle(&mut order);
        format!("{list} {}\n{word}\n{cells} x{}", order.iter().join(" "), rng.below(4))"#;
    let solution = r#"let is_worst = match &*std::env::var("WORST").unwrap() {
            "rising" => numbers[..99].is_sorted() && text.contains(&"abc".repeat(30)),
            "always" => !text.contains(['.', 'a', 'b']),
            "low plus 2" => text.ends_with(" x2"),
            _ => numbers[100..].is_sorted_by(|a, b| a > b),
        };
        let _ = std::thread::spawn(move || assert!(!is_worst)).join();"#;
    let sandbox = task(100, family, solution);
    for (setting, call) in [
        ("rising", "below(3)"),
        ("always", "chance(30)"),
        ("reversed", "order)"),
        ("low plus 2", "below(4)"),
    ] {
        sandbox.forget_failures();
        let report = Finished::of(sandbox.command(&["bundle"]).env("WORST", setting));
        let report = report.expect(1, &["run-time error (a thread panicked)"]).stderr;
        assert!(report.lines().any(|it| it.contains(call) && it.ends_with(setting)), "{report}");
    }
}

#[test]
fn a_family_that_needs_a_wall_gets_a_few() {
    for draw in [
        r#"let grid = rng.grid(size, size, ".#"); grid.find('#').unwrap();"#,
        r#"let grid = loop { let it = rng.grid(size, size, ".#"); if it.find('#').is_some() { break it } };"#,
    ] {
        let family = format!("{draw} grid.to_string()");
        let sandbox = task(50, &family, "assert!(text.matches('#').count() > 500)");
        assert_found(&sandbox, &["  a tenth walls\n"]);
    }
}

#[test]
fn a_family_that_fails_on_its_largest_input_is_named_in_the_table() {
    let sandbox = task(100, "(3 * rng.between(1, size as u8)).to_string()", "");
    sandbox
        .run(&["bundle"])
        .expect(0, &["(the generator failed in part)", "multiply with overflow"]);
}

#[test]
fn a_setting_that_never_ends_is_skipped() {
    let family = r#"let m = rng.between(1, size * (size - 1) / 2);
        let mut edges = std::collections::BTreeSet::new();
        while edges.len() < m {
            let [u, v] = [rng.between(1, size), rng.between(1, size)];
            if u < v { edges.insert(u * size + v); }
        }
        edges.iter().join(" ")"#;
    task(3, family, "").run(&["bundle"]).expect(0, &["at size 3"]);
}
