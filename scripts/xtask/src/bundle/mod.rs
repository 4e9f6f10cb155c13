//! `bundle.sh`. Each part imports only those below it.
//!
//! | Part | In | Out | Does not know |
//! |---|---|---|---|
//! | `summary`, `stale` | reports; names | the table; older files gone | how a file is made |
//! | `check` | a bundle | the judges that take it; its worst run | how it was made |
//! | `pipeline` | a crate | a bundle, by `gather`, `rewrite` and `prune`, that compiles | how it runs |
//! | `rejected` | a failure | the same, with the user's lines and next step | how a file is made |
//! | `prune`, `unused_imports` | one text, and the compiler's warnings | less of it | manifests, judges |
//! | `rewrite` | a text for each crate | one text | the compiler |
//! | `gather` | manifests and files | a text for each crate, `cfg` decided | where it will lie |
//! | `compile` | a text and its imports | warnings; the judge's build of it | bundles |
//! | `judges` | `judges.toml` | each judge's settings | source code |
//! | `syntax` | a text | what it names; edits in place | files, crates |

mod check;
mod compile;
mod gather;
mod judges;
mod pipeline;
mod prune;
mod rejected;
mod rewrite;
mod stale;
mod summary;
mod syntax;
mod unused_imports;

pub use compile::Tools;
pub use judges::Judges;

use crate::defect::{self, Fault};
use crate::output::{self, note, say};
use crate::workspace::{Workspace, binary};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use check::Candidate;
use pipeline::{Bundle, Pipeline};
use std::path::{Path, PathBuf};
use summary::Submission;

/// Writes target/submissions/PROBLEM/main.rs, once it has compiled alone and passed the samples,
/// the saved failures and a search for its worst case.
#[derive(clap::Args)]
pub struct Args {
    /// A name or a folder [default: the crate whose folder you are in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print one problem's file and nothing else
    #[arg(long)]
    stdout: bool,
    /// Leave proconio, itertools and ac-library-rs as imports, which only AtCoder has
    #[arg(long)]
    atcoder: bool,
    /// Skip all runs, and write the file even if the task's judge cannot take it
    #[arg(long)]
    no_samples: bool,
    /// The compiler for the check [default: RUSTC, or else the workspace's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Only removes the older files. `bundle.sh` asks that of the last build, if the next one fails.
    #[arg(long, hide = true)]
    discard: bool,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    if args.discard {
        return stale::remove_unresolved(root, &args.problems).map(|()| true);
    }
    let workspace = Workspace::load(root).inspect_err(|_| {
        let _ = stale::remove_unresolved(root, &args.problems);
    })?;
    let problems = workspace.problems(&args.problems)?;
    let is_all = args.problems.is_empty() && workspace.here().is_none();
    ensure!(!args.stdout || (!is_all && problems.len() == 1), "--stdout takes exactly one problem");
    let named = problems.iter().filter(|_| !is_all);
    stale::remove(root, &Vec::from_iter(named.map(|problem| problem.name.to_string())))?;
    let tools = Tools::new(&workspace, args.rustc.as_deref())?;

    let mut submissions = Vec::new();
    let mut unchecked = Vec::new();
    for &problem in &problems {
        match submit(&tools, problem, args) {
            Ok(submission) => submissions.push(submission),
            Err(Fault::OfSolution(defect)) => note(format!("error: {}: {defect}\n", problem.name)),
            Err(Fault::OfCheck(error)) => {
                note(format!("error: {}: {error:#}\n", problem.name));
                unchecked.push(problem.name.as_str());
            }
        }
    }
    for submission in &submissions {
        let name = &submission.problem.name;
        submission.warnings().for_each(|warning| note(format!("warning: {name}: {warning}")));
    }
    match &submissions[..] {
        [] => {}
        [only] if args.stdout => {
            summary::notes_for_stdout(only, args.atcoder).iter().for_each(note);
            say(only.bundle.text.trim_end())?;
        }
        all => say(summary::table(&tools.compiler, all))?,
    }
    ensure!(unchecked.is_empty(), "could not check {}", unchecked.join(", "));
    Ok(submissions.len() == problems.len())
}

fn submit<'a>(
    tools: &'a Tools,
    problem: &'a Package,
    args: &Args,
) -> Result<Submission<'a>, Fault> {
    let target = binary(problem).map_err(defect::blame)?;
    let compile = |bundle: &Bundle| Candidate { tools, problem, bundle }.compile();
    let pipeline = Pipeline { tools, problem, target, compile: &compile };
    let (bundle, builds) =
        if args.atcoder { pipeline.with_imports()? } else { pipeline.for_own_judge()? };
    let report = Candidate { tools, problem, bundle: &bundle }.check(&builds, !args.no_samples);
    let report = report.map_err(|fault| pipeline.with_lines(fault, &bundle))?;
    let path = stale::submission(&tools.workspace.root, problem.name.as_ref());
    output::write(&path, &bundle.text)?;
    Ok(Submission { problem, path, bundle, report })
}
