//! `bundle.sh`. `pipeline` makes the file, and `check` decides whether it is handed over.

mod check;
mod gather;
mod judges;
mod pipeline;
mod prune;
mod rewrite;
mod summary;
mod syntax;

pub use gather::Registry;
pub use pipeline::Bundler;

use crate::fault::Fault;
use crate::output::{self, note, say, shown};
use crate::workspace::{Workspace, binary};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use check::Checker;
use std::path::{Path, PathBuf};
use std::{fs, io};
use summary::Submission;

/// Writes target/submissions/PROBLEM/main.rs, once it has compiled alone and passed its samples.
#[derive(clap::Args)]
#[command(after_help = "RUSTC picks the compiler for the check.")]
pub struct Args {
    /// [default: every binary crate under crates/]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print one problem's file and nothing else
    #[arg(long)]
    stdout: bool,
    /// Leave proconio and ac-library-rs as imports, for the shortest file
    #[arg(long)]
    atcoder: bool,
    /// Compile the file, but run no sample
    #[arg(long)]
    no_samples: bool,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    ensure!(!args.stdout || args.problems.len() == 1, "--stdout takes exactly one problem");
    let workspace = Workspace::load(root);
    if workspace.is_err() {
        remove_older(root, &args.problems)?;
    }
    let workspace = workspace?;
    let problems = workspace.problems(&args.problems)?;
    remove_older(root, &args.problems)?;
    let bundler =
        Bundler::new(&workspace, if args.atcoder { Registry::Import } else { Registry::Inline })?;

    let mut submissions = Vec::new();
    let mut unchecked = Vec::new();
    for &problem in &problems {
        match submit(&bundler, problem, args) {
            Ok(submission) => submissions.push(submission),
            Err(error) => {
                note(format!("error: {}: {error:#}\n", problem.name));
                if !error.is::<Fault>() {
                    unchecked.push(problem.name.as_str());
                }
            }
        }
    }
    for submission in &submissions {
        submission.warnings(&workspace).iter().for_each(note);
    }
    match &submissions[..] {
        [] => {}
        [only] if args.stdout => {
            summary::notes_for_stdout(&bundler.compiler, only, args.atcoder).iter().for_each(note);
            say(only.text.trim_end())?;
        }
        all => say(summary::table(&bundler.compiler, all))?,
    }
    ensure!(unchecked.is_empty(), "could not check {}", unchecked.join(", "));
    Ok(submissions.len() == problems.len())
}

fn submit<'a>(bundler: &'a Bundler, problem: &'a Package, args: &Args) -> Result<Submission<'a>> {
    let bundle = bundler.assemble(problem, binary(problem).map_err(crate::fault::blame)?)?;
    let report = Checker::new(bundler, problem).skip_samples(args.no_samples).check(&bundle)?;
    let path = submissions(&bundler.workspace.root).join(problem.name.as_str()).join("main.rs");
    output::write(&path, &bundle.text)?;
    Ok(Submission { problem, path, text: bundle.text, report })
}

fn submissions(root: &Path) -> PathBuf {
    root.join("target/submissions")
}

/// Whatever fails afterwards, no older file is left to be pasted by mistake. No name means all.
fn remove_older(root: &Path, names: &[String]) -> Result<()> {
    for folder in fs::read_dir(submissions(root)).into_iter().flatten().flatten() {
        if !folder.path().is_dir() {
            continue;
        }
        if names.is_empty() || names.iter().any(|name| folder.file_name() == name.as_str()) {
            let path = folder.path().join("main.rs");
            match fs::remove_file(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                result => result.with_context(|| format!("removing {}", shown(&path)))?,
            }
        }
    }
    Ok(())
}
