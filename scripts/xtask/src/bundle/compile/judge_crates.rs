//! Builds a judge's versions of the crates that a file imports.
//!
//! Cargo builds them for an empty project, which depends on nothing but the set of crates. So they
//! are built once, and runs side by side share no file that either changes.

use crate::bundle::judges::Judge;
use crate::command::{LIST_ARTIFACTS, artifacts};
use crate::output;
use crate::programs::compiler::Compiler;
use crate::workspace::cargo;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Package};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

const FOLDER: &str = "target/judge-crates";

/// Returns the flags with which rustc finds them.
pub fn build(
    root: &Path,
    compiler: &Compiler,
    judge: &Judge,
    imports: &[&Package],
) -> Result<Vec<String>> {
    let mut names = BTreeSet::new();
    for package in imports {
        names.insert(package.name.as_str());
        names.extend(judge.crates[package.name.as_str()].needs().iter().map(String::as_str));
    }
    let folder = root.join(FOLDER);
    let manifest = write_project(&folder, &manifest(judge, &names), &root.join("Cargo.lock"))?;

    let host = &compiler.host;
    let mut cargo = cargo(root, FOLDER);
    cargo.env("RUSTC", &compiler.program);
    cargo.args(["build", "--release", "--target", host]).args(LIST_ARTIFACTS);
    // The user's own settings are no judge's, and plain rustc could not link the result.
    for setting in ["panic='unwind'", "lto=false", "opt-level=3", "build-override.opt-level=0"] {
        cargo.arg(format!("--config=profile.release.{setting}"));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    cargo.arg("--manifest-path").arg(manifest);
    let notice = format!("Building {}'s crates; the first time takes a while.", judge.name);
    let artifacts = output::announcing(&notice, || artifacts(&mut cargo));
    let mut artifacts = artifacts.with_context(|| format!("building {}'s crates", judge.name))?;
    artifacts.retain(|artifact| !artifact.target.is_custom_build());

    let mut flags = BTreeSet::new();
    for file in artifacts.iter().flat_map(|it| &it.filenames) {
        flags.extend(file.parent().map(|folder| format!("-Ldependency={folder}")));
    }
    for name in names {
        let id = format!("#{name}@{}", judge.crates[name].version());
        let is_wanted = |it: &&Artifact| it.package_id.repr.ends_with(&id) && is_importable(it);
        let found = artifacts.iter().find(is_wanted);
        let Artifact { target, filenames, .. } =
            found.with_context(|| format!("Cargo built no {name}"))?;
        flags.extend(filenames.iter().map(|file| format!("--extern={}={file}", target.name)));
    }
    Ok(Vec::from_iter(flags))
}

/// A library may be built a second time, without optimisation, for the procedural macros that use it.
fn is_importable(artifact: &Artifact) -> bool {
    artifact.target.is_proc_macro() || artifact.profile.opt_level != "0"
}

fn manifest(judge: &Judge, names: &BTreeSet<&str>) -> String {
    let mut manifest = format!(
        "[workspace]\nresolver = \"3\"\n\n\
         [package]\nname = \"judge-crates\"\nedition = \"2021\"\nrust-version = {:?}\n\n\
         [lib]\npath = \"lib.rs\"\n\n[dependencies]\n",
        judge.rust
    );
    for &name in names {
        let offer = &judge.crates[name];
        let version = format!("={}", offer.version());
        manifest +=
            &format!("{name:?} = {{ version = {version:?}, features = {:?} }}\n", offer.features());
    }
    manifest
}

/// Returns the manifest's path. The workspace's lock file spares Cargo a download where it can.
fn write_project(folder: &Path, manifest: &str, lock_file: &Path) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    manifest.hash(&mut hasher);
    let project = folder.join(format!("projects/{:016x}", hasher.finish()));
    let path = project.join("Cargo.toml");
    if !path.exists() {
        output::write(&project.join("lib.rs"), "")?;
        output::write(&project.join("Cargo.lock"), fs::read(lock_file)?)?;
        output::write(&path, manifest)?;
    }
    Ok(path)
}
