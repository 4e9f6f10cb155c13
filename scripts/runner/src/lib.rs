//! Runs a program and judges its answer, as a judge would.
//!
//! It serves the samples' test and the scripts, and is no interface for other code. It does not
//! depend on gridkit, so that the scripts still build, and report the fault, when gridkit does not.
//!
//! `run` runs a program within limits, and gives a `Run` with a `verdict` on how it ended. `judge`
//! looks at its answer too, by the crate's `rules`, and gives a `Judgement`. A new verdict goes into
//! `verdict`, and is given by one of those two. `saved`, `samples` and `cargo_test` build on them,
//! each on the one before.
//!
//! An `Err` from here means that no verdict could be reached. Only `test_crate` returns a failure
//! in that way too, since a test treats both alike.

mod cargo_test;
mod checker;
mod cleanup;
mod compare;
mod fresh;
mod judge;
mod locate;
mod pairs;
mod process;
mod rules;
mod run;
mod samples;
pub mod saved;
mod show;
mod usage;
mod verdict;
#[cfg(unix)]
mod watchdog;

pub use cargo_test::test_crate;
pub use checker::Checker;
pub use cleanup::{Scratch, uninterrupted};
pub use compare::fingerprint;
pub use fresh::{files_in, rust_files_in, touch, touch_replaced_files};
pub use judge::{Judgement, RunOn};
pub use locate::locate;
pub use process::{Process, STACK};
pub use rules::{MOST_MEBIBYTES, MOST_SECONDS, Rules};
pub use run::{InputFile, Run, run, run_solution};
pub use samples::{Summary, no_samples, samples_folder, try_on_a_sample};
pub use usage::{Limits, MIB, Usage, mebibytes, milliseconds};
pub use verdict::Verdict;
