mod bits;
mod cross;
mod obstacles;
mod oracle;
#[path = "../../examples/usual.rs"]
mod usual;

use crate::board::{MAX_SIZE, read};
use crate::local::explain::explain;
use crate::local::generate::{BLOCKS, FAMILIES, LONG_RUN, LONG_RUN_LOOP, ROUTE, TWO_WALKS};
use crate::route::{Obstacle, Outcome, solve};
use gridkit::testing::{board, check_families};
use gridkit::{Grid, Pos, at, parse};
use itertools::{Itertools, iproduct};

/// Solves, and replays the explanation's route against the rules.
fn answer(input: &str) -> String {
    let board = board(input, read);
    let outcome = solve(&board);
    // Boards that fail on parity are too many to explain them all.
    if !matches!(outcome, Outcome::Impossible([Obstacle::OddRuns, Obstacle::OddRuns])) {
        let why = explain(&board, &outcome).to_string();
        match why.lines().find_map(|line| line.strip_prefix("route: ")) {
            Some(route) => assert!(oracle::accepts(input, route), "{route} on\n{input}"),
            None => assert_eq!(outcome.to_string(), "IMPOSSIBLE"),
        }
    }
    outcome.to_string()
}

fn check(input: &str) -> String {
    let answer = answer(input);
    assert_eq!(answer == "POSSIBLE", oracle::is_possible(input), "on\n{input}");
    answer
}

/// The input with walls at the set bits, counted in reading order. The start must not be a wall.
fn numbered_board(size: usize, walls: usize, start: Pos) -> Option<String> {
    let is_wall = |pos: Pos| walls >> (pos.row * size + pos.col) & 1 == 1;
    let symbol = |pos| match is_wall(pos) {
        true => '#',
        false if pos == start => 's',
        false => '.',
    };
    (!is_wall(start)).then(|| format!("{size}\n{}", Grid::from_fn(size, size, symbol)))
}

#[test]
fn every_board_and_start_up_to_4_by_4() {
    for size in 1..=4 {
        for (walls, row, col) in iproduct!(0..1 << (size * size), 0..size, 0..size) {
            numbered_board(size, walls, at(row, col)).inspect(|input| drop(check(input)));
        }
    }
}

/// A mirror or a turn takes any start to one of these six.
#[test]
#[ignore = "takes minutes"]
fn every_5_by_5_board_up_to_symmetry() {
    let check_start = |start: Pos| {
        let inputs = (0..1 << 25).filter_map(|walls| numbered_board(5, walls, start));
        assert_eq!(inputs.map(|input| check(&input)).counts().len(), 2, "both answers occur");
    };
    std::thread::scope(|scope| {
        for start in [at(0, 0), at(0, 1), at(0, 2), at(1, 1), at(1, 2), at(2, 2)] {
            scope.spawn(move || check_start(start));
        }
    });
}

#[test]
fn larger_boards_agree_with_the_oracle() {
    let answers = check_families(&FAMILIES, 2..=8, 3000, check);
    assert!(answers["POSSIBLE"] > 900 && answers["IMPOSSIBLE"] > 900, "{answers:?}");
}

#[test]
fn free_blocks_reach_every_way_out_of_the_solver() {
    let findings = check_families(&[BLOCKS], 4..=8, 3000, |input| {
        check(input);
        match solve(&board(input, read)) {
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

#[test]
fn word_boundaries_and_full_size_agree_with_the_usual_solution() {
    for (sizes, cases) in [(60..=68, 300), (126..=130, 100), (MAX_SIZE - 1..=MAX_SIZE, 24)] {
        let answers = check_families(&FAMILIES, sizes, cases, |input| {
            let answer = answer(input);
            assert_eq!(answer, usual::solve(&board(input, usual::read)));
            answer
        });
        assert!(
            answers["POSSIBLE"] > cases / 5 && answers["IMPOSSIBLE"] > cases / 5,
            "{answers:?}"
        );
    }
}

#[test]
fn planted_answers_are_found_at_every_scale() {
    for (size, seed) in iproduct!([6, 7, MAX_SIZE], 0..6).chain([(10 * MAX_SIZE, 0)]) {
        for (family, planted) in [(LONG_RUN, "POSSIBLE"), (LONG_RUN_LOOP, "IMPOSSIBLE")] {
            assert_eq!(solve(&board(&family.generate(size, seed), read)).to_string(), planted);
        }
    }
}

#[test]
fn a_planted_route_covers_most_of_a_large_board() {
    for seed in 0..20 {
        let input = ROUTE.generate(MAX_SIZE, seed);
        assert_eq!(answer(&input), "POSSIBLE");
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
        assert_eq!(usual::solve(&grid), "POSSIBLE", "{input}");
    }
    let floor = TWO_WALKS.generate(MAX_SIZE, 0).matches('.').count();
    assert!(floor * 100 > 95 * MAX_SIZE * MAX_SIZE);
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
    assert_eq!(error("2 s. .S"), "row 2, column 2: found a second 's', expected exactly one");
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
