//! What a person pastes, on top of the core: UTF-16, headings, spaced cells and the other letter
//! case. It also names lines in errors, and puts a limit on the input.

mod heading;
mod input;
mod line;
mod rows;
mod text;

pub use self::input::{Input, read_bytes};
pub use self::line::{next_word, place_of_word};
pub use self::rows::RowReader;

/// The cell that a character stands for, or else the same letter in the other case.
fn in_either_case<T: crate::Cell>(symbol: char) -> Option<T> {
    let byte = symbol.is_ascii().then_some(symbol as u8)?;
    T::from_symbol(byte)
        .or_else(|| T::from_symbol(byte.to_ascii_lowercase()))
        .or_else(|| T::from_symbol(byte.to_ascii_uppercase()))
}
