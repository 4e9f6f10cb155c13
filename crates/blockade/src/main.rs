//! Can you get from the top left to the bottom right, if before each of your moves Mr. X blocks
//! one white cell next to you? One pass over the board.
//!
//! A cell wins if it is the goal, has a winning black neighbour, or has two winning neighbours.
//! So the winning cells are a rectangle around the goal, and one black cell on its top or left
//! edge wins the whole next row or column:
//!
//! ```text
//! . . . .        . > * <      * steps onto the black cell, which cannot be blocked.
//! .[. # .]  ->   .[. # .]     > and < have two good moves: toward * and down.
//! .[. . #]       .[. . #]
//! ```
//!
//! The answer is YES if the rectangle grows to cover the board.

#[cfg(feature = "local")]
mod local;
#[cfg(all(test, feature = "local"))]
mod tests;

use gridkit::{Cell, Dir, Error, Grid, Input, Pos, Square};
use proconio::input;
use std::fmt;

const MAX_SIZE: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    White,
    Black,
}

impl Cell for Colour {
    const SYMBOLS: &'static [(u8, Colour)] = &[(b'.', Colour::White), (b'#', Colour::Black)];
}

/// The winning rectangle: all cells from `corner` down and right to the goal.
struct Winning {
    corner: Pos,
    /// The steps by which it grew from the goal alone, each `Up` or `Left`.
    #[cfg_attr(not(feature = "local"), allow(dead_code))]
    growth: Vec<Dir>,
}

fn solve(grid: &Grid<Colour>) -> Winning {
    let mut corner = Pos::new(grid.height() - 1, grid.width() - 1);
    let mut growth = Vec::new();
    // Whether each column has a black cell in the rows that the rectangle spans.
    let mut has_black = vec![false; grid.width()];
    loop {
        let top = grid.row(corner.row);
        for (flag, &cell) in has_black[..=corner.col].iter_mut().zip(top) {
            *flag |= cell == Colour::Black;
        }
        while corner.col > 0 && has_black[corner.col] {
            corner.col -= 1;
            growth.push(Dir::Left);
        }
        if corner.row == 0 || !any_black(&top[corner.col..]) {
            return Winning { corner, growth };
        }
        corner.row -= 1;
        growth.push(Dir::Up);
    }
}

/// It exits early only between blocks, so that the loop over a block vectorises.
fn any_black(cells: &[Colour]) -> bool {
    cells.chunks(64).any(|block| block.iter().fold(false, |any, &c| any | (c == Colour::Black)))
}

impl fmt::Display for Winning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.corner == Pos::new(0, 0) { "YES" } else { "NO" })
    }
}

fn read(source: &mut Input) -> Result<Grid<Colour>, Error> {
    input! { from source, grid: Square<Colour> }
    let grid = grid?;
    gridkit::check_size(&grid, 2..=MAX_SIZE);
    Ok(grid)
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) = local::cli().run() {
        return status;
    }
    gridkit::run(read, solve)
}
