//! The scripts as a user runs them, in scratch workspaces.

#![cfg(unix)]

mod bench;
mod bundle;
mod cargo_test;
mod cleanup;
mod families;
mod fastout;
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
mod saved;
mod stress;
mod unused;
mod worst_case;
mod wrappers;
