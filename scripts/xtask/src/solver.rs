//! A problem's own local build, as a source of boards, answers and explanations.

use crate::workspace::{Workspace, binary, stdout};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Solver {
    pub program: PathBuf,
    pub max_size: usize,
    pub families: Vec<String>,
}

#[derive(Debug)]
pub struct NoGenerator(String);

impl std::fmt::Display for NoGenerator {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} has no generator; crates/gridkit/README.md shows how to add one", self.0)
    }
}

impl Solver {
    pub fn build(workspace: &Workspace, problem: &Package) -> Result<Solver> {
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--quiet",
            "--release",
            "--target-dir",
            "target",
            "-p",
            &problem.name,
        ]);
        stdout(cargo.current_dir(&workspace.root).env_remove("RUSTC"))?;
        let program = workspace.root.join("target/release").join(&binary(problem)?.name);

        let description = stdout(Command::new(&program).arg("--describe").stdin(Stdio::null()));
        let description = description.unwrap_or_default();
        let mut lines = description.lines();
        let max_size = lines.next().and_then(|line| line.parse().ok()).unwrap_or(0);
        let families: Vec<String> = lines.map(String::from).collect();
        ensure!(max_size >= 2 && !families.is_empty(), NoGenerator(problem.name.to_string()));
        Ok(Solver { program, max_size, families })
    }

    pub fn generate(&self, family: &str, size: usize, seed: u64, file: &Path) -> Result<()> {
        let args = ["--generate", family, "--size", &size.to_string(), "--seed", &seed.to_string()];
        stdout(Command::new(&self.program).args(args).stdout(File::create(file)?)).map(drop)
    }
}
