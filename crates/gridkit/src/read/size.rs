//! Words to the board's size.

use crate::{Error, Pos, report::quote};
use proconio::source::Source;
use std::io::BufRead;

/// As many cells as fit in 512 MiB, when each is a `char`.
pub const MAX_CELLS: usize = 100_000_000;
/// The side of the largest square.
pub const MAX_SIDE: usize = 10_000;
const PLACE: &str = "the size";

/// How the input gives the size.
pub enum Shape {
    Square,
    Rectangle,
    /// The caller has read it.
    Given(Pos),
}

impl Shape {
    pub fn read<R: BufRead>(self, source: &mut impl Source<R>) -> Result<Pos, Error> {
        let mut side = |longest| parse_side(source.next_token(), longest);
        let size = match self {
            Shape::Square => side(MAX_SIDE).map(|side| Pos::new(side, side))?,
            Shape::Rectangle => Pos::new(side(MAX_CELLS)?, side(MAX_CELLS)?),
            Shape::Given(size) => size,
        };
        if !(1..=MAX_CELLS).contains(&size.row.saturating_mul(size.col)) {
            let found = format!("{} x {}", size.row, size.col);
            return Err(Error::new(PLACE, found, format!("1 to {MAX_CELLS} cells")));
        }
        Ok(size)
    }
}

fn parse_side(word: Option<&str>, longest: usize) -> Result<usize, Error> {
    let side = word.and_then(|word| word.parse().ok());
    side.filter(|side| (1..=longest).contains(side)).ok_or_else(|| {
        let found = word.map_or("the end of the input".into(), quote);
        Error::new(PLACE, found, format!("1 to {longest}"))
    })
}
