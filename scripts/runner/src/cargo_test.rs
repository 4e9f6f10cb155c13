//! A problem's check under `cargo test`.
//!
//! Every path comes from the running test, and none from its build: Cargo does not rebuild a test
//! when the workspace is copied or moved.

use crate::{Rules, Summary, run, run_solution, samples_folder, saved, touch_replaced_files};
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
    refuse_stale_build(Command::new(variable("CARGO")?), root, &name)?;

    let rules = Rules::of(&folder.join("Cargo.toml")).context("cannot judge")?;
    let solve = |input: &Path| run_solution(&program, input, rules.limits);
    let samples = samples_folder(root, &name);
    // A failure without an answer is mostly a large input, for which this build may be too slow.
    let mut saved = saved::newest(&saved::folder(root, &name))?;
    saved.retain(|failure| failure.answer.is_some());
    let summary = Summary::of(&samples, &saved, &rules, &solve).context("cannot judge")?;
    if let Some(mut failure) = summary.failure() {
        if summary.failures.iter().any(|(_, judgement)| judgement.verdict.is_time_limit()) {
            failure += "\nThis build checks for overflow, and may be slower than the judge's. \
                        bundle.sh decides.";
        }
        bail!(failure);
    }
    let has_samples = summary.samples_passed > 0;
    ensure!(has_samples || rules.is_interactive, "{} holds no samples", samples.display());
    for warning in summary.warnings {
        // `eprintln!` would be hidden, since the test passes.
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    Ok(())
}

/// Cargo 1.94 and later name it.
fn program(name: &str) -> Result<PathBuf> {
    match env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        Some(program) => Ok(program.into()),
        None => Ok(builds()?.join(format!("{name}{EXE_SUFFIX}"))),
    }
}

/// The profile's folder, such as `target/debug`. The test's own program lies in its `deps`.
fn builds() -> Result<PathBuf> {
    let test = env::current_exe()?;
    Ok(test.ancestors().nth(2).context("the test lies in no folder of builds")?.into())
}

/// Looks at the crate, and at each library that it has by path.
fn refuse_stale_build(mut cargo: Command, root: &Path, name: &str) -> Result<()> {
    cargo.args(["tree", "--frozen", "--edges=normal", "--prefix=none", "--no-dedupe"]);
    let tree = run(cargo.args(["--color=never", "--package", name]), None, None)?;
    ensure!(tree.verdict.is_accepted(), "`cargo tree` failed:\n{}", tree.stderr);
    let mut touched = Vec::new();
    for (package, folder) in tree.stdout_text().lines().filter_map(package_by_path) {
        touched.extend(touch_replaced_files(root, package, folder, &builds()?)?);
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
