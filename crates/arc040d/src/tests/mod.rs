mod bits;
mod counts;
mod obstacles;
mod oracle;
#[path = "../../examples/usual.rs"]
mod usual;

use crate::board::{Board, MAX_SIZE, read};
use crate::local::explain::explain;
use crate::local::generate::{
    BLOCKS, FAMILIES, LONG_RUN, LONG_RUN_LOOP, OPEN, RANDOM, ROUTE, TWO_WALKS,
};
use crate::route::{Obstacle, Outcome, solve};
use gridkit::testing::{board, check_families};
use gridkit::{Grid, Pos, at, parse};
use itertools::{Itertools, iproduct};
use std::iter::zip;
use std::ops::RangeInclusive;

/// Solves, and replays the explanation's route against the rules. So POSSIBLE is proved.
fn answer(input: &str, board: &Board) -> String {
    let outcome = solve(board);
    // Boards that fail on parity are too many to explain them all.
    if !matches!(outcome, Outcome::Impossible([Obstacle::OddRuns, Obstacle::OddRuns])) {
        let why = explain(board, &outcome).to_string();
        match why.lines().find_map(|line| line.strip_prefix("route: ")) {
            Some(route) => assert!(oracle::accepts(input, route), "{route} on\n{input}"),
            None => assert_eq!(outcome.to_string(), "IMPOSSIBLE"),
        }
    }
    outcome.to_string()
}

fn check(input: &str, board: &Board) -> String {
    let answer = answer(input, board);
    assert_eq!(answer == "POSSIBLE", oracle::is_possible(input), "on\n{input}");
    answer
}

/// Every input of this size with its start here.
fn every_input(size: usize, start: Pos) -> impl Iterator<Item = String> {
    let start = start.row * size + start.col;
    let heading = format!("{size}\n");
    let every_set = (0..1 << (size * size)).filter(move |walls| walls >> start & 1 == 0);
    every_set.map(move |walls: usize| {
        let mut input = String::with_capacity(size * size + size + 2);
        input += &heading;
        for cell in 0..size * size {
            input.push(match walls >> cell & 1 {
                1 => '#',
                _ if cell == start => 's',
                _ => '.',
            });
            if cell % size == size - 1 {
                input.push('\n');
            }
        }
        input
    })
}

#[test]
fn every_board_and_start_up_to_4_by_4() {
    for size in 1..=4 {
        let starts = Grid::filled(size, size, ()).positions();
        for input in starts.flat_map(|start| every_input(size, start)) {
            check(&input, &board(&input, read));
        }
    }
}

/// A mirror or a turn takes any start to one of these six.
#[test]
#[ignore = "takes minutes"]
fn every_5_by_5_board_up_to_symmetry() {
    let check_start = |start: Pos| {
        let answers = every_input(5, start).map(|input| check(&input, &board(&input, read)));
        assert_eq!(answers.counts().len(), 2, "both answers occur");
    };
    std::thread::scope(|scope| {
        for start in [at(0, 0), at(0, 1), at(0, 2), at(1, 1), at(1, 2), at(2, 2)] {
            scope.spawn(move || check_start(start));
        }
    });
}

#[test]
fn larger_boards_agree_with_the_oracle() {
    let answers = check_families(&FAMILIES, 2..=8, 3000, |input| {
        let answer = check(input, &board(input, read));
        assert_eq!(answer, usual::solve(&board(input, usual::read)));
        answer
    });
    assert!(answers["POSSIBLE"] > 900 && answers["IMPOSSIBLE"] > 900, "{answers:?}");
}

#[test]
fn free_blocks_reach_every_way_out_of_the_solver() {
    let findings = check_families(&[BLOCKS], 4..=8, 3000, |input| {
        let board = board(input, read);
        check(input, &board);
        match solve(&board) {
            Outcome::Possible { .. } => "route",
            Outcome::Impossible(
                [Obstacle::LoopForEveryEnd, _] | [_, Obstacle::LoopForEveryEnd],
            ) => "no end",
            Outcome::Impossible(_) => "forced loop",
        }
        .into()
    });
    assert!(
        ["route", "no end", "forced loop"].iter().all(|&way| findings[way] > 100),
        "{findings:?}"
    );
}

/// Around the ends of one and of two words of bits, and the judge's largest.
const LARGE_SIZES: [RangeInclusive<usize>; 3] = [60..=68, 126..=130, MAX_SIZE - 1..=MAX_SIZE];

#[test]
fn planted_answers_are_found_on_large_boards() {
    for (sizes, cases) in zip(LARGE_SIZES, [45, 15, 4]).chain([(8..=9, 12)]) {
        for (family, planted) in [
            (ROUTE, "POSSIBLE"),
            (LONG_RUN, "POSSIBLE"),
            (LONG_RUN_LOOP, "IMPOSSIBLE"),
            (TWO_WALKS, "IMPOSSIBLE"),
        ] {
            check_families(&[family], sizes.clone(), cases, |input| {
                assert_eq!(answer(input, &board(input, read)), planted);
                planted.into()
            });
        }
    }
}

/// It takes O(N³), so it is asked only about what has no other proof.
#[test]
fn the_usual_solution_confirms_the_other_impossible_boards() {
    for (sizes, cases) in zip(LARGE_SIZES, [135, 45, 3]) {
        let answers = check_families(&[RANDOM, OPEN, BLOCKS], sizes, cases, |input| {
            let answer = answer(input, &board(input, read));
            if answer == "IMPOSSIBLE" {
                assert_eq!(answer, usual::solve(&board(input, usual::read)));
            }
            answer
        });
        assert!(answers["IMPOSSIBLE"] > cases / 3, "{answers:?}");
    }
}

/// Square waves of two rows each, joined at alternate ends, and maybe a loop beside them. Unlike
/// a family's board, this takes no search to make. `size` is even.
///
/// ```text
/// #s..####
/// #....#..
/// #....#..
/// ....####
/// ```
fn waves(size: usize, with_loop: bool) -> String {
    let mut input = format!("{size}\n");
    for row in 0..size {
        let has_joint = row > 0 && row < size - 1;
        let joint_is_right = matches!(row % 4, 1 | 2);
        let floor_if = |is_floor: bool| if is_floor { "." } else { "#" };
        input += floor_if(has_joint && !joint_is_right);
        input += &".".repeat(size - 5);
        input += floor_if(has_joint && joint_is_right);
        input += "#";
        input += &floor_if(with_loop && matches!(row, 1 | 2)).repeat(2);
        input += "\n";
    }
    input.replacen('.', "s", 1)
}

/// An odd number of waves ends on the right, so that the last end to be tried is the true one.
#[test]
fn a_route_of_millions_of_cells_is_found_and_a_loop_beside_it() {
    for (with_loop, planted) in [(false, "POSSIBLE"), (true, "IMPOSSIBLE")] {
        let small = waves(10, with_loop);
        assert_eq!(check(&small, &board(&small, read)), planted);
        let large = waves(10 * MAX_SIZE + 2, with_loop);
        assert_eq!(solve(&board(&large, read)).to_string(), planted);
    }
}

#[test]
fn a_planted_route_covers_most_of_a_large_board() {
    for seed in 0..20 {
        let input = ROUTE.generate(MAX_SIZE, seed);
        assert_eq!(answer(&input, &board(&input, read)), "POSSIBLE");
        assert!(input.matches('.').count() * 100 > 70 * MAX_SIZE * MAX_SIZE, "seed {seed}");
    }
}

#[test]
fn two_walks_passes_on_parity_for_both_axes_and_has_one_long_cycle() {
    for (size, seed) in iproduct!((8..=20).chain([MAX_SIZE]), 0..6) {
        let input = TWO_WALKS.generate(size, seed);
        let outcome = solve(&board(&input, read));
        assert!(matches!(
            outcome,
            Outcome::Impossible([Obstacle::ForcedLoop, Obstacle::ForcedLoop])
        ));

        // Only the small loop stands in the way.
        let mut grid = board(&input, usual::read);
        let reached = grid.distances(grid.find_all('s'), |pos| grid[pos] == '.');
        let apart = grid.find_all('.').filter(|&pos| reached[pos].is_none()).collect_vec();
        assert_eq!(apart.len(), 4, "{input}");
        apart.into_iter().for_each(|pos| grid[pos] = '#');
        let mended = format!("{size}\n{grid}");
        assert_eq!(answer(&mended, &board(&mended, read)), "POSSIBLE", "{input}");
        assert!(size < MAX_SIZE || input.matches('.').count() * 100 > 95 * size * size);
    }
}

#[test]
fn generated_boards_keep_the_statement_s_promises() {
    check_families(&FAMILIES, 2..=6, 1000, |input| {
        assert_eq!(parse(input.as_bytes(), read).unwrap().1, [""; 0]);
        String::new()
    });
}

#[test]
fn a_board_needs_exactly_one_start() {
    let error = |input: &str| parse(input.as_bytes(), read).err().unwrap().to_string();
    assert_eq!(error("2 .. .."), "the board: found no 's', expected exactly one");
    assert_eq!(error("2 ss .."), "row 1, column 2: found a second 's', expected exactly one");
    assert_eq!(error("2 s. .s"), "row 2, column 2: found a second 's', expected exactly one");
}

#[test]
fn the_start_alone_is_possible_with_a_warning() {
    let (board, warnings) = parse(&b"2 s# ##"[..], read).unwrap();
    assert_eq!(solve(&board).to_string(), "POSSIBLE");
    assert_eq!(warnings, ["the start is the only floor"]);
}

#[test]
fn a_seed_keeps_its_board() {
    assert_eq!(ROUTE.generate(4, 1), "4\n#..#\n....\n....\ns.##\n");
}
