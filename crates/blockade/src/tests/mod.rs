mod oracle;
#[path = "../../examples/usual.rs"]
mod usual;

use crate::local::explain::read_and_explain;
use crate::local::generate::{BLACK, DENSE, DIAGONAL, FAMILIES, NEAR_MISS};
use crate::{Colour, MAX_SIZE, reach, read, solve, winning_corner};
use gridkit::testing::{board, check_families};
use gridkit::{Grid, Pos, parse};
use itertools::{Itertools, iproduct};

fn answer(input: &str) -> String {
    solve(&board(input, read)).to_string()
}

fn why(input: &str) -> String {
    let (_, why) = board(input, read_and_explain);
    why.to_string()
}

/// Holds the answer and the explanation's rectangle against the oracle's winning set.
fn check(input: &str) -> String {
    let answer = solve(&board(input, read));
    let expected = oracle::winning_cells(input);
    assert_eq!(answer == "YES", expected.contains(&(0, 0)), "on\n{input}");

    let why = why(input);
    let line = why.lines().next().unwrap();
    let (top, bottom, left, right) = numbers(line).collect_tuple().unwrap();
    assert_eq!(line, format!("winning: rows {top}-{bottom}, columns {left}-{right}"));
    assert_eq!(iproduct!(top - 1..bottom, left - 1..right).collect_vec(), expected, "on\n{input}");
    if answer == "YES" {
        check_strategy(input, &why);
    }
    answer.into()
}

/// Each listed line must peel the outermost row or column off the board, by a black cell beside it.
fn check_strategy(input: &str, why: &str) {
    let rows = input.lines().skip(1).map(str::as_bytes).collect_vec();
    let (mut top, mut left) = (1, 1);
    for line in why.lines().filter(|line| line.contains(" is won by row ")) {
        let (won, row, col) = numbers(line).collect_tuple().unwrap();
        let (edge, beside) =
            if line.starts_with("  row") { (&mut top, row) } else { (&mut left, col) };
        assert_eq!((won, beside), (*edge, *edge + 1), "{why}");
        *edge += 1;
        assert!(row >= top && col >= left && rows[row - 1][col - 1] == b'#', "{why}");
    }
    assert_eq!((top, left), (rows.len(), rows.len()), "{why}");
}

fn numbers(line: &str) -> impl Iterator<Item = usize> {
    line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse)
}

/// The board with black cells at the set bits, counted in reading order.
fn numbered_board(size: usize, black: usize) -> Grid<char> {
    let is_black = |pos: Pos| black >> (pos.row * size + pos.col) & 1 == 1;
    Grid::from_fn(size, size, |pos| if is_black(pos) { '#' } else { '.' })
}

#[test]
fn every_board_up_to_4_by_4() {
    for size in 1..=4 {
        for black in 0..1 << (size * size) {
            check(&format!("{size}\n{}", numbered_board(size, black)));
        }
    }
}

/// Only transposing keeps the start and the goal in place.
#[test]
#[ignore = "takes minutes"]
fn every_5_by_5_board_up_to_symmetry() {
    for grid in (0..1 << 25).map(|black| numbered_board(5, black)) {
        if grid.rows().flatten().le(grid.columns().flatten()) {
            let input = format!("5\n{grid}");
            let corner = winning_corner(&board(&input, read));
            let rectangle = iproduct!(corner.row..5, corner.col..5).collect_vec();
            assert_eq!(rectangle, oracle::winning_cells(&input), "on\n{input}");
        }
    }
}

#[test]
fn larger_boards_agree_with_the_oracle() {
    let answers = check_families(&FAMILIES, 2..=16, 1000, check);
    assert!(answers["YES"] > 250 && answers["NO"] > 250, "{answers:?}");
}

#[test]
fn full_size_boards_agree_with_the_usual_solution() {
    let answers = check_families(&FAMILIES, MAX_SIZE - 40..=MAX_SIZE, 30, |input| {
        assert_eq!(answer(input), usual::solve(&board(input, usual::read)));
        answer(input)
    });
    assert!(answers["YES"] > 5 && answers["NO"] > 5, "{answers:?}");
}

#[test]
fn planted_answers_are_found_at_every_scale() {
    for (size, seed) in iproduct!([2, 3, 17, MAX_SIZE], 0..4) {
        for (family, planted) in [(BLACK, "YES"), (DIAGONAL, "YES"), (NEAR_MISS, "NO")] {
            assert_eq!(answer(&family.generate(size, seed)), planted, "{family:?} {size} {seed}");
        }
    }
    assert_eq!(answer(&DIAGONAL.generate(10 * MAX_SIZE, 0)), "YES");
}

#[test]
fn a_near_miss_loses_one_row_or_column() {
    for seed in 0..8 {
        let corner = winning_corner(&board(&NEAR_MISS.generate(30, seed), read));
        assert_eq!(corner.row + corner.col, 1);
    }
}

#[test]
fn the_explanation_marks_what_decides() {
    let no = why("4 ..## .... #..# ####");
    assert!(no.contains("top edge (row 2, columns 1-4)") && no.contains("2[o o o o]"), "{no}");
    let yes = why("3 ... .#. ..#");
    assert!(yes.contains("  row 1 is won by row 2, column 2\n"), "{yes}");
    assert!(yes.contains("1[. . .]\n  2[. + .]\n  3[. . +]\n"), "{yes}");
}

#[test]
fn the_explanation_is_in_plain_words() {
    assert!(why("2 .# #.").replace('\n', " ").contains("top edge (row 2, column 2)"));
    check_families(&FAMILIES, 2..=12, 300, |input| {
        let why = why(input);
        assert!(!why.contains("Mr.\n") && !why.contains('\u{a0}'), "{why}");
        String::new()
    });
}

#[test]
fn a_size_outside_the_statement_s_range_gets_a_warning() {
    let warnings = ["size 1 is outside the statement's range, 2 to 1000"];
    assert_eq!(parse(&b"1 ."[..], read).unwrap().1, warnings);
    assert_eq!(parse(&b"1 ."[..], read_and_explain).unwrap().1, warnings);
}

#[test]
fn a_seed_keeps_its_board() {
    assert_eq!(DENSE.generate(4, 1), "4\n#..#\n.##.\n..#.\n####\n");
}

#[test]
fn a_row_reaches_to_its_last_black_cell_across_whole_blocks() {
    for (black, white) in iproduct!([0, 1, 64, 130], [0, 1, 63, 64, 65, 128]) {
        let row = [vec![Colour::Black; black], vec![Colour::White; white]].concat();
        assert_eq!(reach(&row), black);
    }
}
