//! A problem's check under `cargo test`.

use crate::{
    Rules, Summary, no_samples, run, run_solution, samples_folder, saved, touch_replaced_files,
};
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// An error says why the crate does not pass. The arguments are the crate's folder and its program,
/// as they were when the test was built.
pub fn test_crate(built_in: &str, built_program: Option<&str>) -> Result<()> {
    let variable = |name| env::var_os(name).context("this test has to be run by `cargo test`");
    let name = variable("CARGO_PKG_NAME")?.display().to_string();
    let folder = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
    let root = root_above(&folder)?;
    let built_program = Path::new(built_program.context("no binary has the crate's name")?);
    // Cargo does not rebuild a test when the workspace is copied or moved.
    let in_workspace = built_program.strip_prefix(root_above(built_in.as_ref())?);
    let program = root.join(in_workspace.unwrap_or(built_program));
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
    ensure!(has_samples || rules.is_interactive, no_samples(&samples.to_string_lossy()));
    for warning in summary.warnings.into_iter().chain(summary.worst.warning()) {
        // `eprintln!` would be hidden, since the test passes.
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    Ok(())
}

fn root_above(folder: &Path) -> Result<&Path> {
    folder.ancestors().nth(2).context("the crate does not lie in `crates`")
}

/// Looks at the crate, and at each library that it has by path.
fn refuse_stale_build(mut cargo: Command, root: &Path, name: &str) -> Result<()> {
    cargo.args(["tree", "--frozen", "--edges=normal", "--prefix=none", "--no-dedupe"]);
    let tree = run(cargo.args(["--color=never", "--package", name]), None, None)?;
    ensure!(tree.verdict.is_accepted(), "`cargo tree` failed:\n{}", tree.stderr);
    let mut touched = Vec::new();
    for (package, folder) in tree.stdout_text().lines().filter_map(package_by_path) {
        touched.extend(touch_replaced_files(root, package, folder)?);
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
