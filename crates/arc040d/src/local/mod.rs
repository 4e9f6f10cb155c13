//! What the command line adds. None of this goes into a submission.

pub mod explain;
pub mod generate;

use crate::board::{Board, MAX_SIZE, read};
use crate::route::{Outcome, solve};
use gridkit::local::Cli;

pub fn cli() -> Cli<Board, Outcome> {
    Cli::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"), read, solve)
        .explain(explain::explain)
        .generate(&generate::FAMILIES, MAX_SIZE)
}
