//! X's pieces start on the top row and Y's on the bottom row. The sides take turns to move one
//! piece one cell forward, and nothing is captured yet. Who began?
//!
//! A piece's distance from its home row is the number of times it has moved. The side with more
//! moves in all began; after a tie either could have.

#[cfg(feature = "local")]
mod local;
#[cfg(all(test, feature = "local"))]
mod tests;

use gridkit::{Cell, Error, Grid, Input, Square};
use proconio::input;
use std::cmp::Ordering;
use std::fmt;

const MAX_SIZE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Empty,
    X,
    Y,
}

impl Cell for Piece {
    const SYMBOLS: &'static [(u8, Piece)] =
        &[(b'.', Piece::Empty), (b'X', Piece::X), (b'Y', Piece::Y)];
}

/// How often each side has moved, in one column or in all.
struct Moves {
    x: usize,
    y: usize,
}

struct Board {
    columns: Vec<Moves>,
}

fn solve(board: &Board) -> Moves {
    let x = board.columns.iter().map(|moves| moves.x).sum();
    let y = board.columns.iter().map(|moves| moves.y).sum();
    Moves { x, y }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.x.cmp(&self.y) {
            Ordering::Greater => "X",
            Ordering::Less => "Y",
            Ordering::Equal => "Impossible",
        })
    }
}

fn read(source: &mut Input) -> Result<Board, Error> {
    input! { from source, grid: Square<Piece> }
    let grid = grid?;
    let columns = (0..grid.width()).map(|col| read_column(&grid, col));
    let board = Board { columns: columns.collect::<Result<_, _>>()? };
    gridkit::check_size(&grid, 2..=MAX_SIZE);
    let Moves { x, y } = solve(&board);
    if x.abs_diff(y) > 1 {
        gridkit::warn(format!("taking turns cannot give the moves X {x}, Y {y}"));
    }
    Ok(board)
}

fn read_column(grid: &Grid<Piece>, col: usize) -> Result<Moves, Error> {
    let pieces = grid.column(col).enumerate().filter(|&(_, &piece)| piece != Piece::Empty);
    match pieces.collect::<Vec<_>>()[..] {
        [(x, Piece::X), (y, Piece::Y)] => Ok(Moves { x, y: grid.height() - 1 - y }),
        ref pieces => {
            let found: String = pieces.iter().take(9).map(|(_, piece)| piece.symbol()).collect();
            let more = if pieces.len() > found.len() { "..." } else { "" };
            let place = format!("column {}", col + 1);
            Err(Error::new(place, format!("the pieces {found:?}{more}"), "one X above one Y"))
        }
    }
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) = local::cli().run() {
        return status;
    }
    gridkit::run(read, solve)
}
