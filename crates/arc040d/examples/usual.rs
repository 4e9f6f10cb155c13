//! The usual solution: pair off the runs, then walk the board once for each possible end. O(N³).

use gridkit::{Axis, Dir, Error, Grid, Input, Pos, Square};
use proconio::input;

/// For each cell, the cell that it is linked to on one axis.
type Partners = Grid<Option<Pos>>;

pub fn solve(grid: &Grid<char>) -> &'static str {
    let start = grid.find('s').expect("`read` found it");
    let is_possible = [Axis::Horizontal, Axis::Vertical].map(|first| has_route(grid, start, first));
    if is_possible.contains(&true) { "POSSIBLE" } else { "IMPOSSIBLE" }
}

fn has_route(grid: &Grid<char>, start: Pos, first: Axis) -> bool {
    // Moves 0, 2, 4 and so on use the first of these, and the other moves the second.
    let mut partners = [grid.map(|_| None), grid.map(|_| None)];
    let mut odd_runs = Vec::new();
    for (turn, &axis) in [first, first.other()].iter().enumerate() {
        let is_floor = |pos: Pos| grid[pos] == '.' || (pos == start && axis == first);
        for run in runs(grid, axis, is_floor) {
            pair_off(&mut partners[turn], &run);
            if run.len() % 2 == 1 {
                odd_runs.push((turn, run));
            }
        }
    }
    let [(turn, run)] = &odd_runs[..] else { return false };

    let moves_needed = grid.find_all('.').count();
    (0..run.len()).step_by(2).any(|end| {
        pair_off(&mut partners[*turn], &run[..end]);
        pair_off(&mut partners[*turn], &run[end + 1..]);
        partners[*turn][run[end]] = None;
        count_moves(&partners, start) == moves_needed
    })
}

/// The longest lines of floor along an axis.
fn runs(grid: &Grid<char>, axis: Axis, is_floor: impl Fn(Pos) -> bool) -> Vec<Vec<Pos>> {
    let ahead = if axis == Axis::Horizontal { Dir::Right } else { Dir::Down };
    let floor_beside = |pos, dir| grid.step(pos, dir).filter(|&next| is_floor(next));
    let begins_run = |&pos: &Pos| is_floor(pos) && floor_beside(pos, ahead.opposite()).is_none();
    let run_from =
        |pos| std::iter::successors(Some(pos), |&pos| floor_beside(pos, ahead)).collect();
    grid.positions().filter(begins_run).map(run_from).collect()
}

fn pair_off(partners: &mut Partners, cells: &[Pos]) {
    for pair in cells.chunks_exact(2) {
        partners[pair[0]] = Some(pair[1]);
        partners[pair[1]] = Some(pair[0]);
    }
}

fn count_moves(partners: &[Partners; 2], start: Pos) -> usize {
    let mut at = start;
    let mut moves = 0;
    while let Some(next) = partners[moves % 2][at] {
        at = next;
        moves += 1;
    }
    moves
}

pub fn read(source: &mut Input) -> Result<Grid<char>, Error> {
    input! { from source, grid: Square<char> }
    let grid = grid?;
    grid.find_one('s')?;
    Ok(grid)
}

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    gridkit::run(read, solve)
}
