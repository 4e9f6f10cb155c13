//! What `--explain` says of an impossible board, checked as a person would: against the board.

use crate::board::read;
use crate::local::{explain::explain, generate::FAMILIES};
use crate::route::solve;
use gridkit::testing::{board, check_families};
use itertools::Itertools;

fn why(input: &str) -> String {
    let board = board(input, read);
    explain(&board, &solve(&board)).to_string()
}

/// The symbol in a row and column, counted from 1, with obstacles all around the board.
fn symbol(input: &str, (row, col): (usize, usize)) -> char {
    let line = input.lines().nth(row).filter(|_| row > 0 && col > 0);
    line.and_then(|line| line.chars().nth(col - 1)).unwrap_or('#')
}

/// Every listed run is floor, odd, and closed at both ends.
fn check_runs(input: &str, case: &str, first_is_horizontal: bool) {
    let lines = case.lines().filter(|line| line.starts_with("  row") || line.starts_with("  col"));
    let mut listed = 0;
    for line in lines {
        let numbers = line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect_vec();
        let (horizontal, along, from, to): (_, usize, _, _) = match numbers[..] {
            [row, col] if line.ends_with("wide)") => (true, row, col, col),
            [row, col] => (false, col, row, row),
            [along, from, to] => (line.starts_with("  row"), along, from, to),
            _ => panic!("{line}"),
        };
        let floor = if horizontal == first_is_horizontal { ".s" } else { "." };
        let is_floor =
            |i| floor.contains(symbol(input, if horizontal { (along, i) } else { (i, along) }));
        assert!((to - from) % 2 == 0 && (from..=to).all(is_floor), "{line}");
        assert!(!is_floor(from - 1) && !is_floor(to + 1), "{line}");
        listed += 1;
    }
    assert!(listed > 1, "{case}");
}

/// The drawn loop lies on floor, turns at every cell, and has no loose end.
fn check_loop(input: &str, case: &str) {
    let rows = case.lines().skip_while(|line| !line.starts_with("  1 ")).collect_vec();
    let drawn = |row: usize, col: usize| rows[row - 1].chars().nth(2 * col + 2).unwrap_or(' ');
    let size = input.lines().count() - 1;
    let cells = itertools::iproduct!(1..=size, 1..=size);
    let cells = cells.filter(|&(row, col)| "╔╗╚╝".contains(drawn(row, col))).collect_vec();
    assert!(case.replace('\n', " ").contains(&format!("loop of {} cells", cells.len())), "{case}");
    for (row, col) in cells {
        let (right, down) = ("╔╚".contains(drawn(row, col)), "╔╗".contains(drawn(row, col)));
        assert_eq!(symbol(input, (row, col)), '.');
        assert!(if right {
            "╗╝".contains(drawn(row, col + 1))
        } else {
            "╔╚".contains(drawn(row, col - 1))
        });
        assert!(if down {
            "╚╝".contains(drawn(row + 1, col))
        } else {
            "╔╗".contains(drawn(row - 1, col))
        });
    }
}

#[test]
fn every_obstacle_is_really_on_the_board() {
    let kinds = check_families(&FAMILIES, 2..=12, 2000, |input| {
        let why = why(input);
        let cases = why.split("If the first move is ").skip(1).collect_vec();
        assert_eq!(cases.len(), if why.starts_with("route: ") { 0 } else { 2 });
        for case in &cases {
            if case.contains("runs are odd") {
                check_runs(input, case, case.starts_with("horizontal"));
            } else {
                check_loop(input, case);
            }
        }
        cases
            .first()
            .map_or("route", |case| if case.contains("loop") { "loop" } else { "runs" })
            .into()
    });
    assert!(kinds["runs"] > 200 && kinds["loop"] > 200, "{kinds:?}");
}

#[test]
fn odd_runs_that_cross_are_both_drawn() {
    let why = why("3 s.. ... ...");
    assert!(why.contains("  1 s + +\n  2 - + +\n"), "{why}");
}
