//! The program behind the scripts. `scripts/README.md` is its manual.
//!
//! Each part imports only those below it. At the bottom is the runner's crate, which runs one input
//! and gives its verdict.
//!
//! | Part | Job |
//! |---|---|
//! | `stress`, `bench`, `new`, `samples` | a command each. The first two get the judge's build from `bundle` |
//! | `bundle` | makes the file to paste, checks it, and prints the table |
//! | `search` | finds the worst input by giving settings to the generator's calls, and words the lines about it |
//! | `judging` | takes one generated input to a verdict, and words the worst time and memory |
//! | `inputs` | has a generator make an input |
//! | `programs` | has Cargo or rustc build a program |
//! | `workspace` | knows the problems |
//! | `command`, `defect`, `output`, `url` | start other programs, name a fault, print, and take a URL apart |

mod bench;
mod bundle;
mod command;
mod defect;
mod inputs;
mod judging;
mod new;
mod output;
mod programs;
mod samples;
mod search;
mod stress;
mod url;
mod workspace;

use clap::Parser;
use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

/// Each of these is also a script, such as scripts/bundle.sh.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Script {
    #[command(override_usage = "scripts/bundle.sh [OPTIONS] [PROBLEM]...")]
    Bundle(bundle::Args),
    #[command(override_usage = "scripts/stress.sh [OPTIONS] [PROBLEM] [-- COMMAND [ARG]...]")]
    Stress(stress::Args),
    #[command(override_usage = "scripts/new.sh NAME...\n       scripts/new.sh --listen [--port N]")]
    New(new::Args),
    #[command(override_usage = "scripts/bench.sh [OPTIONS] [PROBLEM]...")]
    Bench(bench::Args),
    #[command(hide = true)]
    Samples(samples::Args),
}

/// Status 1 means that a script found a fault in what it checks, and 2 that it could not check.
fn main() -> ExitCode {
    let root = root();
    let passed = match Script::parse() {
        Script::Bundle(args) => bundle::run(&root, &args),
        Script::Stress(args) => stress::run(&root, &args),
        Script::New(args) => new::run(&root, &args),
        Script::Bench(args) => bench::run(&root, &args),
        Script::Samples(args) => samples::run(&root, &args),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            output::note(format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

/// The shell scripts name the workspace, and `cargo xtask` names this crate's folder in it.
fn root() -> PathBuf {
    match (env::var_os("XTASK_ROOT"), env::var_os("CARGO_MANIFEST_DIR")) {
        (Some(root), _) => root.into(),
        (None, Some(own)) => PathBuf::from(own).join("../.."),
        (None, None) => ".".into(),
    }
}
