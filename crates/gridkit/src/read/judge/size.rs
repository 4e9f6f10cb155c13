//! Words to the board's size.

use crate::{Error, Pos, report::quote};

/// As many cells as fit in 512 MiB, when each is a `char`.
pub const MAX_CELLS: usize = 100_000_000;
/// The side of the largest square.
pub const MAX_SIDE: usize = 10_000;

/// Gives the next word.
type Next<'a> = &'a mut dyn FnMut() -> Option<String>;

/// How the input gives the size. A bundle holds only the shapes that it names.
pub enum Shape {
    /// In so many words, which the function checks.
    Written(#[cfg_attr(gridkit_lean, allow(dead_code))] usize, fn(Next) -> Result<Pos, Error>),
    /// The caller has read it.
    Given(Result<Pos, Error>),
}

pub const SQUARE: Shape =
    Shape::Written(1, |next| parse_side(next(), MAX_SIDE).map(|side| Pos::new(side, side)));
pub const RECTANGLE: Shape = Shape::Written(2, rectangle);

pub fn given(height: usize, width: usize) -> Shape {
    let mut sides = vec![width, height];
    Shape::Given(rectangle(&mut || sides.pop().map(|side| side.to_string())))
}

fn rectangle(next: Next) -> Result<Pos, Error> {
    let size = Pos::new(parse_side(next(), MAX_CELLS)?, parse_side(next(), MAX_CELLS)?);
    if size.row.saturating_mul(size.col) > MAX_CELLS {
        let found = format!("{} x {}", size.row, size.col);
        return Err(Error::new("the size", found, format!("at most {MAX_CELLS} cells")));
    }
    Ok(size)
}

fn parse_side(word: Option<String>, longest: usize) -> Result<usize, Error> {
    let wrong = |found: &str| Error::new("the size", found, format!("1 to {longest}"));
    let word = word.ok_or_else(|| wrong("the end of the input"))?;
    match word.parse() {
        // In a paste, `+3` would be a heading.
        Ok(side) if side > 0 && side <= longest && !word.starts_with('+') => Ok(side),
        _ => Err(wrong(&quote(&word))),
    }
}
