//! Programs: those that Cargo or rustc builds for a script, and the user's commands.

pub mod cargo_build;
pub mod command;
pub mod compiler;
pub mod executable;
pub mod solution;
