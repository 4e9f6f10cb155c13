//! What the command line adds. None of this goes into a submission.

pub mod explain;
pub mod generate;

use crate::{Colour, MAX_SIZE, Rectangle, read, solve};
use gridkit::Grid;
use gridkit::local::Cli;

pub fn cli() -> Cli<Grid<Colour>, Rectangle> {
    Cli::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"), read, solve)
        .explain(explain::explain)
        .generate(&generate::FAMILIES, MAX_SIZE)
}
