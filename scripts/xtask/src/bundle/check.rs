//! Compiles a bundle alone, as the judges would, and runs the samples through it.

use super::assemble::Bundle;
use super::judges::{ATCODER, ATCODER_CRATES, JUDGES};
use crate::workspace::{Workspace, stdout};
use crate::{judge, output};
use anyhow::{Context, Error, Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

pub struct Compiler {
    program: PathBuf,
    pub version: String,
    pub newest_edition: &'static str,
}

impl Compiler {
    pub fn find() -> Result<Compiler> {
        let mut program = PathBuf::from(
            env::var_os("RUSTC").filter(|it| !it.is_empty()).unwrap_or("rustc".into()),
        );
        if program.components().count() > 1 {
            program = std::path::absolute(program)?;
        }
        let version =
            stdout(Command::new(&program).arg("-V"))?.split_whitespace().take(2).join(" ");
        let knows_2024 =
            stdout(Command::new(&program).args(["--edition=2024", "--print=sysroot"])).is_ok();
        Ok(Compiler { program, version, newest_edition: if knows_2024 { "2024" } else { "2021" } })
    }

    /// Compiles `main.rs` in a folder that holds nothing else. Returns the program.
    pub fn build(
        &self,
        text: &str,
        flags: &[&str],
        edition: &str,
        folder: &Path,
    ) -> Result<PathBuf> {
        output::write(&folder.join("main.rs"), text)?;
        let mut rustc = Command::new(&self.program);
        // A judge sets none of Cargo's variables, so `env!` must not find them here.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") && name != "CARGO_HOME" {
                rustc.env_remove(name);
            }
        }
        let edition = edition.min(self.newest_edition);
        stdout(rustc.args(flags).args(["--edition", edition, "main.rs"]).current_dir(folder))?;
        Ok(folder.join("main"))
    }

    /// Builds in a Cargo project set up as AtCoder's is. Returns the program.
    fn build_with_imports(
        &self,
        workspace: &Workspace,
        name: &str,
        bundle: &Bundle,
    ) -> Result<PathBuf> {
        let crates = ATCODER_CRATES.iter().filter(|(name, _)| bundle.imports.contains(*name));
        let mut crates = crates.map(|&(name, version)| {
            let features =
                if name == "proconio" && bundle.needs_derive { r#""derive""# } else { "" };
            format!("{name} = {{ version = \"={version}\", features = [{features}] }}")
        });
        let manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n\
             [profile.release]\nlto = true\n[dependencies]\n{}\n",
            crates.join("\n")
        );
        let projects = workspace.root.join("target/atcoder");
        let project = projects.join("projects").join(name);
        output::write(&project.join("Cargo.toml"), &manifest)?;
        output::write(&project.join("src/main.rs"), &bundle.text)?;
        fs::copy(workspace.root.join("Cargo.lock"), project.join("Cargo.lock"))?;
        let mut cargo = Command::new("cargo");
        cargo.args(["rustc", "--quiet", "--release", "--target-dir"]).arg(&projects);
        cargo.args(["--", "--cfg", "atcoder"]).env("RUSTC", &self.program).current_dir(&project);
        let built = stdout(&mut cargo);
        fs::remove_dir_all(project)?;
        built.map(|_| projects.join("release").join(name))
    }
}

pub struct Report {
    pub samples: usize,
    pub judges: Vec<&'static str>,
    /// Why other judges will not take the file.
    pub limits: Vec<String>,
}

/// Fails unless the file passes under its crate's own edition. The others only widen its reach.
pub fn check(
    workspace: &Workspace,
    compiler: &Compiler,
    problem: &Package,
    bundle: &Bundle,
) -> Result<Report> {
    let test = |program: Result<PathBuf>| {
        let program = program.context("the bundled file does not compile")?;
        let samples = workspace.samples(&problem.name);
        judge::run_samples(|| Command::new(&program), &samples).map_err(Error::msg)
    };
    let mut limits = Vec::new();
    let (samples, mut judges) = if bundle.imports.is_empty() {
        let theirs = JUDGES.iter().flat_map(|judge| judge.editions).copied();
        let editions = [problem.edition.as_str()].into_iter().chain(theirs).unique().collect_vec();
        let with = |flags: &[&str], edition: &str| {
            test(compiler.build(&bundle.text, flags, edition, tempfile::tempdir()?.path()))
        };
        let mut results = in_parallel(&editions, |edition| {
            // An unoptimised build is far quicker to make, and mostly enough for another edition.
            let quick = (edition != editions[0]).then(|| with(&["-Cdebug-assertions=no"], edition));
            quick.filter(Result::is_ok).unwrap_or_else(|| with(&["-O"], edition))
        });
        let failed = editions.iter().zip(&results).filter(|(_, result)| result.is_err());
        let failed = failed.map(|(&edition, _)| edition).sorted().collect_vec();
        limits.extend(failed.iter().map(|edition| format!("fails under edition {edition}")));
        let judges =
            JUDGES.iter().filter(|judge| judge.editions.iter().any(|it| !failed.contains(it)));
        let (samples, mut judges) = (results.swap_remove(0)?, judges.collect_vec());
        if bundle.asks_for_atcoder && with(&["-O", "--cfg=atcoder"], ATCODER.editions[0]).is_err() {
            limits.push("fails with `--cfg atcoder`".into());
            judges.retain(|judge| judge.name != ATCODER.name);
        }
        (samples, judges)
    } else {
        ensure!(
            compiler.newest_edition == "2024",
            "{} is too old to check a file with imports, which takes 1.85",
            compiler.version
        );
        limits.push(format!("imports {}", bundle.imports.iter().join(" and ")));
        limits.extend(bundle.needs_derive.then(|| "uses a procedural macro".into()));
        (test(compiler.build_with_imports(workspace, &problem.name, bundle))?, vec![&ATCODER])
    };
    for judge in judges.extract_if(.., |judge| bundle.text.len() > judge.size_limit) {
        limits.push(format!("over {}'s {} KiB", judge.name, judge.size_limit >> 10));
    }
    Ok(Report { samples, judges: judges.iter().map(|judge| judge.name).collect(), limits })
}

fn in_parallel<T: Send>(editions: &[&str], work: impl Fn(&str) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let threads = editions.iter().map(|edition| scope.spawn(|| work(edition))).collect_vec();
        threads.into_iter().map(|thread| thread.join().expect("a check does not panic")).collect()
    })
}
