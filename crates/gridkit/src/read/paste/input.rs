//! The core's words, each with its line.

use super::bytes::{Limited, encoding};
use super::line::{Place, announce};
use crate::read::judge::{text::Decoder, words::Words};
use crate::{Error, Reader, warn};
use proconio::source::Source;
use std::io::{Empty, Read};

/// The proconio [`Source`] that [`run`](crate::run()) and [`parse`](crate::parse) lend to a
/// problem's `read`.
///
/// Unlike proconio's own sources it holds little more than the current word, takes UTF-16 and
/// byte order marks, and never panics. Whatever proconio reads can be read from it, but proconio
/// panics on a missing or malformed number unless that is [`Checked`](crate::Checked).
pub struct Input<'a> {
    words: Words<'a>,
    lines: Lines,
    line_of_word: Option<usize>,
}

struct Lines {
    current: usize,
    /// Whether a CR came last, so that an LF begins no further line.
    after_return: bool,
}

impl Lines {
    fn pass(&mut self, space: char) {
        if space == '\r' || (space == '\n' && !self.after_return) {
            self.current += 1;
        }
        self.after_return = space == '\r';
    }
}

/// Lends `read` an [`Input`]. A broken source looks to `read` like an early end, so the source's
/// own error comes first.
pub fn read_bytes<B>(bytes: &mut dyn Read, read: Reader<B>, to_end: bool) -> Result<B, Error> {
    let mut bytes = Limited { bytes, total: 0 };
    let mut mark = Vec::new();
    let peeked = bytes.by_ref().take(2).read_to_end(&mut mark);
    peeked.map_err(|error| Error(format!("reading the input: {error}")))?;
    let mut bytes = mark.as_slice().chain(bytes);
    let words = Words::new(Decoder::new(&mut bytes, encoding(&mark)));

    let lines = Lines { current: 1, after_return: false };
    let mut input = Input { words, lines, line_of_word: None };
    let board = read(&mut input);
    let Input { mut words, mut lines, .. } = input;
    if to_end && board.is_ok() {
        if let Some(warning) = words.leftover(|space| lines.pass(space)) {
            warn(format!("line {}: {warning}", lines.current));
        }
        words.skip_rest();
    }
    words.close(&format!("line {}", lines.current), "UTF-8, or UTF-16 with a BOM")?;
    board
}

impl Source<Empty> for Input<'_> {
    fn is_empty(&mut self) -> bool {
        let lines = &mut self.lines;
        self.words.skip_spaces(|space| lines.pass(space));
        self.words.is_empty()
    }

    fn next_token(&mut self) -> Option<&str> {
        let is_first = self.line_of_word.is_none();
        if !self.is_empty() {
            self.line_of_word = Some(self.lines.current);
            self.lines.after_return = false;
        }
        announce(Place { line: self.line_of_word.unwrap_or(1), is_first });
        self.words.next_token()
    }
}
