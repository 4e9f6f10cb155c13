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
    #[cfg_attr(not(feature = "local"), allow(dead_code))]
    columns: Vec<Moves>,
    total: Moves,
}

fn solve(board: &Board) -> &'static str {
    match board.total.x.cmp(&board.total.y) {
        Ordering::Greater => "X",
        Ordering::Less => "Y",
        Ordering::Equal => "Impossible",
    }
}

fn read(source: &mut Input) -> Result<Board, Error> {
    input! { from source, grid: Square<Piece> }
    let grid = grid?;
    let mut columns = Vec::new();
    let mut total = Moves { x: 0, y: 0 };
    for col in 0..grid.width() {
        let moves = read_column(&grid, col)?;
        total.x += moves.x;
        total.y += moves.y;
        columns.push(moves);
    }
    gridkit::check_size(&grid, 2..=MAX_SIZE);
    if total.x.abs_diff(total.y) > 1 {
        gridkit::warn(format!("taking turns cannot give the moves X {}, Y {}", total.x, total.y));
    }
    Ok(Board { columns, total })
}

fn read_column(grid: &Grid<Piece>, col: usize) -> Result<Moves, Error> {
    const MOST_SHOWN: usize = 9;
    let pieces = grid.column(col).enumerate().filter(|&(_, &piece)| piece != Piece::Empty);
    let pieces: Vec<_> = pieces.collect();
    if let [(x, Piece::X), (y, Piece::Y)] = pieces[..] {
        return Ok(Moves { x, y: grid.height() - 1 - y });
    }
    let found: String = pieces.iter().take(MOST_SHOWN).map(|(_, piece)| piece.symbol()).collect();
    let more = if pieces.len() > MOST_SHOWN { "..." } else { "" };
    let place = format!("column {}", col + 1);
    Err(Error::new(place, format!("the pieces {found:?}{more}"), "one X above one Y"))
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) = local::cli().run() {
        return status;
    }
    gridkit::run(read, solve)
}
