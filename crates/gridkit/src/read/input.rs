//! Bytes to words.

use super::size::MAX_CELLS;
use crate::{Error, warn};
use proconio::source::Source;
use std::io::{Empty, ErrorKind, Read};
use std::str::from_utf8;

/// Small enough to stay in the processor's first cache, beside its copy as text.
const BUFFER_SIZE: usize = 16 * 1024;
/// This many bytes are tested at once, by vector instructions.
const BLOCK: usize = 32;
/// A character takes four bytes at most, so more left over than this is no character's beginning.
const MAX_UNFINISHED: usize = 3;

/// The proconio [`Source`] that [`run`](crate::run()) and [`parse`](crate::parse) lend to a
/// problem's `read`.
///
/// Unlike proconio's own sources it holds little more than the current word, and never panics.
/// Whatever proconio reads can be read from it, but proconio panics on a missing or malformed
/// number unless that is [`Checked`](crate::Checked).
pub struct Input<'a> {
    bytes: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The buffer begins with this many bytes that are not yet text.
    unfinished: usize,
    text: String,
    /// Where the unread part of `text` begins.
    start: usize,
    state: State,
}

enum State {
    Open,
    Ended,
    /// To a reader this looks like an early end.
    Failed(Error),
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a mut dyn Read) -> Self {
        Input {
            bytes,
            buffer: vec![0; BUFFER_SIZE],
            unfinished: 0,
            text: String::new(),
            start: 0,
            state: State::Open,
        }
    }

    /// If the bytes could not be read, that error replaces the reader's own result.
    pub(crate) fn finish<B>(mut self, board: Result<B, Error>, to_end: bool) -> Result<B, Error> {
        if let State::Failed(error) = self.state {
            return Err(error);
        }
        if to_end && board.is_ok() && (!self.is_empty() || !matches!(self.state, State::Ended)) {
            warn("ignored the text after the last row");
        }
        board
    }

    /// Moves up to the next word, and returns its first character.
    pub(crate) fn peek(&mut self) -> Option<char> {
        loop {
            for next in self.text[self.start..].chars() {
                if !is_space(next) {
                    return Some(next);
                }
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
        self.state = self.append().unwrap_or_else(State::Failed);
        true
    }

    fn append(&mut self) -> Result<State, Error> {
        if self.text.len() > MAX_CELLS {
            return Err(Error::new("the input", "a word longer than any row", "a board"));
        }
        let count = match self.bytes.read(&mut self.buffer[self.unfinished..]) {
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(State::Open),
            Err(error) => return Err(Error(format!("reading the input: {error}"))),
        };
        let filled = self.unfinished + count;
        let bytes = &self.buffer[..filled];
        let valid = from_utf8(bytes).or_else(|end| from_utf8(&bytes[..end.valid_up_to()]));
        let valid = valid.unwrap_or_default();
        // Bad bytes count only when they come first, since a board may end before them.
        if valid.is_empty() && filled > 0 && (filled > MAX_UNFINISHED || count == 0) {
            return Err(Error::new("the input", "bytes that are not text", "UTF-8"));
        }
        self.text.push_str(valid);
        self.unfinished = filled - valid.len();
        self.buffer.copy_within(filled - self.unfinished..filled, 0);
        Ok(if filled == 0 { State::Ended } else { State::Open })
    }
}

impl Source<Empty> for Input<'_> {
    fn is_empty(&mut self) -> bool {
        self.peek().is_none()
    }

    fn next_token(&mut self) -> Option<&str> {
        self.peek()?;
        let mut length = word_length(&self.text[self.start..]);
        while self.start + length == self.text.len() && self.refill() {
            length += word_length(&self.text[length..]);
        }
        let word = &self.text[self.start..][..length];
        self.start += length;
        if matches!(self.state, State::Failed(_)) { None } else { Some(word) }
    }
}

/// Ctrl-Z, zero-width spaces and byte order marks count too.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\u{200b}' | '\u{feff}')
}

/// Goes by whole blocks of visible ASCII, then by its bytes, and only then by characters.
fn word_length(text: &str) -> usize {
    let is_visible = |block: &&[u8]| block.iter().fold(true, |all, b| all & b.is_ascii_graphic());
    let bytes = text.as_bytes();
    let mut length = BLOCK * bytes.chunks_exact(BLOCK).take_while(is_visible).count();
    length += bytes[length..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
    text[length..].find(is_space).map_or(text.len(), |more| length + more)
}
