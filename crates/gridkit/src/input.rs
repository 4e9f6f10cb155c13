//! Text to words.

use super::{Error, decode::Decoder, report::quote, warn};
use proconio::source::Source;
use std::cell::Cell;
use std::io::{Empty, Read};

thread_local! {
    /// proconio hands over bare words, so the line of the latest one travels beside them.
    static LINE: Cell<usize> = Cell::default();
}

pub(super) fn latest_line() -> usize {
    LINE.with(|line| line.get())
}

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
    line: usize,
    after_return: bool,
    /// Whether more may follow, or why reading stopped.
    pub(super) state: Result<bool, Error>,
}

impl<'a> Input<'a> {
    pub(super) fn new(bytes: &'a mut dyn Read) -> Self {
        LINE.with(|line| line.set(1));
        let (decoder, text) = (Decoder::new(bytes), String::new());
        Input { decoder, text, start: 0, line: 1, after_return: false, state: Ok(true) }
    }

    /// Reads to the end, with a warning if any word is left.
    pub(super) fn finish(&mut self) {
        if let Some(word) = self.next_token().map(quote) {
            warn(format!("line {}: ignored the text after the last row, from {word}", self.line));
            while self.state == Ok(true) {
                self.start = self.text.len();
                self.refill();
            }
        }
    }

    /// Drops what has been read and appends more, unless the input is over.
    fn refill(&mut self) -> bool {
        if self.state != Ok(true) {
            return false;
        }
        self.text.drain(..self.start);
        self.start = 0;
        if self.text.len() > 16 << 20 {
            self.fail("a word of more than 16 MiB", "a shorter one");
        } else {
            let more = self.decoder.append_to(&mut self.text);
            self.state = more.map_err(|error| Error(format!("reading the input: {error}")));
        }
        true
    }

    fn fail(&mut self, found: &str, expected: &str) {
        self.state = Err(Error::new(format!("line {}", self.line), found, expected));
    }
}

impl Source<Empty> for Input<'_> {
    fn is_empty(&mut self) -> bool {
        loop {
            for c in self.text[self.start..].chars() {
                if !is_space(c) {
                    if c.is_control() {
                        self.fail("bytes that are not text", "UTF-8, or UTF-16 with a BOM");
                    }
                    return self.state.is_err();
                }
                self.line += usize::from(c == '\r' || (c == '\n' && !self.after_return));
                self.after_return = c == '\r';
                self.start += c.len_utf8();
            }
            if !self.refill() {
                return true;
            }
        }
    }

    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        let mut length = word_length(&self.text[self.start..]);
        while self.start + length == self.text.len() && self.refill() {
            length += word_length(&self.text[length..]);
        }
        LINE.with(|line| line.set(self.line));
        self.after_return = false;
        self.start += length;
        Some(&self.text[self.start - length..self.start])
    }
}

/// Ctrl-Z, zero-width spaces and byte order marks count too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\u{200b}' | '\u{feff}')
}

/// Whole blocks of visible ASCII are skipped with vector instructions.
fn word_length(text: &str) -> usize {
    let visible = |block: &&[u8]| block.iter().fold(true, |all, b| all & b.is_ascii_graphic());
    let plain = 32 * text.as_bytes().chunks_exact(32).take_while(visible).count();
    let end = text[plain..].find(|c: char| is_space(c) || c.is_control());
    end.map_or(text.len(), |end| plain + end)
}
