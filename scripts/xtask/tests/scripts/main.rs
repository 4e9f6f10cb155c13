//! The scripts as a user runs them, in scratch workspaces.

#![cfg(unix)]

mod bundle;
mod inlining;
mod new;
mod pictures;
mod sandbox;
mod stress;
