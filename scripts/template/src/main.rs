//! Count the floor cells that touch a wall.

#[cfg(feature = "local")]
mod generate;

use gridkit::{Cell, Error, Grid, Input, Rectangle};
use proconio::input;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Floor,
    Wall,
}

impl Cell for Tile {
    const SYMBOLS: &'static [(u8, Tile)] = &[(b'.', Tile::Floor), (b'#', Tile::Wall)];
}

// `Rectangle` reads `H W` and the rows. See also `Square` for `N`, and `Rows` for other headers.
fn read(source: &mut Input) -> Result<Grid<Tile>, Error> {
    input! { from source, grid: Rectangle<Tile> }
    grid
}

fn solve(grid: &Grid<Tile>) -> usize {
    let touches_wall = |&pos: &_| grid.neighbours(pos).any(|near| grid[near] == Tile::Wall);
    grid.find_all(Tile::Floor).filter(touches_wall).count()
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) =
        gridkit::cli!(read, solve).generate(generate::FAMILIES, generate::MAX_SIZE).run()
    {
        return status;
    }
    gridkit::run(read, solve)
}
