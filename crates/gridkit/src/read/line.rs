//! The line that a word stands on.
//!
//! A proconio source hands over bare words. So [`Input`](super::Input) leaves each word's line
//! here, and [`next_word`] picks it up. Other sources leave nothing, and their words have no line.

use proconio::source::Source;
use std::cell::Cell;
use std::io::BufRead;

thread_local! {
    static LINE: Cell<Option<usize>> = const { Cell::new(None) };
}

pub struct Word<'a> {
    /// `None` at the end of the input.
    pub text: Option<&'a str>,
    /// Counted from 1, or `None` if the source does not tell. The end has the last word's line.
    pub line: Option<usize>,
}

#[inline]
pub fn announce(line: usize) {
    LINE.with(|slot| slot.set(Some(line)));
}

pub fn next_word<R: BufRead>(source: &mut impl Source<R>) -> Word<'_> {
    // An earlier word's line must not pass for this one's.
    LINE.with(|slot| slot.set(None));
    let text = source.next_token();
    Word { text, line: LINE.with(Cell::get) }
}
