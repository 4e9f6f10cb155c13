//! A problem's samples, through any build of it.

use crate::fault::{self, Fault};
use crate::output::note;
use crate::workspace::{Workspace, rules};
use anyhow::{Result, bail};
use cargo_metadata::Package;
use gridkit_runner::{Samples, run_samples};
use std::path::{Path, PathBuf};

/// For CI, which builds the bundles in ways of its own.
#[derive(clap::Args)]
pub struct Args {
    problem: String,
    program: PathBuf,
}

pub struct Passed {
    pub count: usize,
    pub warnings: Vec<String>,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let result = fault::catch(check(&workspace, workspace.problem(&args.problem)?, &args.program))?;
    Ok(result.inspect_err(|fault| note(fault)).is_ok())
}

pub fn check(workspace: &Workspace, problem: &Package, program: &Path) -> Result<Passed> {
    match run_samples(program, &workspace.samples(problem), &rules(problem)?)? {
        Samples::Passed { count, warnings } => Ok(Passed { count, warnings }),
        Samples::Failed(failure) => bail!(Fault::Other(failure)),
    }
}
