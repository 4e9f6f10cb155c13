//! What the command line adds. None of this goes into a submission.

pub mod explain;
pub mod generate;

use crate::{Board, MAX_SIZE, Moves, read, solve};
use gridkit::local::Cli;

pub fn cli() -> Cli<Board, Moves> {
    gridkit::cli!(read, solve).explain(explain::explain).generate(&generate::FAMILIES, MAX_SIZE)
}
