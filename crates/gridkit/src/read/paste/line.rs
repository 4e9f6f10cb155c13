//! The line that a word stands on.
//!
//! A proconio source hands over bare words. So [`Input`](super::Input) leaves each word's place
//! here. Other sources leave nothing, and their words have no place.

use proconio::source::Source;
use std::cell::Cell;
use std::io::BufRead;

thread_local! {
    static LATEST: Cell<Option<Place>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Place {
    /// Counted from 1. The end of the input has the last word's line.
    pub line: usize,
    /// Whether no word came before.
    pub is_first: bool,
}

#[inline]
pub fn announce(place: Place) {
    LATEST.with(|latest| latest.set(Some(place)));
}

pub fn next_word<R: BufRead>(source: &mut impl Source<R>) -> Option<&str> {
    // An earlier word's place must not pass for this one's.
    LATEST.with(|latest| latest.set(None));
    source.next_token()
}

/// The place of what [`next_word`] gave last.
#[inline]
pub fn latest_place() -> Option<Place> {
    LATEST.with(Cell::get)
}

/// The same, for an error.
pub fn place_of_word() -> String {
    latest_place().map_or("the input".into(), |place| format!("line {}", place.line))
}
