//! Words to the board's size.

use crate::{Error, Pos, report::quote};

/// As many cells as fit in 512 MiB, when each is a `char`.
pub const MAX_CELLS: usize = 100_000_000;
/// The side of the largest square.
pub const MAX_SIDE: usize = 10_000;

/// How the input gives the size.
#[derive(Clone, Copy)]
pub enum Shape {
    Square,
    Rectangle,
    /// The caller has read the height and the width.
    Given(usize, usize),
}

/// Asks for as many words as the shape has, and returns the height and the width.
pub fn read_size(shape: Shape, mut next: impl FnMut() -> Option<String>) -> Result<Pos, Error> {
    let (height, width) = match shape {
        Shape::Square => return parse_side(next(), MAX_SIDE).map(|side| Pos::new(side, side)),
        Shape::Rectangle => (next(), next()),
        Shape::Given(height, width) => (Some(height.to_string()), Some(width.to_string())),
    };
    let size = Pos::new(parse_side(height, MAX_CELLS)?, parse_side(width, MAX_CELLS)?);
    if size.row.saturating_mul(size.col) > MAX_CELLS {
        let found = format!("{} x {}", size.row, size.col);
        return Err(Error::new("the size", found, format!("at most {MAX_CELLS} cells")));
    }
    Ok(size)
}

fn parse_side(word: Option<String>, longest: usize) -> Result<usize, Error> {
    let side = word.as_ref().filter(|word| is_number(word)).and_then(|word| word.parse().ok());
    side.filter(|side| (1..=longest).contains(side)).ok_or_else(|| {
        let found = word.as_deref().map_or("the end of the input".into(), quote);
        Error::new("the size", found, format!("1 to {longest}"))
    })
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
