//! The programs that Cargo or rustc builds for a script.

pub mod cargo_build;
pub mod compiler;
pub mod executable;
