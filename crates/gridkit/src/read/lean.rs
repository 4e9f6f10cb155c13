//! The top of a `--lean` bundle. It adds nothing to the core: the size comes first, and each row
//! is one word.

use super::judge::row::{missing_row, push_cells, wrong_length};
use super::judge::size::{Shape, read_size};
use super::judge::text::{Decoder, utf8};
use crate::{Cell, Error, Pos, warn};
use proconio::source::Source;
use std::io::{BufRead, Read};

pub use super::judge::words::Words as Input;

/// Lends `read` an [`Input`]. A broken source looks to `read` like an early end, so the source's
/// own error comes first.
pub fn read_bytes<B>(
    bytes: &mut dyn Read,
    read: fn(&mut Input) -> Result<B, Error>,
    to_end: bool,
) -> Result<B, Error> {
    let mut input = Input::new(Decoder::new(bytes, utf8));
    let board = read(&mut input);
    if to_end && board.is_ok() {
        input.leftover(drop).into_iter().for_each(warn);
    }
    input.close("the input", "UTF-8")?;
    board
}

#[cfg_attr(test, allow(dead_code))]
pub fn next_word<R: BufRead>(source: &mut impl Source<R>) -> Option<&str> {
    source.next_token()
}

/// Where the latest word stands, for an error.
#[cfg_attr(test, allow(dead_code))]
pub fn place_of_word() -> String {
    "the input".into()
}

pub struct RowReader {
    pub size: Pos,
    /// The next one's index.
    row: usize,
}

impl RowReader {
    /// Reads up to the first row. The other top needs to know the symbols for that.
    pub fn open<T, R: BufRead>(
        source: &mut impl Source<R>,
        shape: Shape,
        _from_symbol: fn(u8) -> Option<T>,
    ) -> Result<RowReader, Error> {
        let size = read_size(shape, || source.next_token().map(String::from))?;
        Ok(RowReader { size, row: 0 })
    }

    /// Appends the next row to `cells`.
    pub fn append_row<T: Cell, R: BufRead>(
        &mut self,
        source: &mut impl Source<R>,
        cells: &mut Vec<T>,
    ) -> Result<(), Error> {
        let word = source.next_token().ok_or_else(|| missing_row(self.row, self.size))?;
        push_cells(cells, word, Pos::new(self.row, 0), |_| None)?;
        if word.len() != self.size.col {
            return Err(wrong_length(self.row, word.len(), self.size));
        }
        self.row += 1;
        Ok(())
    }
}
