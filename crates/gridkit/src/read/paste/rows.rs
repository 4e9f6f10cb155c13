//! Rows that may have spaces between their cells.
//!
//! A row is one word, or several on one line: its cells are then *spaced*. Spaced cells run on
//! into the next row only if the whole board is on that line.

use super::{heading::Opening, in_either_case, line::next_word};
use crate::read::judge::{row, size::Shape};
use crate::{Cell, Error, Pos, warn};
use proconio::source::Source;
use std::io::BufRead;

pub struct RowReader {
    pub size: Pos,
    opening: Opening,
    /// The place of the next cell.
    next: Pos,
    /// The latest words that stand together.
    group: Group,
    has_warned: bool,
}

/// A row in one word, or spaced cells on one line.
#[derive(Default)]
struct Group {
    first_row: usize,
    line: Option<usize>,
    length: usize,
    is_spaced: bool,
}

impl RowReader {
    /// Reads up to the first row.
    pub fn open<T: Cell, R: BufRead>(
        source: &mut impl Source<R>,
        shape: Shape,
    ) -> Result<RowReader, Error> {
        let mut opening = Opening::default();
        let size = opening.read::<T, R>(source, shape);
        let size = size.map_err(|error| opening.explain(error, opening.line))?;
        let next = Pos::new(0, 0);
        Ok(RowReader { size, opening, next, group: Group::default(), has_warned: false })
    }

    /// Appends the next row, which has this index, to `cells`.
    pub fn append_row<T: Cell, R: BufRead>(
        &mut self,
        source: &mut impl Source<R>,
        index: usize,
        cells: &mut Vec<T>,
    ) -> Result<(), Error> {
        self.next = Pos::new(index, 0);
        let was_spaced = self.group.is_spaced;
        while self.next.col < self.size.col {
            let first_row = self.opening.first_row.take();
            let word = first_row.as_deref().or_else(|| next_word(source));
            self.opening.note_place();
            let added = self.add_word(word, cells);
            added.map_err(|error| self.opening.explain(error, self.group.line))?;
        }
        if self.group.is_spaced && self.group.line.is_none() {
            self.warn_once("joined several words, perhaps from different lines");
        } else if self.next.row > 0 && self.group.is_spaced != was_spaced {
            self.warn_once("rows with and without spaces are mixed, and a space is no cell");
        }
        Ok(())
    }

    fn add_word<T: Cell>(&mut self, word: Option<&str>, cells: &mut Vec<T>) -> Result<(), Error> {
        let width = self.size.col;
        let line = self.opening.line;
        let is_spaced = word.is_some_and(|word| word.len() != width);
        let begins_line = if line.is_some() { line != self.group.line } else { self.next.col == 0 };
        if begins_line || !is_spaced || !self.group.is_spaced {
            // A group that ends before the board does has to be exactly one row.
            if self.next.col > 0 || self.group.length > width {
                return Err(self.wrong_length());
            }
            self.group = Group { first_row: self.next.row, line, length: 0, is_spaced };
        }

        let word = word.ok_or_else(|| row::missing(self.next.row, self.size))?;
        if row::push_cells(cells, word).is_err() {
            for (offset, symbol) in word.char_indices() {
                let place = Pos::new(self.next.row, self.next.col + offset);
                let unknown = || row::unknown_symbol::<T>(place, &word[offset..]);
                cells.push(in_either_case(symbol).ok_or_else(unknown)?);
            }
        }
        self.next.col += word.len();
        self.group.length += word.len();
        let may_hold_board = self.group.first_row == 0;
        if self.next.col > width || (self.group.length > width && !may_hold_board) {
            return Err(self.wrong_length());
        }
        Ok(())
    }

    fn wrong_length(&self) -> Error {
        row::wrong_length(self.group.first_row, self.group.length, self.size)
    }

    fn warn_once(&mut self, message: &str) {
        if !self.has_warned {
            warn(format!("row {}: {message}", self.next.row + 1));
        }
        self.has_warned = true;
    }
}
