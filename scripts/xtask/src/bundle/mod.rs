//! `bundle.sh`. A crate goes through the passes `cfg`, `modules`, `paths`, `macros` and, if it is
//! a library, `prune`; `assemble` joins the crates, and `check` decides whether the file is handed
//! over.

pub mod assemble;
mod cfg;
pub mod check;
mod features;
mod judges;
mod layout;
mod macros;
mod modules;
mod names;
mod paths;
mod prune;
mod source;

use crate::output::{self, note, say, shown, table};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use check::{Compiler, Report};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, io, thread};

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
    /// Leave proconio and itertools as imports, for the shortest file
    #[arg(long)]
    atcoder: bool,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    ensure!(!args.stdout || args.problems.len() == 1, "--stdout takes exactly one problem");
    let workspace = Workspace::load(root).inspect_err(|_| {
        let folders = fs::read_dir(root.join("target/submissions")).into_iter().flatten().flatten();
        folders.for_each(|folder| drop(fs::remove_file(folder.path().join("main.rs"))));
    })?;
    let problems = workspace.problems(&args.problems)?;
    let path_of = |name: &str| -> PathBuf {
        workspace.root.join(format!("target/submissions/{name}/main.rs"))
    };
    // Whatever fails from here on, no older file is left to be pasted by mistake.
    for path in problems.iter().map(|problem| path_of(&problem.name)) {
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            result => result.with_context(|| format!("removing {}", shown(&path)))?,
        }
    }

    let compiler = Compiler::find()?;
    let mut rows = Vec::new();
    // The next file is put together while this one compiles.
    let (sender, bundles) = mpsc::channel();
    let (metadata, for_atcoder) = (workspace.metadata.clone(), args.atcoder);
    let queue: Vec<_> = problems.iter().map(|problem| problem.id.clone()).collect();
    // Parsing recurses, so the thread gets as much stack as a main one.
    thread::Builder::new().stack_size(8 << 20).spawn(move || {
        for id in &queue {
            let _ = sender.send(assemble::assemble(&metadata, &metadata[id], for_atcoder));
        }
    })?;
    for (&problem, bundle) in problems.iter().zip(bundles) {
        let (name, path) = (problem.name.as_str(), path_of(&problem.name));
        let checked = bundle.and_then(|bundle| {
            Ok((check::check(&workspace, &compiler, problem, &bundle)?, bundle.text))
        });
        let Ok((report, text)) =
            checked.inspect_err(|error| note(format!("error: {name}: {error:#}\n")))
        else {
            continue;
        };
        output::write(&path, &text)?;
        if args.stdout {
            if !report.limits.is_empty() && !args.atcoder {
                note(format!("warning: this file is for {}", reach(&report)));
            }
            return say(text.trim_end()).map(|()| true);
        }
        let size = format!("{:.1} KiB", text.len() as f64 / 1024.0);
        let samples =
            if report.samples == 0 { "none".into() } else { format!("{} passed", report.samples) };
        rows.push(vec![name.into(), shown(&path), size, samples, reach(&report)]);
    }
    if !rows.is_empty() {
        let stand_in = if compiler.newest_edition == "2024" {
            ""
        } else {
            ", and edition 2021 in place of 2024"
        };
        say(format!("Checked with {}{stand_in}.", compiler.version))?;
        say(table(&["problem", "path", "size", "samples", "judges"], &rows))?;
    }
    Ok(rows.len() == problems.len())
}

fn reach(report: &Report) -> String {
    let judges =
        if report.judges.is_empty() { "no judge".into() } else { report.judges.join(", ") };
    if report.limits.is_empty() {
        judges
    } else {
        format!("{judges} only ({})", report.limits.join("; "))
    }
}
