//! The program behind the scripts. `scripts/README.md` is its manual.

mod bench;
mod bundle;
#[path = "../../../crates/gridkit/src/testing/judge.rs"]
mod judge;
mod new;
mod output;
mod solver;
mod stress;
mod workspace;

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
enum Script {
    #[command(override_usage = "scripts/bundle.sh [OPTIONS] [PROBLEM]...")]
    Bundle(bundle::Args),
    #[command(override_usage = "scripts/stress.sh [OPTIONS] PROBLEM -- COMMAND [ARG]...")]
    Stress(stress::Args),
    #[command(override_usage = "scripts/new.sh NAME")]
    New(new::Args),
    #[command(override_usage = "scripts/bench.sh [OPTIONS] [PROBLEM]...")]
    Bench(bench::Args),
}

/// Status 1 means that a script found a fault in what it checks, and 2 that it could not check.
fn main() -> ExitCode {
    let root = PathBuf::from(std::env::var_os("XTASK_ROOT").unwrap_or(".".into()));
    let passed = match Script::parse() {
        Script::Bundle(args) => bundle::run(&root, &args),
        Script::Stress(args) => stress::run(&root, &args),
        Script::New(args) => new::run(&root, &args),
        Script::Bench(args) => bench::run(&root, &args),
    };
    passed.map(|passed| ExitCode::from(u8::from(!passed))).unwrap_or_else(|error| {
        output::note(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
