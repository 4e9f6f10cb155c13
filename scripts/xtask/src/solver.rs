//! A problem's own local build, as a source of boards, answers and explanations.

use crate::command::{Words, artifacts};
use crate::workspace::{Workspace, binary, cargo};
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use gridkit_runner::{Scratch, run, run_into};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// For a run that is not under test, but may hang all the same.
pub const GENEROUS_TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct Solver {
    pub program: PathBuf,
    _folder: Scratch,
}

/// What the crate's `--generate` offers.
pub struct Families {
    pub names: Vec<String>,
    pub max_size: usize,
}

impl Solver {
    pub fn build(workspace: &Workspace, problem: &Package, profile: &str) -> Result<Solver> {
        let mut cargo = cargo(&workspace.root);
        // In a folder that copies of the workspace share, Cargo may take another's build as fresh.
        cargo.args(["build", "--target-dir", "target", "--profile", profile]);
        cargo.args(["--package", &problem.id.repr, "--bin", &binary(problem)?.name]);
        let mut programs = artifacts(&mut cargo)?.into_iter().filter_map(|it| it.executable);
        let built = programs.next_back().context("Cargo names no program")?;

        // The next build must not change it in the middle of a search.
        let folder = Scratch::new()?;
        let program = folder.path().join(built.file_name().unwrap_or_default());
        fs::copy(&built, &program).with_context(|| format!("copying {built}"))?;
        Ok(Solver { program, _folder: folder })
    }

    pub fn words(&self) -> Words {
        Words(vec![self.program.clone().into()])
    }

    /// `None` if the crate has no generator.
    pub fn families(&self) -> Result<Option<Families>> {
        let description = self.ask(&["--describe".as_ref()])?.unwrap_or_default();
        let mut lines = description.lines();
        let max_size = lines.next().and_then(|line| line.parse().ok()).filter(|&size| size >= 2);
        let names: Vec<String> = lines.map(String::from).collect();
        Ok(max_size.filter(|_| !names.is_empty()).map(|max_size| Families { names, max_size }))
    }

    /// What `--explain` prints after the answer, or `None` if the crate has no explanation.
    pub fn explanation(&self, input: &Path) -> Result<Option<String>> {
        let printed = self.ask(&["--explain".as_ref(), input])?;
        Ok(printed.and_then(|printed| Some(printed.split_once('\n')?.1.to_owned())))
    }

    /// A crate without gridkit's command line ignores the arguments, and meets an empty input.
    fn ask(&self, arguments: &[&Path]) -> Result<Option<String>> {
        const TIME_LIMIT: Duration = Duration::from_secs(5);
        let run = run(Command::new(&self.program).args(arguments), None, TIME_LIMIT)?;
        Ok(run.fault.is_none().then_some(run.stdout))
    }

    pub fn generate(&self, family: &str, size: usize, seed: u64, file: &Path) -> Result<()> {
        let args = ["--generate", family, "--size", &size.to_string(), "--seed", &seed.to_string()];
        generate(Command::new(&self.program).args(args), file)
    }
}

/// Puts what a generator prints in a file.
pub fn generate(generator: &mut Command, file: &Path) -> Result<()> {
    let run = run_into(generator, None, &File::create(file)?, GENEROUS_TIME_LIMIT)?;
    if let Some(fault) = run.fault {
        bail!("the generator failed: {fault}\n{}", run.stderr.trim_end());
    }
    Ok(())
}

pub fn no_generator(problem: &Package) -> String {
    format!("{} has no generator; scripts/template/src shows one", problem.name)
}
