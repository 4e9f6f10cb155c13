//! Words to checked rows.
//!
//! A row is one word, or several on one line: its cells are then *spaced*. Spaced cells run on
//! into the next row only if the whole board is on that line.

use super::line::{Word, next_word};
use super::size::{Shape, Size};
use crate::cell::{Cell, in_either_case};
use crate::pos::Pos;
use crate::report::{Error, warn};
use proconio::source::Source;
use std::io::BufRead;

pub struct RowReader {
    pub size: Size,
    /// The place of the next cell.
    next: Pos,
    /// The latest word's line.
    line: Option<usize>,
    /// The latest words that stand together on it.
    group: Group,
    has_warned: bool,
}

/// A row in one word, or spaced cells on one line.
struct Group {
    first_row: usize,
    length: usize,
    is_spaced: bool,
}

impl RowReader {
    /// Reads up to the first row.
    pub fn open<T: Cell, R: BufRead>(
        source: &mut impl Source<R>,
        shape: Shape,
    ) -> Result<RowReader, Error> {
        Ok(RowReader {
            size: Size::read::<T, R>(source, shape)?,
            next: Pos::new(0, 0),
            line: None,
            group: Group { first_row: 0, length: 0, is_spaced: false },
            has_warned: false,
        })
    }

    /// Appends the next row to `cells`.
    pub fn append_row<T: Cell, R: BufRead>(
        &mut self,
        source: &mut impl Source<R>,
        cells: &mut Vec<T>,
    ) -> Result<(), Error> {
        while self.next.col < self.size.width {
            let added = match self.size.first_row.take() {
                Some(row) => self.add_word(Word { text: Some(&row), line: None }, cells),
                None => self.add_word(next_word(source), cells),
            };
            added.map_err(|error| Error(error.0 + &self.size.caveat))?;
        }
        if self.group.is_spaced && self.line.is_none() && !self.has_warned {
            self.has_warned = true;
            let row = self.next.row + 1;
            warn(format!("row {row}: joined several words, perhaps from different lines"));
        }
        self.next = Pos::new(self.next.row + 1, 0);
        Ok(())
    }

    fn add_word<T: Cell>(&mut self, word: Word, cells: &mut Vec<T>) -> Result<(), Error> {
        let width = self.size.width;
        let Some(text) = word.text else {
            self.end_group()?;
            let place = format!("row {}", self.next.row + 1);
            let expected = format!("{} rows", self.size.height);
            return Err(Error::new(place, "the end of the input", expected));
        };

        let is_spaced = text.len() != width;
        let begins_line = match word.line {
            Some(_) => word.line != self.line,
            None => self.next.col == 0,
        };
        self.line = word.line;
        if begins_line || !is_spaced || !self.group.is_spaced {
            self.end_group()?;
            self.group = Group { first_row: self.next.row, length: 0, is_spaced };
        }

        push_cells(cells, text, self.next)?;
        self.next.col += text.len();
        self.group.length += text.len();
        let may_hold_board = self.group.first_row == 0;
        if self.next.col > width || (self.group.length > width && !may_hold_board) {
            return Err(self.wrong_length());
        }
        Ok(())
    }

    /// A group that ends before the board does has to be exactly one row.
    fn end_group(&self) -> Result<(), Error> {
        if self.next.col > 0 || self.group.length > self.size.width {
            return Err(self.wrong_length());
        }
        Ok(())
    }

    fn wrong_length(&self) -> Error {
        let place = format!("row {}", self.group.first_row + 1);
        Error::new(place, format!("length {}", self.group.length), self.size.width)
    }
}

/// Appends the cells of a word that begins at `place`.
fn push_cells<T: Cell>(cells: &mut Vec<T>, word: &str, place: Pos) -> Result<(), Error> {
    // Exact symbols take two loops without a branch, which vectorise.
    let is_symbol = |byte: u8| byte.is_ascii() & T::from_symbol(byte).is_some();
    let is_exact = word.bytes().fold(true, |all, byte| all & is_symbol(byte));
    let first = word.bytes().next().and_then(T::from_symbol);
    if let (true, Some(first)) = (is_exact, first) {
        cells.extend(word.bytes().map(|byte| T::from_symbol(byte).unwrap_or(first)));
        return Ok(());
    }
    for (col, symbol) in (place.col..).zip(word.chars()) {
        match in_either_case(symbol) {
            Some(cell) => cells.push(cell),
            None => return Err(unknown_symbol::<T>(Pos::new(place.row, col), symbol)),
        }
    }
    Ok(())
}

fn unknown_symbol<T: Cell>(place: Pos, symbol: char) -> Error {
    let known: Vec<char> = T::SYMBOLS.iter().map(|&(symbol, _)| symbol.into()).collect();
    let expected = if known.is_empty() { "ASCII".into() } else { format!("one of {known:?}") };
    Error::new(place, format!("{symbol:?}"), expected)
}
