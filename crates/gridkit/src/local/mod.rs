//! The command line, pasted input, explanations and generators.
//!
//! None of this goes into a submission.

// The search for the worst case has its `settings` here, and `rng` obeys them.

mod arguments;
mod cli;
mod explanation;
mod generate;
mod panics;
pub(crate) mod paste;
mod rng;
mod save;
mod settings;
mod svg;
mod terminal;
mod tidy;

pub use cli::Cli;
pub use explanation::{Explanation, Mark};
pub use generate::Family;
pub use rng::Rng;
