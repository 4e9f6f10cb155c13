//! The workspace as Cargo sees it.

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub root: PathBuf,
    pub metadata: Metadata,
}

impl Workspace {
    pub fn load(root: &Path) -> Result<Workspace> {
        // Without the filter, Cargo would download every other platform's crates.
        let version = stdout(Command::new("rustc").arg("-vV").current_dir(root))?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let metadata = MetadataCommand::new()
            .current_dir(root)
            .env_remove("RUSTC")
            .other_options([
                "--filter-platform".into(),
                host.context("rustc names no host")?.into(),
            ])
            .exec()?;
        Ok(Workspace { root: metadata.workspace_root.clone().into(), metadata })
    }

    /// The named binary crates under `crates/`, or all of them if none is named.
    pub fn problems(&self, names: &[String]) -> Result<Vec<&Package>> {
        let known = (self.metadata.workspace_packages().into_iter())
            .filter(|package| package.manifest_path.starts_with(self.root.join("crates")))
            .filter(|package| package.targets.iter().any(Target::is_bin))
            .sorted_by_key(|package| &package.name)
            .collect_vec();
        let find = |name: &String| {
            known.iter().copied().find(|package| package.name == name).ok_or_else(|| {
                let known = known.iter().map(|package| &package.name).join(", ");
                anyhow!("there is no problem {name:?}; the problems are {known}")
            })
        };
        if names.is_empty() { Ok(known) } else { names.iter().unique().map(find).collect() }
    }

    pub fn samples(&self, problem: &str) -> PathBuf {
        self.root.join("judge-samples").join(problem)
    }
}

/// The binary that `cargo run` would pick.
pub fn binary(problem: &Package) -> Result<&Target> {
    let all = || problem.targets.iter().filter(|target| target.is_bin());
    let wanted = problem.default_run.as_ref().unwrap_or(&problem.name);
    let named = all().find(|target| &target.name == wanted);
    named.or(all().exactly_one().ok()).context("it has several binaries; set `default-run`")
}

/// Runs a tool that has to succeed.
pub fn stdout(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({}):\n{}", output.status, message.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
