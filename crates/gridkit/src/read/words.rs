//! Text to words.

use super::{MAX_CELLS, line, text::Decoder};
use crate::report::{Error, quote, warn};
use proconio::source::Source;
use std::io::{Empty, Read};

/// The longest word is a board of one row.
const MAX_WORD: usize = MAX_CELLS;
/// This many bytes are tested at once, by vector instructions.
const BLOCK: usize = 32;
const NOT_TEXT: &str = "bytes that are not text";

/// The proconio [`Source`] that [`run`](crate::run()) and [`parse`](crate::parse) lend to a
/// problem's `read`.
///
/// Unlike proconio's own sources it holds little more than the current word, takes UTF-16 and
/// byte order marks, and never panics. Whatever proconio reads can be read from it, but proconio
/// panics on a missing or malformed number unless that is [`Checked`](crate::Checked).
pub struct Input<'a> {
    decoder: Decoder<'a>,
    text: String,
    /// Where the unread part of `text` begins.
    start: usize,
    /// The line at `start`.
    line: usize,
    /// Whether a CR came last, so that an LF begins no further line.
    after_return: bool,
    line_of_word: usize,
    state: State,
}

enum State {
    Open,
    Ended,
    Failed(Error),
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a mut dyn Read) -> Self {
        Input {
            decoder: Decoder::new(bytes),
            text: String::new(),
            start: 0,
            line: 1,
            after_return: false,
            line_of_word: 1,
            state: State::Open,
        }
    }

    /// Reads to the end, with a warning if anything is left.
    pub(crate) fn finish(&mut self) {
        let row_is_closed = self.text[self.start..].starts_with(is_space);
        let rest = match self.skip_spaces() {
            None => return,
            // After a space they are a note in another encoding, and no part of the row.
            Some(next) if next.is_control() && row_is_closed => Some(NOT_TEXT.into()),
            Some(_) => self.next_token().map(quote),
        };
        if let Some(rest) = rest {
            warn(format!("line {}: ignored the text after the last row, from {rest}", self.line));
        }
        self.start = self.text.len();
        while self.refill() {
            self.start = self.text.len();
        }
    }

    /// The fault that made the input seem to end early, if there was one.
    pub(crate) fn close(self) -> Result<(), Error> {
        match self.state {
            State::Failed(error) => Err(error),
            State::Open | State::Ended => Ok(()),
        }
    }

    /// Moves up to the next character that is no space, and returns it.
    fn skip_spaces(&mut self) -> Option<char> {
        loop {
            for next in self.text[self.start..].chars() {
                if !is_space(next) {
                    return Some(next);
                }
                if next == '\r' || (next == '\n' && !self.after_return) {
                    self.line += 1;
                }
                self.after_return = next == '\r';
                self.start += next.len_utf8();
            }
            if !self.refill() {
                return None;
            }
        }
    }

    /// Drops what has been read and appends more. Returns false once the input is over.
    fn refill(&mut self) -> bool {
        if !matches!(self.state, State::Open) {
            return false;
        }
        self.text.drain(..self.start);
        self.start = 0;
        if self.text.len() > MAX_WORD {
            self.fail(&format!("a word of more than {MAX_WORD} bytes"), "a shorter one");
        } else {
            self.state = match self.decoder.append_to(&mut self.text) {
                Ok(true) => State::Open,
                Ok(false) => State::Ended,
                Err(error) => State::Failed(Error(format!("reading the input: {error}"))),
            };
        }
        true
    }

    fn fail(&mut self, found: &str, expected: &str) {
        self.state = State::Failed(Error::new(format!("line {}", self.line), found, expected));
    }

    fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(_))
    }
}

impl Source<Empty> for Input<'_> {
    fn is_empty(&mut self) -> bool {
        let Some(next) = self.skip_spaces() else { return true };
        if next.is_control() {
            self.fail(NOT_TEXT, "UTF-8, or UTF-16 with a BOM");
        }
        self.has_failed()
    }

    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            line::announce(self.line_of_word);
            return None;
        }
        self.line_of_word = self.line;
        self.after_return = false;

        let mut length = word_length(&self.text[self.start..]);
        while self.start + length == self.text.len() && self.refill() {
            length += word_length(&self.text[length..]);
        }
        line::announce(self.line_of_word);
        if self.has_failed() {
            return None;
        }
        let word = self.start..self.start + length;
        self.start = word.end;
        Some(&self.text[word])
    }
}

/// Ctrl-Z, zero-width spaces and byte order marks count too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\u{200b}' | '\u{feff}')
}

/// Goes by whole blocks of visible ASCII, then by its bytes, and only then by characters.
fn word_length(text: &str) -> usize {
    let is_visible = |block: &&[u8]| block.iter().fold(true, |all, b| all & b.is_ascii_graphic());
    let bytes = text.as_bytes();
    let mut length = BLOCK * bytes.chunks_exact(BLOCK).take_while(is_visible).count();
    length += bytes[length..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
    let rest = &text[length..];
    length + rest.find(|c: char| is_space(c) || c.is_control()).unwrap_or(rest.len())
}
