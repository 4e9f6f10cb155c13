//! `stress.sh`.

use crate::judge::{self, Run};
use crate::output::{self, note, say, shown};
use crate::solver::Solver;
use crate::workspace::{Workspace, stdout};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// Runs your solution against ours on generated boards, smallest first, until they differ.
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if all agree, 1 at the first difference, and 2 if it cannot compare."
)]
pub struct Args {
    problem: String,
    /// How long to search. Every size and family is tried once, even if that takes longer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// The limit for one run of your command
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The largest board [default: the judge's largest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=10_000))]
    max_size: Option<u16>,
    /// The first seed at each size
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Your solution and its arguments. It gets a board on standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

const OUR_TIME_LIMIT: Duration = Duration::from_secs(60);
const MOST_LINES_SHOWN: usize = 61;

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds < 1e9);
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let problem = workspace.problems(std::slice::from_ref(&args.problem))?[0];
    note(format!("Building {}.", problem.name));
    let solver = Solver::build(&workspace, problem)?;
    let scratch = tempfile::tempdir()?;
    let board = scratch.path().join("board");

    let sizes = sizes(args.max_size.map_or(solver.max_size, usize::from));
    let (started, mut total) = (Instant::now(), 0);
    for (step, &size) in sizes.iter().enumerate() {
        let deadline = args.seconds.mul_f64((step + 1) as f64 / sizes.len() as f64);
        for seed in (0..).map(|round| args.seed.wrapping_add(round)) {
            for family in &solver.families {
                solver.generate(family, size, seed, &board)?;
                let ours = judge::run(&mut Command::new(&solver.program), &board, OUR_TIME_LIMIT)?;
                let case = format!("family {family}, size {size}, seed {seed}");
                if let Some(fault) = ours.fault {
                    bail!("our own solver failed on {case}: {fault}\n{}", ours.stderr.trim_end());
                }
                let mut command = Command::new(&args.command[0]);
                let theirs = judge::run(command.args(&args.command[1..]), &board, args.time_limit)
                    .with_context(|| format!("cannot run {:?}", args.command[0]))?;
                if let Some(verdict) = theirs.verdict(&ours.stdout) {
                    say(format!("\n{verdict} on {case}\n"))?;
                    let folder = workspace.root.join("target/stress").join(&args.problem);
                    let saved =
                        save(&folder, &format!("{family}-{size}-{seed}"), &board, &ours.stdout)?;
                    return report(&solver, &saved, &ours.stdout, &theirs).map(|()| false);
                }
                total += 1;
            }
            if started.elapsed() >= deadline {
                break;
            }
        }
        note(format!("up to size {size}: {total} boards agree"));
    }
    say(format!("All {total} boards agree, in the families {}.", solver.families.join(", ")))?;
    Ok(true)
}

/// Every small size, where faults are easiest to read, then big steps, then the last two.
fn sizes(max: usize) -> Vec<usize> {
    let sizes = std::iter::successors(Some(2), |&size| {
        Some(if size < 10 { size + 1 } else { size * 2 + 1 })
    });
    sizes
        .take_while(|&size| size < max - 1)
        .chain([max - 1, max])
        .filter(|&size| size >= 2)
        .collect()
}

/// Returns the `.in` file. A pair that the user has edited since is left alone.
fn save(folder: &Path, name: &str, board: &Path, answer: &str) -> Result<PathBuf> {
    let board = fs::read_to_string(board)?;
    let pair = |name: String| {
        [(folder.join(format!("{name}.out")), answer), (folder.join(format!("{name}.in")), &board)]
    };
    let is_free = |(path, text): &(PathBuf, &str)| {
        !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes())
    };
    let names = [name.to_owned()].into_iter().chain((2..).map(|copy| format!("{name}-{copy}")));
    let files =
        names.map(pair).find(|files| files.iter().all(is_free)).context("no name is free")?;
    files.iter().try_for_each(|(path, text)| output::write(path, text))?;
    Ok(files[1].0.clone())
}

fn report(solver: &Solver, input: &Path, expected: &str, theirs: &Run) -> Result<()> {
    let board = fs::read_to_string(input)?;
    say(if board.lines().count() <= MOST_LINES_SHOWN {
        &board
    } else {
        "The board is too large to show.\n"
    })?;
    say(theirs.comparison(expected))?;
    // Not every problem has an explanation.
    if let Ok(why) = stdout(Command::new(&solver.program).arg("--explain").arg(input)) {
        let shorten = |line: &str| match line.char_indices().nth(2000) {
            Some((end, _)) => format!("{}...", &line[..end]),
            None => line.into(),
        };
        say(format!("\n{}", why.lines().skip(1).map(shorten).join("\n")))?;
    }
    say(format!("\nSaved as {} and .out", shown(input)))
}
