//! Cargo's build of a problem's binary, generator or brute force.

use crate::command::artifacts;
use crate::executable::Executable;
use crate::output::announcing;
use crate::workspace::{Workspace, cargo_on};
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use gridkit_runner::touch_replaced_files;
use std::fs::File;

#[derive(Clone, Copy)]
pub enum Profile {
    /// As `cargo run` and `cargo test` build it: optimised, and with overflow checks.
    Dev,
    /// The same, with the same libraries. The crate itself loses its `debug_assert!`s, as at a judge.
    Stress,
    Release,
}

pub fn build(
    workspace: &Workspace,
    problem: &Package,
    target: &Target,
    profile: Profile,
) -> Result<Executable> {
    let mut cargo = cargo_on(&workspace.root, "build", problem, target);
    let mut builds = workspace.root.join("target/debug");
    match profile {
        Profile::Dev => {}
        Profile::Stress => {
            let table = format!("--config=profile.dev.package.'{}'", problem.name);
            cargo.arg(format!("{table}.debug-assertions=false"));
            cargo.arg(format!("{table}.debug=false"));
        }
        Profile::Release => {
            cargo.arg("--release");
            builds.set_file_name("release");
        }
    }

    // Cargo gives every crate's `brute` the same path, so no other script may build until the copy
    // has been made.
    std::fs::create_dir_all(&builds)?;
    let lock = File::create(builds.join("scripts.lock"))?;
    announcing(&format!("Building {}; the first time takes a while.", target.name), || {
        lock.lock()?;
        for package in workspace.metadata.packages.iter().filter(|it| it.source.is_none()) {
            let folder = package.manifest_path.with_file_name("");
            touch_replaced_files(&package.name, folder.as_ref(), &builds)?;
        }
        let mut programs = artifacts(&mut cargo)?.into_iter().filter_map(|it| it.executable);
        Executable::copy_of(programs.next_back().context("Cargo names no program")?.as_ref())
    })
}
