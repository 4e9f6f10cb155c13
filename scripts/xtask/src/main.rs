//! The program behind the scripts. `scripts/README.md` is its manual.
//!
//! `bundle`, `stress`, `new` and `bench` are one script each. They share `programs`, which builds what
//! is to be run, and `inputs`, which makes what it is run on. The runner's crate runs and judges.

mod bench;
mod bundle;
mod defect;
mod inputs;
mod new;
mod output;
mod programs;
mod samples;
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
