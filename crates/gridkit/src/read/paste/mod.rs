//! What a person pastes, on top of the core: UTF-16, headings, spaced cells and the other letter
//! case. It also names lines in errors, and puts a limit on the input.

mod bytes;
mod heading;
mod input;
mod line;
mod rows;

pub use self::input::{Input, read_bytes};
pub use self::line::{next_word, place_of_word};
pub use self::rows::RowReader;

/// The cell that a letter stands for in the other case.
fn in_other_case<T>(symbol: u8, from_symbol: fn(u8) -> Option<T>) -> Option<T> {
    from_symbol(symbol.to_ascii_lowercase()).or_else(|| from_symbol(symbol.to_ascii_uppercase()))
}
