//! A problem's samples, through any build of it.

use crate::output::note;
use crate::workspace::{Workspace, rules};
use anyhow::Result;
use gridkit_runner::{Summary, run_solution, samples_folder};
use std::path::{Path, PathBuf};

/// For CI, which builds the bundles in ways of its own.
#[derive(clap::Args)]
pub struct Args {
    problem: String,
    program: PathBuf,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let rules = rules(workspace.problem(&args.problem)?)?;
    let solve = |input: &Path| run_solution(&args.program, input, rules.limits);
    let summary =
        Summary::of(&samples_folder(&workspace.root, &args.problem), &[], &rules, &solve)?;
    Ok(summary.failure().inspect(|failure| note(failure)).is_none())
}
