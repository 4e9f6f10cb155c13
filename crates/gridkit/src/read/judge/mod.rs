//! What a judge sends: words between any white space. Every build has this layer.
//!
//! `words` splits a stream of text. `size` and `row` check words, from there or from any of
//! proconio's sources.

pub mod row;
pub mod size;
pub mod words;
