//! What a judge sends: UTF-8, and words between any white space. Every build has this layer.
//!
//! `text` and `words` turn bytes into a proconio source. `size` and `row` check what comes from
//! that source, or from any other.

pub mod row;
pub mod size;
pub mod text;
pub mod words;
