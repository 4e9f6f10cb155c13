//! The passes that let crates live as modules of one file. Each takes text and returns text.

pub mod callers;
pub mod comments;
pub mod homes;
pub mod join;
pub mod keywords;
pub mod layout;
pub mod macros;
pub mod paths;
