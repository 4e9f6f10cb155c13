//! Text to words.

use super::{size::MAX_CELLS, text::Decoder};
use crate::report::{Error, quote};
use proconio::source::Source;
use std::io::{self, Empty};

/// This many bytes are tested at once, by vector instructions.
const BLOCK: usize = 32;
const NOT_TEXT: &str = "bytes that are not text";

/// A proconio source that holds little more than the current word, and never panics.
pub struct Words<'a> {
    decoder: Decoder<'a>,
    text: String,
    /// Where the unread part of `text` begins.
    start: usize,
    has_ended: bool,
    early_end: Option<EarlyEnd>,
}

/// What makes the input seem to end early.
enum EarlyEnd {
    NotText,
    /// The longest word is a board of one row.
    LongWord,
    Unreadable(io::Error),
}

impl<'a> Words<'a> {
    pub(crate) fn new(decoder: Decoder<'a>) -> Self {
        Words { decoder, text: String::new(), start: 0, has_ended: false, early_end: None }
    }

    /// Moves up to the next character that is no space, and returns it. `pass` sees each space.
    pub(crate) fn skip_spaces(&mut self, mut pass: impl FnMut(char)) -> Option<char> {
        loop {
            for next in self.text[self.start..].chars() {
                if !is_space(next) {
                    return Some(next);
                }
                pass(next);
                self.start += next.len_utf8();
            }
            if !self.refill() {
                return None;
            }
        }
    }

    /// A warning, if anything follows the board.
    pub(crate) fn leftover(&mut self, pass: impl FnMut(char)) -> Option<String> {
        let row_is_closed = self.text[self.start..].starts_with(is_space);
        // After a space they are a note in another encoding, and no part of the row.
        let is_note = self.skip_spaces(pass)?.is_control() && row_is_closed;
        let rest = if is_note { NOT_TEXT.into() } else { quote(self.next_token()?) };
        Some(format!("ignored the text after the last row, from {rest}"))
    }

    /// Reads to the end, and keeps nothing.
    #[cfg_attr(gridkit_lean, allow(dead_code))]
    pub(crate) fn skip_rest(&mut self) {
        self.start = self.text.len();
        while self.refill() {
            self.start = self.text.len();
        }
    }

    /// Reports an early end. The top layer knows the place and the encodings.
    pub(crate) fn close(self, place: &str, encodings: &str) -> Result<(), Error> {
        match self.early_end {
            None => Ok(()),
            Some(EarlyEnd::NotText) => Err(Error::new(place, NOT_TEXT, encodings)),
            Some(EarlyEnd::LongWord) => {
                let found = format!("a word of more than {MAX_CELLS} bytes");
                Err(Error::new(place, found, "a shorter one"))
            }
            Some(EarlyEnd::Unreadable(error)) => Err(Error(format!("reading the input: {error}"))),
        }
    }

    /// Drops what has been read and appends more. Returns false once the input is over.
    fn refill(&mut self) -> bool {
        if self.has_ended || self.early_end.is_some() {
            return false;
        }
        self.text.drain(..self.start);
        self.start = 0;
        if self.text.len() > MAX_CELLS {
            self.early_end = Some(EarlyEnd::LongWord);
            return true;
        }
        match self.decoder.append_to(&mut self.text) {
            Ok(may_go_on) => self.has_ended = !may_go_on,
            Err(error) => self.early_end = Some(EarlyEnd::Unreadable(error)),
        }
        true
    }
}

impl Source<Empty> for Words<'_> {
    fn is_empty(&mut self) -> bool {
        let Some(next) = self.skip_spaces(drop) else { return true };
        if next.is_control() {
            self.early_end = Some(EarlyEnd::NotText);
        }
        self.early_end.is_some()
    }

    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        let mut length = word_length(&self.text[self.start..]);
        while self.start + length == self.text.len() && self.refill() {
            length += word_length(&self.text[length..]);
        }
        if self.early_end.is_some() {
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
    let rest = text[length..].chars().take_while(|&c| !is_space(c) && !c.is_control());
    length + rest.map(char::len_utf8).sum::<usize>()
}
