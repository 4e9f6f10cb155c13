//! Cargo's build of a problem's binary, generator or brute force.

use super::compiler::stack_flag;
use super::executable::Executable;
use crate::command::{LIST_ARTIFACTS, artifacts};
use crate::output::announcing;
use crate::workspace::{Workspace, cargo_on, is_brute_force};
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use gridkit_runner::{touch, touch_replaced_files};
use std::fs::{self, File};
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Profile<'a> {
    /// As `cargo run` and `cargo test` build it: optimised, and with overflow checks.
    Dev,
    /// The same, whatever the user's settings. As at a judge, the user's code loses its `debug_assert!`s,
    /// and the crate gets these names for `cfg`.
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
        let built = artifacts(&mut command(workspace, problem, target, profile))?;
        let program = built.into_iter().filter_map(|it| it.executable).next_back();
        Executable::copy_of(program.context("Cargo names no program")?.as_ref())
    })
}

fn command(workspace: &Workspace, problem: &Package, target: &Target, profile: Profile) -> Command {
    let mut cargo = cargo_on(&workspace.root, "rustc", problem, target);
    cargo.args(LIST_ARTIFACTS);
    match profile {
        Profile::Dev => {}
        Profile::Stress(cfg) => {
            cargo.env("CARGO_ENCODED_RUSTFLAGS", stack_flag(&workspace.host).unwrap_or_default());
            cargo.arg("--config=profile.dev.overflow-checks=true");
            let libraries = workspace.metadata.packages.iter().filter(|it| is_user_s_library(it));
            for package in libraries.chain([problem]) {
                for setting in ["overflow-checks=true", "debug-assertions=false", "debug=false"] {
                    cargo.arg(format!("--config=profile.dev.package.'{}'.{setting}", package.name));
                }
            }
            cargo.arg("--").args(cfg.iter().map(|name| format!("--cfg={name}")));
        }
        Profile::Release => _ = cargo.arg("--release"),
    }
    cargo
}

/// Ours have no `debug_assert!`, so their usual builds serve.
fn is_user_s_library(package: &Package) -> bool {
    let is_ours = ["gridkit", "gridkit-runner"].contains(&package.name.as_str());
    let is_library = package.targets.iter().any(|it| it.is_lib() || it.is_rlib());
    package.source.is_none() && is_library && !is_ours
}
