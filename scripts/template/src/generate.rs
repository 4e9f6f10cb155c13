//! Boards for `stress.sh` and `bench.sh`. None of this goes into a submission.

use gridkit::Grid;
use gridkit::local::{Family, Rng};

/// The judge's largest side.
pub const MAX_SIZE: usize = 50;

pub const FAMILIES: &[Family] = &[
    Family::new("square", "as tall as it is wide", square).down_to_one(),
    Family::new("wide", "fewer rows, down to one", wide).down_to_one(),
    Family::new("tall", "fewer columns, likewise", tall).down_to_one(),
];

fn square(size: usize, rng: &mut Rng) -> String {
    board(size, size, rng)
}

fn wide(size: usize, rng: &mut Rng) -> String {
    board(below(size, rng), size, rng)
}

fn tall(size: usize, rng: &mut Rng) -> String {
    board(size, below(size, rng), rng)
}

/// From 1 to `size - 1`, if there is such a number.
fn below(size: usize, rng: &mut Rng) -> usize {
    if size == 1 { 1 } else { 1 + rng.below(size - 1) }
}

fn board(height: usize, width: usize, rng: &mut Rng) -> String {
    let rolls = Grid::from_fn(height, width, |_| rng.below(100));
    // Drawn last, so that one seed gives each size a different share.
    let walls_in_100 = rng.below(101);
    let grid = rolls.map(|&roll| if roll < walls_in_100 { '#' } else { '.' });
    format!("{height} {width}\n{grid}")
}
