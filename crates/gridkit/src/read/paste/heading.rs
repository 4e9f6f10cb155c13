//! The size, behind any heading.

use super::in_either_case;
use super::line::{latest_place, next_word};
use crate::read::judge::size::Shape;
use crate::{Cell, Error, Pos, report::quote, warn};
use proconio::source::Source;
use std::io::BufRead;

/// A longer text is no heading, and the size is missing.
const MAX_WORDS: usize = 30;
/// The rest of a longer word is not kept. No size is that long.
const MAX_WORD_LENGTH: usize = 99;

/// The words before the rows: maybe a heading, and then the size.
#[derive(Default)]
pub struct Opening {
    words: Vec<String>,
    /// How many of the latest words are numbers.
    numbers: usize,
    /// Whether those stand on the heading's line, or may do so.
    numbers_follow_heading: bool,
    /// The latest word's line, if the source tells.
    pub line: Option<usize>,
    /// Whether the board is known to begin the input.
    pub begins_input: bool,
    /// The first row, if it had to be read to tell the size from a heading.
    pub first_row: Option<String>,
    /// After a heading, the wrong number may have been taken. Errors then end with this.
    caveat: String,
}

impl Opening {
    pub fn read<T: Cell, R: BufRead>(
        &mut self,
        source: &mut impl Source<R>,
        shape: Shape,
    ) -> Result<Pos, Error> {
        let (numbers, parse) = match shape {
            Shape::Written(numbers, parse) => (numbers, parse),
            Shape::Given(size) => return size,
        };
        let name = if numbers == 1 { "the size N" } else { "the size H W" };

        // A heading may hold numbers too. The size begins its line, or has a row after it.
        while self.numbers < numbers || self.numbers_follow_heading {
            let word = next_word(source).filter(|_| self.words.len() < MAX_WORDS);
            let earlier_line = self.line;
            self.note_place();
            let Some(word) = word else { return Err(self.no_size(name)) };
            if self.numbers >= numbers && self.is_first_row::<T>(word) {
                self.first_row = Some(word.into());
                break;
            }
            self.add(word, self.line != earlier_line);
        }

        let size = self.words.split_off(self.words.len() - numbers);
        if !self.words.is_empty() {
            let heading = quote(&self.words.join(" "));
            warn(format!("ignored the heading {heading}"));
            let taken = size.join(" ");
            self.caveat = format!("; took {taken} as the size, after the heading {heading}");
        }
        let mut size = size.into_iter();
        parse(&mut || size.next())
    }

    /// Call this after each word of the board.
    pub fn note_place(&mut self) {
        let place = latest_place();
        self.line = place.map(|place| place.line);
        self.begins_input |= place.is_some_and(|place| place.is_first);
    }

    /// Adds what a row's number does not tell: which board is meant, if there may be several.
    pub fn explain(&self, error: Error, line: Option<usize>) -> Error {
        match line.filter(|_| !self.begins_input) {
            Some(line) => Error(format!("{error} (line {line}){}", self.caveat)),
            None => Error(error.0 + &self.caveat),
        }
    }

    fn add(&mut self, word: &str, begins_line: bool) {
        if !is_number(word) {
            self.numbers = 0;
            self.numbers_follow_heading = true;
        } else if self.numbers_follow_heading && begins_line {
            self.numbers = 1;
            self.numbers_follow_heading = false;
        } else {
            self.numbers += 1;
        }
        self.words.push(word.chars().take(MAX_WORD_LENGTH).collect());
    }

    /// Whether this word is cells, as many as the latest number says.
    fn is_first_row<T: Cell>(&self, word: &str) -> bool {
        let fits = word.len() > 1 && self.words.last() == Some(&word.len().to_string());
        let closes_heading = word == self.words[0]; // As in `## Sample 2 ##`.
        let is_cells = word.chars().all(|symbol| in_either_case::<T>(symbol).is_some());
        fits && is_cells && !closes_heading && !is_number(word)
    }

    fn no_size(&self, expected: &str) -> Error {
        let (place, end) = match self.begins_input {
            true => ("start of the input", "nothing"),
            false => ("start of a board", "the end of the input"),
        };
        let found = if self.words.is_empty() { end.into() } else { quote(&self.words.join(" ")) };
        Error::new(place, found, expected)
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
