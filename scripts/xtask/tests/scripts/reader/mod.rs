//! A local build's reader, held against a real submission's.

mod program;

use crate::sandbox::{Finished, Sandbox};
use fastrand::Rng;
use itertools::Itertools;
use std::fs::File;
use std::process::Command;

/// A square and a rectangle as a judge may send them.
fn good_input(rng: &mut Rng) -> Vec<u8> {
    let [side, height, width] = [(); 3].map(|()| rng.usize(1..4));
    let mark = rng.choice(["", "\u{feff}"]).unwrap();
    let space = rng.choice(["\n", "\n", "\r\n", " ", "\n\n", "\t", "\u{3000}"]).unwrap();
    let mut row = |width| (0..width).map(|_| rng.choice(['.', '#', 's', '2']).unwrap()).collect();
    let mut words = vec![format!("{mark}{side}")];
    words.extend((0..side).map(|_| row(side)));
    words.push(format!("{height} {width}"));
    words.extend((0..height).map(|_| row(width)));
    words.join(space).into()
}

/// Each slip puts a few bytes in, or in the place of one byte.
fn broken_input(rng: &mut Rng) -> Vec<u8> {
    let pieces = ["", " ", "\n", "+", "0", "1", "2", ".", "S", "Case 1\n", "\x1a", "\0", "\u{a0}"];
    let pieces = [&pieces.map(str::as_bytes)[..], &[b"\xff", b"\xff\xfe"]].concat();
    let mut bytes = good_input(rng);
    for _ in 0..rng.usize(1..4) {
        let place = rng.usize(..bytes.len());
        let removed = place..place + rng.usize(..2);
        bytes.splice(removed, rng.choice(&pieces).unwrap().iter().copied());
    }
    bytes
}

#[test]
fn a_submission_reads_what_a_local_build_reads_or_refuses() {
    const GOOD: usize = 1000;
    let mut rng = Rng::with_seed(1);
    let mut inputs = Vec::from_iter((0..GOOD).map(|_| good_input(&mut rng)));
    inputs.extend((0..20_000).map(|_| broken_input(&mut rng)));
    // The wide spaces make a buffer end inside a character.
    inputs[0] = format!("1{}. 1 1 #", "\u{3000}".repeat(20_000)).into();
    let inputs = inputs.iter().map(|bytes| bytes.iter().join(" ")).collect_vec();

    let sandbox = Sandbox::with_libraries();
    let main = format!("=== main.rs\n{}", include_str!("program.rs"));
    sandbox.add("app", "gridkit.workspace = true\nproconio.workspace = true", &main);
    sandbox.run(&["bundle"]).expect(0, &[]);
    let file = "target/submissions/app/main.rs";
    Finished::of(Command::new("rustc").arg(file).current_dir(sandbox.path(""))).expect(0, &[]);
    sandbox.write("inputs", inputs.join("\n"));
    let mut submission = Command::new(sandbox.path("main"));
    submission.stdin(File::open(sandbox.path("inputs")).unwrap());
    let outcomes = Finished::of(&mut submission).expect(0, &[]).stdout;

    let mut accepted_by = Vec::new();
    for (input, submitted) in inputs.iter().zip_eq(outcomes.lines()) {
        let local = program::outcome(input);
        if submitted.starts_with("Ok") {
            assert_eq!(submitted, local, "on {input}");
            accepted_by.push("both");
        } else {
            accepted_by.push(if local.starts_with("Ok") { "local" } else { "neither" });
        }
    }
    assert_eq!(accepted_by[..GOOD], ["both"; GOOD]);
    let counts = accepted_by[GOOD..].iter().counts();
    assert!(counts.len() == 3 && counts.values().all(|&count| count > 100), "{counts:?}");
}
