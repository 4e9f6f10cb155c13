//! Words to the board's size, past any heading.

use super::line::next_word;
use super::{MAX_CELLS, MAX_SIDE};
use crate::cell::{Cell, in_either_case};
use crate::report::{Error, quote, warn};
use proconio::source::Source;
use std::io::BufRead;

/// A longer text is no heading, and the size is missing.
const MAX_WORDS: usize = 30;
/// The rest of a longer word is not kept. No size is that long.
const MAX_WORD_LENGTH: usize = 99;

/// How the input gives the size.
#[derive(Clone, Copy)]
pub enum Shape {
    Square,
    Rectangle,
    /// The caller has read the height and the width.
    Given(usize, usize),
}

/// All that stands before the rows.
pub struct Size {
    pub height: usize,
    pub width: usize,
    /// The first row, if it had to be read to tell the size from a heading.
    pub first_row: Option<String>,
    /// After a heading, the wrong number may have been taken. Errors then end with this.
    pub caveat: String,
}

impl Size {
    pub fn read<T: Cell, R: BufRead>(
        source: &mut impl Source<R>,
        shape: Shape,
    ) -> Result<Size, Error> {
        let (numbers, name) = match shape {
            Shape::Square => (1, "the size N"),
            Shape::Rectangle => (2, "the size H W"),
            Shape::Given(height, width) => {
                return Size::parse(&[height.to_string(), width.to_string()]);
            }
        };

        // A heading may hold numbers too. The size begins its line, or has a row after it.
        let mut opening = Opening::new();
        let mut first_row = None;
        while opening.numbers < numbers || !opening.numbers_begin_line {
            let word = next_word(source);
            let Some(text) = word.text.filter(|_| opening.words.len() < MAX_WORDS) else {
                return Err(Error::new("start of the input", opening.quoted(), name));
            };
            if opening.numbers >= numbers && opening.is_first_row::<T>(text) {
                first_row = Some(text.to_owned());
                break;
            }
            opening.add(text, word.line);
        }

        let (heading, size) = opening.words.split_at(opening.words.len() - numbers);
        let mut caveat = String::new();
        if !heading.is_empty() {
            let heading = quote(&heading.join(" "));
            warn(format!("ignored the heading {heading}"));
            caveat = format!("; took {} as the size, after the heading {heading}", size.join(" "));
        }
        let size = Size::parse(size).map_err(|error| Error(error.0 + &caveat))?;
        Ok(Size { first_row, caveat, ..size })
    }

    /// Takes `N`, or `H` and `W`.
    fn parse(words: &[String]) -> Result<Size, Error> {
        let longest = if words.len() == 1 { MAX_SIDE } else { MAX_CELLS };
        let side = |word: &String| {
            let side = word.parse::<usize>().ok().filter(|side| (1..=longest).contains(side));
            side.ok_or_else(|| Error::new("the size", quote(word), format!("1 to {longest}")))
        };
        let height = side(&words[0])?;
        let width = side(&words[words.len() - 1])?;
        if height.saturating_mul(width) > MAX_CELLS {
            let found = format!("{height} x {width}");
            return Err(Error::new("the size", found, format!("at most {MAX_CELLS} cells")));
        }
        Ok(Size { height, width, first_row: None, caveat: String::new() })
    }
}

/// The words so far: maybe a heading, and then the size.
struct Opening {
    words: Vec<String>,
    /// How many of the latest words are numbers.
    numbers: usize,
    /// Whether the first of those begins the input, or is known to begin a line.
    numbers_begin_line: bool,
    latest_line: Option<usize>,
}

impl Opening {
    fn new() -> Opening {
        Opening { words: Vec::new(), numbers: 0, numbers_begin_line: true, latest_line: None }
    }

    fn add(&mut self, word: &str, line: Option<usize>) {
        if !is_number(word) {
            self.numbers = 0;
            self.numbers_begin_line = false;
        } else if !self.numbers_begin_line && line != self.latest_line {
            self.numbers = 1;
            self.numbers_begin_line = true;
        } else {
            self.numbers += 1;
        }
        self.latest_line = line;
        self.words.push(word.chars().take(MAX_WORD_LENGTH).collect());
    }

    /// Whether this word is cells, as many as the latest number says.
    fn is_first_row<T: Cell>(&self, word: &str) -> bool {
        let fits = word.len() > 1 && self.words.last() == Some(&word.len().to_string());
        let closes_heading = word == self.words[0]; // As in `## Sample 2 ##`.
        let is_cells = word.chars().all(|symbol| in_either_case::<T>(symbol).is_some());
        fits && is_cells && !closes_heading && !is_number(word)
    }

    fn quoted(&self) -> String {
        if self.words.is_empty() { "nothing".into() } else { quote(&self.words.join(" ")) }
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
