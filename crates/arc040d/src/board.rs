//! The input, packed as its rows stream in.

use crate::bits::{Bit, BitBoard};
use gridkit::{Error, Input, Pos, RowByRow};
use proconio::input;

pub const MAX_SIZE: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    Floor,
    Start,
}

impl gridkit::Cell for Tile {
    const SYMBOLS: &'static [(u8, Tile)] =
        &[(b'.', Tile::Floor), (b'#', Tile::Wall), (b's', Tile::Start)];
}

pub struct Board {
    pub floor: BitBoard,
    pub floor_without_start: BitBoard,
    pub floor_cells: usize,
    pub start: Bit,
}

pub fn read(source: &mut Input) -> Result<Board, Error> {
    input! { from source, draft: with RowByRow::square(Draft::new, Draft::add_row) }
    let Draft { floor, starts } = draft?;
    let start = match starts[..] {
        [start] => floor.bit(start),
        [] => return Err(Error::new("the board", "no 's'", "exactly one")),
        [_, second, ..] => return Err(Error::new(second, "a second 's'", "exactly one")),
    };
    gridkit::check_side(floor.size(), 2..=MAX_SIZE);
    let floor_cells = floor.count();
    if floor_cells == 1 {
        gridkit::warn("the start is the only floor");
    }
    let mut floor_without_start = floor.clone();
    floor_without_start.remove(start);
    Ok(Board { floor, floor_without_start, floor_cells, start })
}

/// The rows so far.
struct Draft {
    floor: BitBoard,
    /// Enough of them to name a second.
    starts: Vec<Pos>,
}

impl Draft {
    fn new(size: usize, _width: usize) -> Draft {
        Draft { floor: BitBoard::new(size), starts: Vec::new() }
    }

    fn add_row(&mut self, row: usize, tiles: &[Tile]) {
        self.floor.set_row(row, tiles, |tile| tile != Tile::Wall);
        // Unlike `any`, this has no early exit, and so it vectorises.
        let has_start = tiles.iter().fold(false, |any, &tile| any | (tile == Tile::Start));
        if has_start {
            let columns = (0..tiles.len()).filter(|&col| tiles[col] == Tile::Start);
            self.starts.extend(columns.map(|col| Pos::new(row, col)));
            self.starts.truncate(2);
        }
    }
}
