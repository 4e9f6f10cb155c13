//! The input.

use gridkit::{Cell, Error, Grid, Input, Pos, Square};
use proconio::input;

pub const MAX_SIZE: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    Floor,
    Start,
}

impl Cell for Tile {
    const SYMBOLS: &'static [(u8, Tile)] =
        &[(b'.', Tile::Floor), (b'#', Tile::Wall), (b's', Tile::Start)];
}

pub struct Board {
    pub grid: Grid<Tile>,
    pub start: Pos,
}

pub fn read(source: &mut Input) -> Result<Board, Error> {
    input! { from source, grid: Square<Tile> }
    let grid = grid?;
    let start = grid.find_one(Tile::Start)?;
    gridkit::check_size(&grid, 2..=MAX_SIZE);
    if grid.find(Tile::Floor).is_none() {
        gridkit::warn("the start is the only floor");
    }
    Ok(Board { grid, start })
}
