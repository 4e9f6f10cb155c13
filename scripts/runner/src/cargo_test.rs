//! A problem's check under `cargo test`.
//!
//! Every path comes from the running test, and none from its build: Cargo does not rebuild a test
//! when the workspace is copied or moved.

use crate::{Rules, Summary, run, run_solution, samples_folder, touch_replaced_files};
use anyhow::{Context, Result, bail, ensure};
use std::env::{self, consts::EXE_SUFFIX};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// An error says why the crate does not pass.
pub fn test_crate() -> Result<()> {
    let variable = |name| env::var_os(name).context("this test has to be run by `cargo test`");
    let name = variable("CARGO_PKG_NAME")?.display().to_string();
    let folder = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
    let root = folder.ancestors().nth(2).context("the crate does not lie in `crates`")?;
    let program = program(&name)?;
    refuse_stale_build(Command::new(variable("CARGO")?), &name, &program.with_file_name(""))?;

    let rules = Rules::of(&folder.join("Cargo.toml")).context("cannot judge")?;
    let solve = |input: &Path| run_solution(&program, input, rules.limits);
    let summary = Summary::of_problem(root, &name, &rules, &solve).context("cannot judge")?;
    if let Some(mut failure) = summary.failure() {
        if summary.failures.iter().any(|(_, judgement)| judgement.verdict.is_time_limit()) {
            failure += "\nThis build checks for overflow, and may be slower than the judge's. \
                        bundle.sh decides.";
        }
        bail!(failure);
    }
    let samples = samples_folder(root, &name);
    ensure!(summary.samples_passed > 0, "{} holds no samples", samples.display());
    for warning in summary.warnings {
        // `eprintln!` would be hidden, since the test passes.
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    Ok(())
}

/// Cargo 1.94 and later name it. Before that, it lies above the folder of the test's own program.
fn program(name: &str) -> Result<PathBuf> {
    if let Some(program) = env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        return Ok(program.into());
    }
    let test = env::current_exe()?;
    let builds = test.ancestors().nth(2).context("the test lies in no folder of builds")?;
    Ok(builds.join(format!("{name}{EXE_SUFFIX}")))
}

/// Looks at the crate, and at each library that it has by path.
fn refuse_stale_build(mut cargo: Command, name: &str, builds: &Path) -> Result<()> {
    cargo.args(["tree", "--frozen", "--edges=normal", "--prefix=none", "--no-dedupe"]);
    let tree = run(cargo.args(["--color=never", "--package", name]), None, None)?;
    ensure!(tree.verdict.is_accepted(), "`cargo tree` failed:\n{}", tree.stderr);
    let mut touched = Vec::new();
    for (package, folder) in tree.stdout_text().lines().filter_map(package_by_path) {
        touched.extend(touch_replaced_files(package, folder, builds)?);
    }
    if let Some(file) = touched.first() {
        bail!(
            "{} was replaced with an older file, which Cargo does not rebuild. It has today's \
             date now, so run the tests again.",
            file.display()
        );
    }
    Ok(())
}

/// The name and the folder, from a line such as `kit v0.1.0 (/contests/kit)`.
fn package_by_path(line: &str) -> Option<(&str, &Path)> {
    let (name, rest) = line.split_once(' ')?;
    let (_version, folder) = rest.strip_suffix(')')?.split_once(" (")?;
    Some((name, Path::new(folder))).filter(|(_, folder)| folder.is_absolute())
}
