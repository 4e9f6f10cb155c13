//! `bench.sh`.

mod measure;
mod programs;
mod tables;

use crate::bundle::Tools;
use crate::command::CommandLine;
use crate::inputs::find::{find_generator, no_generator};
use crate::inputs::generator::{Generator, LARGEST_SIZE};
use crate::inputs::recipe::Recipe;
use crate::output::{note, say};
use crate::programs::cargo_build::{Profile, build};
use crate::workspace::{Workspace, binary, rules};
use anyhow::{Error, Result, ensure};
use cargo_metadata::Package;
use gridkit_runner::{Judgement, Limits, Rules, Scratch};
use itertools::Itertools;
use measure::{Job, LIMITS, measure};
use programs::{Program, Programs};
use std::path::{Path, PathBuf};

/// Times each bundle as a whole process, beside a program that only reads the input.
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if all answers agree, 1 if not, and 2 if it cannot measure.")]
pub struct Args {
    /// A name or a folder [default: the crate whose folder you are in, or else all with a generator]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Time this command too. It is split into words as a shell would, but no shell runs it
    #[arg(long, value_name = "COMMAND", value_parser = CommandLine::parse)]
    vs: Vec<CommandLine>,
    /// The inputs' seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Rounds on each input. A slow program runs in only some of them
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// Also time the bundle at ten times the judge's size, up to 10,000, and check its answers
    #[arg(long)]
    tenfold: bool,
}

/// One family's input, and each program's job on it.
struct Row<'a> {
    family: &'a str,
    /// In the order of `Programs::all`.
    jobs: Vec<Job<'a>>,
    /// The bundle's job at ten times the size.
    tenfold: Option<Job<'a>>,
}

impl<'a> Row<'a> {
    fn baseline(&self) -> &Job<'a> {
        &self.jobs[0]
    }

    fn bundle(&self) -> &Job<'a> {
        &self.jobs[1]
    }

    /// The programs that give an answer.
    fn solutions(&self) -> &[Job<'a>] {
        &self.jobs[1..]
    }
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let tools = Tools::new(&workspace, None)?;
    let mut agree = true;
    for problem in workspace.problems(&args.problems)? {
        let local = build(&workspace, problem, binary(problem)?, Profile::Release)?;
        let Some(generator) = find_generator(&workspace, problem, || Ok(local.clone()))? else {
            ensure!(args.problems.is_empty(), no_generator(problem));
            note(format!("\nSkipped: {}", no_generator(problem)));
            continue;
        };
        say(format!("\n{}, seed {}, rustc {}", problem.name, args.seed, tools.compiler.version))?;
        let programs = Programs::build(&tools, problem, local, &args.vs)?;
        agree &= bench(problem, &programs, &generator, args)?;
    }
    Ok(agree)
}

/// Prints the tables, and tells whether all answers agree.
fn bench(
    problem: &Package,
    programs: &Programs,
    generator: &Generator,
    args: &Args,
) -> Result<bool> {
    let rules = rules(problem)?;
    rules.warning().inspect(|warning| note(format!("warning: {warning}")));
    let scratch = Scratch::new()?;
    let size = generator.max_size;
    let large = if args.tenfold { tenfold(size)? } else { size };
    let time = LIMITS.time.max(rules.limits.time);
    let roomy = Limits { time, memory: LIMITS.memory.max(rules.limits.memory), ..LIMITS };
    let mut rows = Vec::new();
    for (index, family) in generator.families.iter().map(|it| &it.name).enumerate() {
        let make = |size: usize| -> Result<PathBuf> {
            let path = scratch.path().join(format!("input-{index}-{size}"));
            let recipe = Recipe {
                family: Some(family.clone()),
                size: Some(size),
                seed: args.seed,
                ..Recipe::default()
            };
            let text = generator.generate(&recipe, None)?.text.map_err(Error::msg)?;
            std::fs::write(&path, text)?;
            Ok(path)
        };
        let input = make(size)?;
        // What the judge would stop is not worth timing.
        let first = Job::new(&programs.bundle, input.clone(), rules.limits)?;
        if !agrees(&rules, &first, &first, family)? {
            return Ok(false);
        }
        let job = |program| Job::new(program, input.clone(), roomy);
        let jobs = programs.all().map(job).try_collect()?;
        let tenfold = args.tenfold.then(|| Job::new(&programs.bundle, make(large)?, LIMITS));
        rows.push(Row { family, jobs, tenfold: tenfold.transpose()? });
    }
    let jobs = rows.iter_mut().flat_map(|row| row.jobs.iter_mut().chain(&mut row.tenfold));
    measure(jobs.collect(), args.rounds)?;

    say(tables::times(&rows, size))?;
    if args.tenfold {
        say(format!("\n{}", tables::growth(&rows, size, large)))?;
    }
    let mut agree = true;
    for row in &rows {
        for job in row.solutions() {
            match warnings(&rules, job, row.bundle(), row.family)? {
                Some(warnings) => warnings.iter().for_each(note),
                None => agree = false,
            }
        }
        if let Some(bundle) = &row.tenfold {
            agree &= agrees_at_tenfold(&rules, bundle, programs, row.family)?;
        }
    }
    say(if agree { "All answers agree." } else { "Not all runs gave the bundle's answer." })?;
    Ok(agree)
}

fn tenfold(size: usize) -> Result<usize> {
    ensure!(size < LARGEST_SIZE, "--tenfold needs a judge's size below {LARGEST_SIZE}");
    Ok(LARGEST_SIZE.min(10 * size))
}

/// Rivals may rely on the judge's size, so only the problem's own programs are asked.
fn agrees_at_tenfold(
    rules: &Rules,
    bundle: &Job,
    programs: &Programs,
    family: &str,
) -> Result<bool> {
    let label = format!("{family} at the larger size");
    let job = |program| Job::new(program, bundle.input.clone(), LIMITS);
    let mut agree = agrees(rules, bundle, bundle, &label)?;
    agree &= agrees(rules, &job(&programs.local)?, bundle, &label)?;
    match programs.usual.as_ref().map(job).transpose()? {
        Some(usual) if !usual.first_run.verdict.is_time_limit() => {
            agree &= agrees(rules, &usual, bundle, &label)?
        }
        _ => say(format!("No usual solution answered on {label}; only the local build did."))?,
    }
    Ok(agree)
}

fn agrees(rules: &Rules, job: &Job, bundle: &Job, label: &str) -> Result<bool> {
    Ok(warnings(rules, job, bundle, label)?.is_some())
}

/// `None` if the job failed, which is then shown.
fn warnings(rules: &Rules, job: &Job, bundle: &Job, label: &str) -> Result<Option<Vec<String>>> {
    let Program { name, .. } = job.program;
    let truth = &bundle.first_run;
    let expected = truth.verdict.is_accepted().then_some(&truth.stdout[..]);
    let Judgement { verdict, details, warnings, .. } =
        rules.run_and_judge(|_| Ok(job.first_run.clone()), &job.input, expected)?;
    if !verdict.is_accepted() {
        note(format!("{name}: {verdict} on {label}\n{details}"));
        return Ok(None);
    }
    Ok(Some(warnings.iter().map(|it| format!("warning: {name} on {label}: {it}")).collect()))
}

#[test]
fn tenfold_stops_at_the_largest_size() {
    assert_eq!(
        [400, 2000, 10_000].map(|size| tenfold(size).ok()),
        [Some(4000), Some(10_000), None]
    );
}
