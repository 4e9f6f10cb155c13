//! The solver's findings, traced along its own links.

use crate::board::{Board, Tile};
use crate::links::{Floor, Links, Run};
use crate::route::{Obstacle, Outcome, force, partner_in_run};
use gridkit::local::{Explanation, Mark};
use gridkit::{Axis, Dir, Grid, Pos};
use itertools::Itertools;

const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];
const RUNS_SHOWN: usize = 5;

pub fn explain(board: &Board, outcome: &Outcome) -> Explanation {
    let floor = Floor::new(board);
    let mut why = Explanation::new(&board.grid);
    why.key('.', "floor");
    why.key('#', "obstacle");
    match *outcome {
        Outcome::Possible(first, end) => route(&mut why, board, &Wiring::new(&floor, first, end)),
        Outcome::Impossible(obstacles) => {
            why.say(
                "Turning at every cell pairs off each run of floor, so only the last cell's run may \
                 be odd. The start has one move only: on the other axis it counts as an obstacle.",
            );
            for (first, obstacle) in AXES.into_iter().zip(obstacles) {
                let name = if first == Axis::Horizontal { "horizontal" } else { "vertical" };
                let case = format!("If the first move is {name}");
                match obstacle {
                    Obstacle::OddRuns => odd_runs(&mut why, &case, &floor, first),
                    _ => closed_loop(
                        &mut why,
                        &case,
                        board,
                        &Wiring::new(&floor, first, 0),
                        obstacle,
                    ),
                }
                why.mark("start", Mark::Points('s', vec![board.start]));
            }
        }
    }
    why
}

fn route(why: &mut Explanation, board: &Board, wiring: &Wiring) {
    let cells = wiring.trace(board.start, wiring.first);
    let towards =
        |(&from, &to)| Dir::ALL.into_iter().find(|&dir| board.grid.step(from, dir) == Some(to));
    let moves: String = cells.iter().tuple_windows().filter_map(towards).map(Dir::letter).collect();
    why.fact(format!("route: {moves}"));
    let (count, last) = (cells.len(), cells[cells.len() - 1]);
    if count == 1 {
        why.say("The start is the only floor, so no move is needed.");
    } else {
        why.say(format!("It paints all {count} cells, from {} to {last}.", board.start));
        why.mark("route", Mark::Route(cells));
        why.mark("last cell", Mark::Points('e', vec![last]));
    }
    why.mark("start", Mark::Points('s', vec![board.start]));
}

fn odd_runs(why: &mut Explanation, case: &str, floor: &Floor, first: Axis) {
    let links = AXES.map(|axis| Links::new(floor, axis, first));
    let runs = || links.iter().flat_map(Links::odd_runs);
    let (count, shown) = (runs().count(), runs().take(RUNS_SHOWN).collect_vec());
    let among = if count > shown.len() { ", among them" } else { "" };
    why.say(format!("{case}, {count} runs are odd{among}:"));
    shown.iter().for_each(|&run| why.say(format!("  {}", describe(floor, run))));
    for (axis, glyph, label) in
        [(AXES[0], '-', "odd run in a row"), (AXES[1], '|', "odd run in a column")]
    {
        let strips = shown.iter().filter(|run| run.axis == axis).map(|&run| ends(floor, run));
        why.mark(label, Mark::Strips(glyph, strips.collect()));
    }
}

fn closed_loop(
    why: &mut Explanation,
    case: &str,
    board: &Board,
    wiring: &Wiring,
    obstacle: Obstacle,
) {
    let (floor, run) = (wiring.floor, wiring.run);
    let forced = matches!(obstacle, Obstacle::ForcedLoop);

    // What the route misses lies on loops. A forced loop avoids the odd run too.
    let mut missed = board.grid.map(|&tile| tile != Tile::Wall);
    let cover = |missed: &mut Grid<bool>, from, axis| {
        wiring.trace(from, axis).into_iter().for_each(|pos| missed[pos] = false);
    };
    cover(&mut missed, board.start, wiring.first);
    for pos in (0..run.length).map(|offset| position(floor, run.cell(offset))) {
        if forced && missed[pos] {
            cover(&mut missed, pos, run.axis);
        }
    }
    let on_loop = missed.find(true).expect("the solver found a loop");
    let cells = wiring.trace(on_loop, Axis::Horizontal);

    let found = format!("a closed loop of {} cells through {on_loop}", cells.len());
    let finding = if forced {
        format!("The links outside it are forced, and form {found}, which the route cannot enter.")
    } else {
        let end = ends(floor, run).0;
        format!("Wherever in it the route ends, a loop remains: ending at {end} leaves {found}.")
    };
    why.say(format!("{case}, the one odd run is {}. {finding}", describe(floor, run)));
    why.mark("odd run", Mark::Strips(['-', '|'][run.axis as usize], vec![ends(floor, run)]));
    why.mark("closed loop", Mark::Loop(cells));
}

/// All the links, once the first move's axis and the last cell are chosen.
struct Wiring<'a> {
    floor: &'a Floor,
    first: Axis,
    links: [Links<'a>; 2],
    run: Run,
    end: usize,
}

impl<'a> Wiring<'a> {
    fn new(floor: &'a Floor, first: Axis, end: usize) -> Self {
        let (links, run) = force(floor, first).expect("the solver found one odd run");
        Wiring { floor, first, links, run, end }
    }

    /// The cells from `from` to the last cell, or once round a loop.
    fn trace(&self, from: Pos, mut axis: Axis) -> Vec<Pos> {
        let origin = (from.row + 1) * self.floor.stride + from.col;
        let next = |&cell: &usize| {
            let partner = match self.run.offset(cell).filter(|_| axis == self.run.axis) {
                Some(offset) if offset == self.end => None,
                Some(offset) => Some(self.run.cell(partner_in_run(offset, self.end))),
                None => Some(self.links[axis as usize].partner(cell)),
            };
            axis = axis.other();
            partner.filter(|&partner| partner != origin)
        };
        std::iter::successors(Some(origin), next).map(|cell| position(self.floor, cell)).collect()
    }
}

fn position(floor: &Floor, cell: usize) -> Pos {
    Pos::new(cell / floor.stride - 1, cell % floor.stride)
}

fn ends(floor: &Floor, run: Run) -> (Pos, Pos) {
    (position(floor, run.first), position(floor, run.cell(run.length - 1)))
}

fn describe(floor: &Floor, run: Run) -> String {
    let (from, to) = ends(floor, run);
    match run.axis {
        Axis::Horizontal if from == to => format!("{from} (one cell wide)"),
        Axis::Vertical if from == to => format!("{from} (one cell tall)"),
        Axis::Horizontal => {
            format!("row {}, columns {}-{}", from.row + 1, from.col + 1, to.col + 1)
        }
        Axis::Vertical => format!("column {}, rows {}-{}", from.col + 1, from.row + 1, to.row + 1),
    }
}
