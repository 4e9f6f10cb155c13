//! What the command line adds. None of this goes into a submission.

pub mod explain;
pub mod generate;

use crate::{Board, MAX_SIZE, read, solve};
use gridkit::local::Cli;

pub fn cli() -> Cli<Board, &'static str> {
    gridkit::cli!(read, solve)
        .explain_input(explain::read_and_explain)
        .generate(&generate::FAMILIES, MAX_SIZE)
}
