//! The workspace as Cargo sees it.

use crate::command::stdout;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::cargo_platform::{Cfg, Platform};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use gridkit_runner::Rules;
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub root: PathBuf,
    pub metadata: Metadata,
    /// The workspace's own toolchain. In a temporary folder, rustup might choose another.
    pub sysroot: PathBuf,
    pub host: String,
    host_cfg: Vec<Cfg>,
}

impl Workspace {
    pub fn load(root: &Path) -> Result<Workspace> {
        let mut rustc = Command::new("rustc");
        rustc.args(["--print=sysroot", "--print=host-tuple", "--print=cfg", "-O"]);
        let description = stdout(rustc.current_dir(root))?;
        let mut lines = description.lines();
        let (sysroot, host) = lines.next_tuple().context("rustc names no host")?;
        let host_cfg = lines.flat_map(str::parse).collect();

        // Without the filter, Cargo would download every other platform's crates.
        let arguments = ["metadata", "--format-version=1", "--filter-platform", host];
        let metadata = MetadataCommand::parse(stdout(cargo(root, "target").args(arguments))?)?;
        let root = metadata.workspace_root.clone().into();
        Ok(Workspace { root, metadata, sysroot: sysroot.into(), host: host.into(), host_cfg })
    }

    /// The named problems. If none is named, the one whose folder the user is in, or else all.
    pub fn problems(&self, names: &[String]) -> Result<Vec<&Package>> {
        if names.is_empty() {
            return Ok(self.here().map_or_else(|| self.all_problems(), |here| vec![here]));
        }
        let named: Vec<_> = names.iter().map(|name| self.problem(name)).try_collect()?;
        Ok(named.into_iter().unique_by(|package| &package.id).collect())
    }

    /// The problem whose folder the user is in.
    pub fn here(&self) -> Option<&Package> {
        self.problem(".").ok()
    }

    /// By its name, or else by a path to a folder of it, its manifest or its `main.rs`.
    pub fn problem(&self, name: &str) -> Result<&Package> {
        let known = self.all_problems();
        if let Some(problem) = known.iter().find(|package| package.name == name) {
            return Ok(problem);
        }
        let path = fs::canonicalize(name).unwrap_or_default();
        let holds_path = |package: &&&Package| {
            let folder = fs::canonicalize(package.manifest_path.with_file_name(""));
            folder.is_ok_and(|folder| path.starts_with(folder))
        };
        let Some(problem) = known.iter().find(holds_path) else {
            let known = known.iter().map(|package| &package.name).join(", ");
            bail!("there is no problem {name:?}; the problems are {known}");
        };
        if path.is_file() && !path.ends_with("Cargo.toml") {
            ensure!(
                path == fs::canonicalize(&binary(problem)?.src_path)?,
                "only a problem's main.rs is bundled and tested, and not {name}. Give that code a \
                 crate of its own, with scripts/new.sh"
            );
        }
        Ok(problem)
    }

    /// The binary crates under `crates/`. gridkit's one binary serves its tests.
    pub fn all_problems(&self) -> Vec<&Package> {
        (self.metadata.workspace_packages().into_iter())
            .filter(|package| package.manifest_path.starts_with(self.root.join("crates")))
            .filter(|package| {
                package.name != "gridkit" && package.targets.iter().any(Target::is_bin)
            })
            .sorted_by_key(|package| &package.name)
            .collect()
    }

    /// Whether a `[target.….dependencies]` table holds on this machine.
    pub fn is_host(&self, platform: &Platform) -> bool {
        platform.matches(&self.host, &self.host_cfg)
    }
}

/// Cargo in the workspace, with all that it builds in the folder `target` there.
pub fn cargo(root: &Path, target: &str) -> Command {
    let mut cargo = Command::new("cargo");
    // `RUSTC` is meant for the submissions, and may be too old for the rest.
    cargo.current_dir(root).env_remove("RUSTC");
    // In a folder that copies of the workspace share, Cargo may take another's build as fresh.
    cargo.env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
    cargo
}

/// Runs `cargo rustc` or `cargo check` on one binary or example.
pub fn cargo_on(root: &Path, verb: &str, package: &Package, target: &Target) -> Command {
    let mut cargo = cargo(root, "target");
    let kind = if target.is_example() { "--example" } else { "--bin" };
    cargo.args([verb, "--package", &package.id.repr, kind, &target.name]);
    cargo.args(["--features", &target.required_features.join(",")]);
    cargo
}

/// The binary that `cargo run` would pick.
pub fn binary(problem: &Package) -> Result<&Target> {
    let all = || problem.targets.iter().filter(|target| target.is_bin());
    let wanted = problem.default_run.as_ref().unwrap_or(&problem.name);
    let named = all().find(|target| &target.name == wanted);
    named.or(all().exactly_one().ok()).context("it has several binaries; set `default-run`")
}

pub fn is_brute_force(target: &Target) -> bool {
    let is_program = target.is_bin() || target.is_example();
    is_program && (target.name == "brute" || target.name.ends_with("-brute"))
}

pub fn rules(problem: &Package) -> Result<Rules> {
    Rules::of(problem.manifest_path.as_std_path())
}
