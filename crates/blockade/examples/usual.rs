//! The usual solution: search backward from the goal, counting each cell's winning neighbours.

use gridkit::{Error, Grid, Input, Square, at};
use proconio::input;

/// A cell wins with this many moves to winning cells, since Mr. X blocks only one.
const ENOUGH: u8 = 2;

pub fn solve(grid: &Grid<char>) -> &'static str {
    let goal = at(grid.height() - 1, grid.width() - 1);
    let mut good_moves = grid.map(|_| 0);
    good_moves[goal] = ENOUGH;
    let mut newly_won = vec![goal];
    while let Some(won) = newly_won.pop() {
        // A move onto a black cell cannot be blocked, so it is enough alone.
        let worth = if grid[won] == '#' { ENOUGH } else { 1 };
        for near in grid.neighbours(won) {
            if good_moves[near] < ENOUGH {
                good_moves[near] += worth;
                if good_moves[near] >= ENOUGH {
                    newly_won.push(near);
                }
            }
        }
    }
    if good_moves[at(0, 0)] >= ENOUGH { "YES" } else { "NO" }
}

pub fn read(source: &mut Input) -> Result<Grid<char>, Error> {
    input! { from source, grid: Square<char> }
    grid
}

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    gridkit::run(read, solve)
}
