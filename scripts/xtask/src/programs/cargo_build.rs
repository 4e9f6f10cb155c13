//! Cargo's build of a problem's binary, generator or brute force.

use super::command::{LIST_ARTIFACTS, artifacts};
use super::executable::Executable;
use crate::output::announcing;
use crate::workspace::{Workspace, cargo_on, is_brute_force};
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use gridkit_runner::{touch, touch_replaced_files};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Profile<'a> {
    /// As `cargo run` and `cargo test` build it: optimised, and with overflow checks.
    Dev,
    /// The same, with the same libraries. As at a judge, the crate itself loses its `debug_assert!`s,
    /// and gets these names for `cfg`.
    Stress(&'a [String]),
    Release,
}

pub fn build(
    workspace: &Workspace,
    problem: &Package,
    target: &Target,
    profile: Profile,
) -> Result<Executable> {
    let root = &workspace.root;
    // Cargo gives every crate's `brute` the same path, so no other script may build until the copy
    // has been made.
    fs::create_dir_all(root.join("target"))?;
    let lock = File::create(root.join("target/scripts.lock"))?;
    announcing(&format!("Building {}; the first time takes a while.", target.name), || {
        lock.lock()?;
        for package in workspace.metadata.packages.iter().filter(|it| it.source.is_none()) {
            let folder = package.manifest_path.with_file_name("");
            touch_replaced_files(root, &package.name, folder.as_ref())?;
        }
        // On Windows Cargo keeps one program for each name, so an old one may be another crate's.
        if cfg!(windows) && is_brute_force(target) {
            touch(target.src_path.as_ref())?;
        }
        let built = artifacts(&mut command(root, problem, target, profile))?;
        let program = built.into_iter().filter_map(|it| it.executable).next_back();
        Executable::copy_of(program.context("Cargo names no program")?.as_ref())
    })
}

fn command(root: &Path, problem: &Package, target: &Target, profile: Profile) -> Command {
    let mut cargo = cargo_on(root, "rustc", problem, target);
    cargo.args(LIST_ARTIFACTS);
    match profile {
        Profile::Dev => {}
        Profile::Stress(cfg) => {
            let table = format!("--config=profile.dev.package.'{}'", problem.name);
            cargo.arg("--config=profile.dev.overflow-checks=true");
            cargo.arg(format!("{table}.overflow-checks=true"));
            cargo.arg(format!("{table}.debug-assertions=false"));
            cargo.arg(format!("{table}.debug=false"));
            cargo.arg("--").args(cfg.iter().map(|name| format!("--cfg={name}")));
        }
        Profile::Release => _ = cargo.arg("--release"),
    }
    cargo
}
