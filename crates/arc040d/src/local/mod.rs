//! What the command line adds. None of this goes into a submission.

pub mod explain;
pub mod generate;

use crate::board::{Board, MAX_SIZE, read};
use crate::route::{Outcome, solve};
use gridkit::local::Cli;

pub fn cli() -> Cli<Board, Outcome> {
    gridkit::cli!(read, solve).explain(explain::explain).generate(&generate::FAMILIES, MAX_SIZE)
}
