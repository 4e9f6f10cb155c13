//! The pictures that the READMEs show, and the size of the largest ones.

use crate::sandbox::{repository, solver};
use std::fs;

fn picture(problem: &str, board: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [input, svg] = ["board", "board.svg"].map(|name| folder.path().join(name));
    fs::write(&input, board).unwrap();
    solver(problem, &[input.to_str().unwrap(), "--svg", svg.to_str().unwrap()]);
    fs::read_to_string(svg).unwrap()
}

#[test]
fn the_examples_are_current() {
    for (problem, family, seed) in [("arc040d", "route", "3"), ("blockade", "sparse", "4")] {
        let args = ["--generate", family, "--size", "12", "--seed", seed];
        let file = format!("crates/{problem}/example.svg");
        let run = format!("cargo run -qp {problem} --");
        assert!(
            picture(problem, &solver(problem, &args))
                == fs::read_to_string(repository().join(&file)).unwrap(),
            "renew it: {run} {} | {run} --svg {file}",
            args.join(" ")
        );
    }
}

#[test]
fn a_chequered_board_of_the_largest_size_stays_under_5_mb() {
    for (problem, size, corner) in [("arc040d", 400, "s"), ("blockade", 1000, "#")] {
        let stripes = "#.".repeat(size);
        let rows = (0..size).map(|row| format!("{}\n", &stripes[row % 2..][..size]));
        let board = format!("{size}\n{}", String::from_iter(rows)).replacen('#', corner, 1);
        assert!(picture(problem, &board).len() < 5_000_000);
    }
}
