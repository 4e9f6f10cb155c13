//! The solver's findings, traced along its own links.

use crate::bits::Bit;
use crate::board::{Board, Tile};
use crate::links::{Links, Pairing, Run};
use crate::route::{Obstacle, Outcome, partner_in_run};
use gridkit::local::{Explanation, Mark};
use gridkit::{Axis, Dir, Grid, Pos};
use itertools::Itertools;

const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];
const RUNS_SHOWN: usize = 5;

pub fn explain(board: &Board, outcome: &Outcome) -> Explanation {
    let grid = tiles(board);
    let mut why = Explanation::new(&grid);
    why.key('.', "floor");
    why.key('#', "obstacle");
    let start = board.floor.pos(board.start);
    match *outcome {
        Outcome::Possible { first, end } => {
            route(&mut why, &grid, Wiring::new(board, first, end).trace(start, first));
            why.mark("start", Mark::Points('s', vec![start]));
        }
        Outcome::Impossible(obstacles) => {
            why.say(
                "Turning at every cell pairs off each run of floor, so only the last cell's run may \
                 be odd. The start has one move only: on the other axis it counts as an obstacle.",
            );
            for (first, obstacle) in AXES.into_iter().zip(obstacles) {
                match obstacle {
                    Obstacle::OddRuns => odd_runs(&mut why, board, first),
                    _ => closed_loop(&mut why, &grid, &Wiring::new(board, first, 0), obstacle),
                }
                why.mark("start", Mark::Points('s', vec![start]));
            }
        }
    }
    why
}

fn tiles(board: &Board) -> Grid<Tile> {
    let size = board.floor.size();
    Grid::from_fn(size, size, |pos| match board.floor.bit(pos) {
        cell if cell == board.start => Tile::Start,
        cell if board.floor.has(cell) => Tile::Floor,
        _ => Tile::Wall,
    })
}

fn route(why: &mut Explanation, grid: &Grid<Tile>, cells: Vec<Pos>) {
    let towards = |(&from, &to)| Dir::ALL.into_iter().find(|&dir| grid.step(from, dir) == Some(to));
    let moves: String = cells.iter().tuple_windows().filter_map(towards).map(Dir::letter).collect();
    why.fact(format!("route: {moves}"));
    if let [start, .., last] = cells[..] {
        why.say(format!("It paints all {} cells, from {start} to {last}.", cells.len()));
        why.mark("route", Mark::Route(cells));
        why.mark("last cell", Mark::Points('e', vec![last]));
    } else {
        why.say("The start is the only floor, so no move is needed.");
    }
}

fn odd_runs(why: &mut Explanation, board: &Board, first: Axis) {
    let links = AXES.map(|axis| Links::new(board, axis, first));
    let runs = || links.iter().flat_map(Links::odd_runs);
    let count = runs().count();
    let shown = runs().take(RUNS_SHOWN).collect_vec();
    let among = if count > shown.len() { ", among them" } else { "" };
    why.say(format!("{}, {count} runs are odd{among}:", case(first)));
    shown.iter().for_each(|&run| why.say(format!("  {}", describe(board, run))));
    for (axis, label) in AXES.into_iter().zip(["odd run in a row", "odd run in a column"]) {
        let strips = shown.iter().filter(|run| run.axis == axis).map(|&run| ends(board, run));
        why.mark(label, Mark::Strips(hatching(axis), strips.collect()));
    }
}

fn closed_loop(why: &mut Explanation, grid: &Grid<Tile>, wiring: &Wiring, obstacle: Obstacle) {
    let Wiring { board, pairing, .. } = wiring;
    let run = pairing.odd_run;
    let is_forced = matches!(obstacle, Obstacle::ForcedLoop);

    // What the route misses lies on loops. A forced loop avoids the odd run too.
    let mut missed = grid.map(|&tile| tile != Tile::Wall);
    let cover = |missed: &mut Grid<bool>, from, axis| {
        wiring.trace(from, axis).into_iter().for_each(|pos| missed[pos] = false);
    };
    cover(&mut missed, board.floor.pos(board.start), pairing.first);
    for pos in (0..run.length).map(|offset| board.floor.pos(run.cell(offset))) {
        if is_forced && missed[pos] {
            cover(&mut missed, pos, run.axis);
        }
    }
    let on_loop = missed.find(true).expect("the solver found a loop");
    let cells = wiring.trace(on_loop, Axis::Horizontal);

    let found = format!("a closed loop of {} cells through {on_loop}", cells.len());
    let finding = if is_forced {
        format!("The links outside it are forced, and form {found}, which the route cannot enter.")
    } else {
        let (end, _) = ends(board, run);
        format!("Wherever in it the route ends, a loop remains: ending at {end} leaves {found}.")
    };
    let case = case(pairing.first);
    why.say(format!("{case}, the one odd run is {}. {finding}", describe(board, run)));
    why.mark("odd run", Mark::Strips(hatching(run.axis), vec![ends(board, run)]));
    why.mark("closed loop", Mark::Loop(cells));
}

/// All the links, once the first move's axis and the last cell are chosen.
struct Wiring<'a> {
    board: &'a Board,
    pairing: Pairing<'a>,
    end: usize,
}

impl<'a> Wiring<'a> {
    fn new(board: &'a Board, first: Axis, end: usize) -> Self {
        let pairing = Pairing::new(board, first).expect("the solver found one odd run");
        Wiring { board, pairing, end }
    }

    fn partner(&self, cell: Bit, axis: Axis) -> Option<Bit> {
        let run = self.pairing.odd_run;
        match run.offset_of(cell).filter(|_| axis == run.axis) {
            Some(offset) if offset == self.end => None,
            Some(offset) => Some(run.cell(partner_in_run(offset, self.end))),
            None => Some(self.pairing.partner(cell, axis)),
        }
    }

    /// The cells from `from` to the last cell, or once round a loop.
    fn trace(&self, from: Pos, mut axis: Axis) -> Vec<Pos> {
        let floor = &self.board.floor;
        let origin = floor.bit(from);
        let next = |&cell: &Bit| {
            let partner = self.partner(cell, axis);
            axis = axis.other();
            partner.filter(|&partner| partner != origin)
        };
        std::iter::successors(Some(origin), next).map(|cell| floor.pos(cell)).collect()
    }
}

fn case(first: Axis) -> &'static str {
    match first {
        Axis::Horizontal => "If the first move is horizontal",
        Axis::Vertical => "If the first move is vertical",
    }
}

fn hatching(axis: Axis) -> char {
    match axis {
        Axis::Horizontal => '-',
        Axis::Vertical => '|',
    }
}

fn ends(board: &Board, run: Run) -> (Pos, Pos) {
    (board.floor.pos(run.cell(0)), board.floor.pos(run.cell(run.length - 1)))
}

fn describe(board: &Board, run: Run) -> String {
    let (from, to) = ends(board, run);
    match run.axis {
        Axis::Horizontal if from == to => format!("{from} (one cell wide)"),
        Axis::Vertical if from == to => format!("{from} (one cell tall)"),
        Axis::Horizontal => {
            format!("row {}, columns {}-{}", from.row + 1, from.col + 1, to.col + 1)
        }
        Axis::Vertical => format!("column {}, rows {}-{}", from.col + 1, from.row + 1, to.row + 1),
    }
}
