//! `stress.sh`. `roles` says who is tested and who is trusted. Both run the `known_inputs` first. The
//! `schedule` then takes random inputs from the `input_source`, of which small ones run in `parallel`,
//! and ends with the search for the worst case. `report` prints how it ended, from the tally.

mod input_source;
mod known_inputs;
mod parallel;
mod report;
mod roles;
mod schedule;

use crate::bundle::Judges;
use crate::command::CommandLine;
use crate::inputs::find::has_command_line;
use crate::judging::{Stop, Tester};
use crate::output::{note, say};
use crate::programs::cargo_build::{Profile, build};
use crate::workspace::{Workspace, binary, rules};
use anyhow::{Context, Result, ensure};
use gridkit_runner::{samples_folder, saved, try_on_a_sample};
use input_source::InputSource;
use roles::Roles;
use schedule::Schedule;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// Runs a crate on its samples and on generated inputs, and shows a small one that fails. The crate's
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
    /// How long to try random inputs. Each size gets one of every family, even if that takes longer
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
    /// The first seed at each size. Each further input of a family takes the next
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
    ensure!(
        !rules.is_interactive,
        "{} is interactive, and the scripts cannot run that",
        problem.name
    );
    rules.limits.time = args.time_limit.unwrap_or(rules.limits.time);
    let roles = Roles::of(args, problem, &rules)?;
    say(roles.announcement(problem))?;
    let samples = samples_folder(&workspace.root, &problem.name);
    // With a trusted side, a checker that objects is tried on that side's answer.
    if let (Some(checker), Roles::Alone) = (&rules.checker, &roles)
        && !try_on_a_sample(checker, &samples)?
    {
        note("note: there is no sample to try the checker on, so a refusal may be its own fault");
    }

    let judges = Judges::load(&workspace.root)?;
    let profile = Profile::Stress(&judges.meant_by(problem).cfg);
    let checked = build(&workspace, problem, binary(problem)?, profile)?;
    let sides = roles.sides(&workspace, problem, &checked, rules)?;
    let explainer = has_command_line(problem).then_some(&checked);

    let failed_sample = known_inputs::run_samples(&samples, &sides)?;
    let failures = saved::folder(&workspace.root, &problem.name);
    if let Some((file, judgement)) = known_inputs::run_saved(&failures, &sides)? {
        return report::saved_failure(&file, &judgement, explainer).map(|()| false);
    }

    // It reports a failure. After a failed sample it tries random inputs alone, and reports no pass.
    let try_new_inputs = || {
        let source = InputSource::new(args, &workspace, problem, &checked)?;
        let mut tester = Tester::new(&sides, source.remedy());
        let mut schedule = Schedule::new(&mut tester, &source, args);
        let ending = match schedule.try_random_inputs() {
            Ok(()) if failed_sample.is_some() => return Ok(true),
            Ok(()) => schedule.try_full_size(),
            Err(stop) => Err(stop),
        };
        let failure = match ending {
            Ok(worst) => return report::pass(&tester, &source, worst).map(|()| true),
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Failed(failure)) => failure,
        };
        let mut folder = known_inputs::folder_of_tested(&failures, &sides);
        if source.generator().is_some_and(|it| failure.input.recipe.size > Some(it.max_size)) {
            note("note: this input is over MAX_SIZE, so no later check runs it");
            folder.push("over-max-size");
        }
        if args.time_limit.is_some() && failure.judgement.verdict.is_time_limit() {
            note("note: --time-limit replaces `time_limit` in this run");
        }
        report::failure(&tester, &source, &failure, &folder, explainer).map(|()| false)
    };
    let Some(sample) = &failed_sample else { return try_new_inputs() };
    note(format!("note: {} fails a sample; looking for a small input.", sides.tested.name));
    match try_new_inputs() {
        Ok(false) => return Ok(false),
        Ok(true) => {}
        Err(error) => note(format!("note: none was found, since {error:#}")),
    }
    say(format!("\n{sample}")).map(|()| false)
}
