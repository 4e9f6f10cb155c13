//! Boards to test on, made by legal play.

use crate::Piece;
use gridkit::local::{Family, Rng};
use gridkit::{Grid, Pos};

pub const RANDOM: Family = Family::new("random", "legal play, stopped at any turn", |size, rng| {
    play(size, rng.below(size * (size - 2) + 1), rng.chance(50), rng)
});
pub const OPENING: Family = Family::new("opening", "at most three moves, or none", |size, rng| {
    play(size, rng.below(4), rng.chance(50), rng)
});
pub const LOCKED: Family =
    Family::new("locked", "played until every move would capture", |size, rng| {
        play(size, size * size, rng.chance(50), rng)
    });
pub const FAMILIES: [Family; 3] = [RANDOM, OPENING, LOCKED];

/// Plays up to `turns` moves that capture nothing.
pub fn play(size: usize, turns: usize, x_begins: bool, rng: &mut Rng) -> String {
    let mut rows = vec![(0, size - 1); size];
    let mut open: Vec<usize> = (0..size).filter(|_| size > 2).collect();
    for turn in 0..turns.min(size * (size - 2)) {
        let pick = rng.below(open.len());
        let (x, y) = &mut rows[open[pick]];
        if (turn % 2 == 0) == x_begins {
            *x += 1;
        } else {
            *y -= 1;
        }
        if *x + 1 == *y {
            open.swap_remove(pick);
        }
    }
    let mut grid = Grid::filled(size, size, Piece::Empty);
    for (col, (x, y)) in rows.into_iter().enumerate() {
        (grid[Pos::new(x, col)], grid[Pos::new(y, col)]) = (Piece::X, Piece::Y);
    }
    format!("{size}\n{grid}")
}
