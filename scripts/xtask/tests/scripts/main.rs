//! The scripts as a user runs them, in scratch workspaces.

#![cfg(unix)]

mod bench;
mod bundle;
mod cleanup;
mod features;
mod generators;
mod inlining;
mod itertools_calls;
mod judges;
mod judging;
mod limits;
mod listen;
mod macros;
mod new;
mod pictures;
mod reader;
mod sandbox;
mod stress;
mod unused;
mod wrappers;
