//! Boards to test on.

use crate::Colour;
use gridkit::local::{Family, Rng};
use gridkit::{Grid, Pos};

pub const RANDOM: Family = Family::new("random", "noise of any density", |size, rng| {
    let percent = rng.below(101);
    board(size, |_| rng.chance(percent))
});
pub const DENSE: Family = Family::new(
    "dense",
    "half black, and so is the diagonal: YES, by a ragged search",
    |size, rng| board(size, |pos| pos.row == pos.col || rng.chance(50)),
);
pub const SPARSE: Family = Family::new(
    "sparse",
    "a few black cells a row, more near the goal: may stop anywhere",
    |size, rng| board(size, |pos| rng.below(size - pos.row.min(pos.col)) < 2 && rng.chance(90)),
);
pub const BLACK: Family =
    Family::new("black", "all black: every cell wins at once", |size, _| board(size, |_| true));
pub const DIAGONAL: Family = Family::new(
    "diagonal",
    "growth that alternates up and left, with no black path: YES",
    |size, _| board(size, |pos| pos.row == pos.col),
);
pub const NEAR_MISS: Family =
    Family::new("near-miss", "from size 3, all wins but one row or column", near_miss);
pub const FAMILIES: [Family; 6] = [RANDOM, DENSE, SPARSE, BLACK, DIAGONAL, NEAR_MISS];

/// Noise on a black diagonal, cut by a white second row or column.
fn near_miss(size: usize, rng: &mut Rng) -> String {
    let by_row = rng.chance(50);
    board(size, |pos| {
        let (along, across) = if by_row { (pos.col, pos.row) } else { (pos.row, pos.col) };
        across != 1 && (along == across || (along, across) == (1, 2) || rng.chance(50))
    })
}

fn board(size: usize, mut is_black: impl FnMut(Pos) -> bool) -> String {
    let grid =
        Grid::from_fn(size, size, |pos| if is_black(pos) { Colour::Black } else { Colour::White });
    format!("{size}\n{grid}")
}
