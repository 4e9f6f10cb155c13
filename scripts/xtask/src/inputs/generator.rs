//! A program with gridkit's `--generate`, and what it says to the scripts.

use super::recipe::{CallSite, Recipe};
use crate::output::shown;
use crate::programs::executable::Executable;
use anyhow::{Context, Result, bail, ensure};
use gridkit_runner::{Limits, Run, run};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The most that `--generate` takes, unless the judge's size is larger.
pub const LARGEST_SIZE: usize = 10_000;

pub struct Generator {
    program: Executable,
    /// How a user would run it.
    cargo_run: String,
    pub families: Vec<Family>,
    /// The task's largest size.
    pub max_size: usize,
    source: PathBuf,
    /// The workspace's, from which the program counts the paths of its sources.
    root: PathBuf,
}

pub struct Family {
    pub name: String,
    pub min_size: usize,
}

/// An input, or why there is none.
pub type TextOrCause = Result<Vec<u8>, String>;

/// What came of asking for one input.
#[derive(Clone)]
pub struct Generated {
    pub text: TextOrCause,
    /// Under settings, the calls that were reached, in the order of their first draws.
    pub calls: Vec<Call>,
    pub effort: Effort,
}

/// A call of `rng` in the generator's source.
#[derive(Clone)]
pub struct Call {
    pub site: CallSite,
    pub is_repeated: bool,
    /// What it can be set to. The first holds where nothing else is set.
    pub settings: Vec<String>,
}

/// What it takes to make an input.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub draws: u64,
    pub time: Duration,
}

impl Generator {
    /// `None` if the program has no families.
    pub fn of(
        program: Executable,
        cargo_run: String,
        source: &Path,
        root: &Path,
    ) -> Result<Option<Generator>> {
        let description = program.description()?.unwrap_or_default();
        let mut lines = description.lines();
        let max_size = lines.next().and_then(|line| line.parse().ok());
        let family = |line: &str| {
            let (min_size, name) = line.split_once(' ')?;
            Some(Family { name: name.into(), min_size: min_size.parse().ok()? })
        };
        let families = Vec::from_iter(lines.filter_map(family));
        let Some(max_size) = max_size.filter(|_| !families.is_empty()) else { return Ok(None) };
        if let Some(name) = families.iter().map(|family| &family.name).duplicates().next() {
            bail!("two families are named {name:?}; rename one in {}", shown(source));
        }
        let (source, root) = (source.into(), root.into());
        Ok(Some(Generator { program, cargo_run, families, max_size, source, root }))
    }

    /// A random input of each family that has this size.
    pub fn recipes(&self, size: usize, seed: u64) -> Vec<Recipe> {
        let able = self.families.iter().filter(|family| family.min_size <= size);
        let size = Some(size);
        able.map(|it| Recipe { family: Some(it.name.clone()), size, seed, ..Recipe::default() })
            .collect()
    }

    /// A family that needs more than the `most` effort is stopped, and makes no input.
    pub fn generate(&self, recipe: &Recipe, most: Option<Effort>) -> Result<Generated> {
        Ok(self.generate_many(recipe, 1, most)?.remove(0))
    }

    /// One process makes the inputs of this many seeds in a row.
    pub fn generate_many(
        &self,
        first: &Recipe,
        count: u64,
        most: Option<Effort>,
    ) -> Result<Vec<Generated>> {
        let mut command = Command::new(self.program.path());
        command.args(first.arguments()).arg(format!("--count={count}"));
        command.args(most.map(|most| format!("--most-draws={}", most.draws)));
        match run_generator(&mut command, first, most)? {
            Ok(run) => read_records(&run, first, count, &self.root),
            Err(cause) => {
                let nothing =
                    Generated { text: Err(cause), calls: Vec::new(), effort: Effort::default() };
                Ok(vec![nothing; count as usize])
            }
        }
    }

    /// For a user's shell.
    pub fn command_for(&self, recipe: &Recipe) -> String {
        let arguments = recipe.arguments();
        let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
        format!("{} -- {arguments}", self.cargo_run)
    }

    /// For an input that the task does not allow.
    pub fn remedy(&self) -> String {
        format!("edit {}, which made it", shown(&self.source))
    }
}

/// gridkit prints four fields for each input, each after a NUL.
fn read_records(run: &Run, first: &Recipe, count: u64, root: &Path) -> Result<Vec<Generated>> {
    let printed = str::from_utf8(&run.stdout).context("reading the generator's output")?;
    let mut fields = printed.split('\0');
    ensure!(
        fields.next() == Some(""),
        "the family {} prints to standard output. It has to return the whole input as its `String`; \
         to debug, use `eprintln!`",
        first.family.as_deref().unwrap_or_default()
    );
    let mut all = Vec::new();
    for (step, (draws, calls, panic, text)) in (0..).zip(fields.tuples()) {
        let recipe = Recipe { seed: first.seed.wrapping_add(step), ..first.clone() };
        let text = match panic {
            "" => not_empty(text.into(), &recipe),
            panic => Err(failed(&recipe, panic)),
        };
        let calls = calls.lines().map(|line| read_call(line, root)).collect::<Option<_>>();
        let effort = Effort { draws: draws.parse()?, time: run.usage.time };
        all.push(Generated {
            text,
            calls: calls.context("the generator's calls are garbled")?,
            effort,
        });
    }
    ensure!(all.len() as u64 == count, failed(first, "it ended early"));
    Ok(all)
}

/// From a line such as `7 13 1 high low`, which a tab and the file follow.
fn read_call(line: &str, root: &Path) -> Option<Call> {
    let (words, file) = line.split_once('\t')?;
    let mut words = words.split(' ');
    let (line, column, draws) = words.next_tuple()?;
    let (line, column) = (line.parse().ok()?, column.parse().ok()?);
    let site = CallSite { file: root.join(file), line, column };
    Some(Call { site, is_repeated: draws != "1", settings: words.map(String::from).collect() })
}

/// Runs a user's `--generator`.
pub fn generate_with(generator: &mut Command, recipe: &Recipe) -> Result<TextOrCause> {
    Ok(run_generator(generator, recipe, None)?.and_then(|run| not_empty(run.stdout, recipe)))
}

/// Returns the run, or why it failed. Without a `most` effort a broken limit is an error, since
/// another try would take as long.
fn run_generator(
    command: &mut Command,
    recipe: &Recipe,
    most: Option<Effort>,
) -> Result<Result<Run, String>> {
    let time = most.map_or(Limits::GENEROUS.time, |most| most.time);
    let run = run(command, None, Some(Limits { time, ..Limits::GENEROUS }))?;
    if run.verdict.is_accepted() {
        return Ok(Ok(run));
    }
    let cause = failed(recipe, &run.verdict_and_last_words());
    ensure!(most.is_some() || !run.verdict.is_limit(), cause);
    Ok(Err(cause))
}

fn not_empty(text: Vec<u8>, recipe: &Recipe) -> TextOrCause {
    if text.is_empty() {
        Err(format!("the generator printed nothing on {recipe}"))
    } else {
        Ok(text)
    }
}

fn failed(recipe: &Recipe, cause: &str) -> String {
    format!("the generator failed on {recipe}: {cause}")
}
