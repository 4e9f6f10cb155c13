//! A whole input through a problem's `read`.

use super::Input;
use crate::{Error, report::HELD_WARNINGS};
use std::io::Read;

/// A problem's `read`: words in, a checked board out.
pub type Reader<B> = fn(&mut Input) -> Result<B, Error>;

/// A board with its warnings.
pub type Parsed<B> = Result<(B, Vec<String>), Error>;

/// With `to_end`, it also looks for text after the board.
pub fn read_as_judge<B>(
    bytes: &mut dyn Read,
    read: impl Fn(&mut Input) -> Result<B, Error>,
    to_end: bool,
) -> Parsed<B> {
    let outer = HELD_WARNINGS.with(|held| held.replace(Some(Vec::new())));
    let mut input = Input::new(bytes);
    let board = read(&mut input);
    let board = input.finish(board, to_end);
    let warnings = HELD_WARNINGS.with(|held| held.replace(outer));
    Ok((board?, warnings.unwrap_or_default()))
}
