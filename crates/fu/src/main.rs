//! X's pieces start on the top row and Y's on the bottom row. The sides take turns to move one
//! piece one cell forward, and nothing is captured yet. Who began?
//!
//! A piece's distance from its home row is the number of times it has moved. The side with more
//! moves in all began; after a tie either could have.

#[cfg(feature = "local")]
mod local;
#[cfg(all(test, feature = "local"))]
mod tests;

use gridkit::{Cell, Error, Input, RowByRow};
use proconio::input;
use std::{cmp::Ordering, fmt};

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

/// For each column, the row of each side's piece, counted from 0 at the top.
struct Board {
    x_rows: Vec<usize>,
    y_rows: Vec<usize>,
}

/// How often each side has moved.
struct Moves {
    x: usize,
    y: usize,
}

fn solve(board: &Board) -> Moves {
    let bottom = board.y_rows.len() - 1;
    let x = board.x_rows.iter().sum();
    let y = board.y_rows.iter().map(|row| bottom - row).sum();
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

/// A column's pieces from the top, each after its row.
type Column = Vec<(usize, Piece)>;

/// An error shows this many pieces of a column, so one more is all that needs keeping.
const MOST_SHOWN: usize = 9;

fn read(source: &mut Input) -> Result<Board, Error> {
    let no_pieces = |_height, width| vec![Column::new(); width];
    let add = |columns: &mut Vec<_>, row, pieces: &[_]| add_row(columns, row, pieces);
    input! { from source, columns: with RowByRow::square(no_pieces, add) }
    let mut board = Board { x_rows: Vec::new(), y_rows: Vec::new() };
    for (col, column) in columns?.iter().enumerate() {
        let [(x, Piece::X), (y, Piece::Y)] = column[..] else { return Err(misfit(col, column)) };
        board.x_rows.push(x);
        board.y_rows.push(y);
    }
    gridkit::check_side(board.x_rows.len(), 2..=MAX_SIZE);
    let Moves { x, y } = solve(&board);
    if x.abs_diff(y) > 1 {
        gridkit::warn(format!("taking turns cannot give the moves X {x}, Y {y}"));
    }
    Ok(board)
}

fn add_row(columns: &mut [Column], row: usize, pieces: &[Piece]) {
    for (column, &piece) in columns.iter_mut().zip(pieces) {
        if piece != Piece::Empty && column.len() <= MOST_SHOWN {
            column.push((row, piece));
        }
    }
}

fn misfit(col: usize, column: &Column) -> Error {
    let found: String = column.iter().take(MOST_SHOWN).map(|(_, piece)| piece.symbol()).collect();
    let more = if column.len() > MOST_SHOWN { "..." } else { "" };
    let place = format!("column {}", col + 1);
    Error::new(place, format!("the pieces {found:?}{more}"), "one X above one Y")
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) = local::cli().run() {
        return status;
    }
    gridkit::run(read, solve)
}
