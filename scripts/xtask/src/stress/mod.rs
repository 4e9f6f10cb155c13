//! `stress.sh`. After the `replay` of saved failures, `search` spends the time on `trial`s. Each
//! gives one of the `inputs` to the `sides` and adds to the `tally`. Small inputs first go through
//! `parallel`. `report` says how it ended.

mod inputs;
mod parallel;
mod replay;
mod report;
mod search;
mod sides;
mod tally;
mod trial;

use crate::bundle::Tools;
use crate::command::CommandLine;
use crate::local_build::{Profile, build};
use crate::output::{note, say};
use crate::solution::Solution;
use crate::workspace::{Workspace, binary, rules};
use anyhow::{Context, Result};
use gridkit_runner::{samples_folder, saved, try_on_a_sample};
use inputs::Inputs;
use sides::{Cast, Sides};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use trial::Trials;

/// Runs a crate on generated inputs, and shows the smallest that fails. The crate's
/// examples/brute.rs, or else your command, gives the expected answers.
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if all pass, 1 after a failure, and 2 if it cannot compare.")]
pub struct Args {
    /// A name or a folder [default: the crate whose folder you are in]
    problem: Option<String>,
    /// Trust the command, even if the crate's manifest says `trusted = true`
    #[arg(long, requires = "command")]
    reference: bool,
    /// Take inputs from this command, in which {seed} and {size} are replaced. No shell runs it
    #[arg(long, value_name = "COMMAND", value_parser = CommandLine::parse)]
    generator: Option<CommandLine>,
    /// How long to search. Each size gets one input of every family, even if that takes longer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// The time limit of one run, the brute force's too [default: the manifest's `time_limit`]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The smallest size [default: 1, or 2 for a family without `down_to_one()`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    min_size: Option<u32>,
    /// The largest size. Sizes go up by one to 10, then about double, and end with the largest
    /// two [default: MAX_SIZE, or 50 with --generator]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_size: Option<u32>,
    /// The first seed. Each further input of a family takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Another solution and its arguments, in place of examples/brute.rs. With neither, the crate
    /// fails only by a crash, a broken limit or its checker's refusal
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const LONGEST: f64 = 1e9; // Sums of these cannot overflow.
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds < LONGEST);
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let problem = match &args.problem {
        Some(name) => workspace.problem(name)?,
        None => workspace.here().context("name a problem, or go into its folder")?,
    };
    let mut rules = rules(problem)?;
    rules.limits.time = args.time_limit.unwrap_or(rules.limits.time);
    let cast = Cast::of(args, &workspace, problem, &rules)?;
    say(cast.announcement(problem))?;
    rules.warning().inspect(|warning| note(format!("warning: {warning}")));
    // With a trusted side, a checker that objects is tried on that side's answer.
    if let (Some(checker), Cast::Alone) = (&rules.checker, &cast)
        && !try_on_a_sample(checker, &samples_folder(&workspace.root, &problem.name))?
    {
        note("note: there is no sample to try the checker on, so a refusal may be its own fault");
    }

    let target = binary(problem)?;
    let checked = build(&workspace, problem, target, Profile::Stress)?;
    let build_as_judge = || Tools::new(&workspace, None)?.build_as_judge(problem, target);
    let solution = Solution::new(&checked, &build_as_judge);
    let sides = Sides::new(&cast, &workspace, problem, &checked, rules)?;

    let of_crate = saved::folder(&workspace.root, &problem.name);
    let folder = replay::folder_of_tested(&of_crate, &sides);
    if let Some((file, judgement)) = replay::run(&of_crate, &sides, &solution)? {
        return report::saved_failure(&file, &judgement, &checked).map(|()| false);
    }

    let inputs = Inputs::new(args, &workspace, problem, &checked)?;
    let mut trials = Trials::new(inputs, sides, solution)?;
    let Some(finding) = search::search(&mut trials, args)? else {
        return report::pass(&trials).map(|()| true);
    };
    let input = &finding.input;
    let file = input.case.save(&folder, &input.text, finding.expected.as_deref())?;
    if args.time_limit.is_some() && finding.judgement.verdict.is_time_limit() {
        note("note: --time-limit stands in for `time_limit` in this run");
    }
    report::failure(&trials, &finding, &file, &checked).map(|()| false)
}
