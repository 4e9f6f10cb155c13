//! Which boards a search tries, and who makes them.

use super::Args;
use crate::command::Words;
use crate::solver::{self, Solver, no_generator};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::fmt;
use std::path::Path;

/// A generator of the user's does not tell the judge's largest size.
const DEFAULT_MAX_SIZE: usize = 50;
/// The most that `--generate` takes.
const LARGEST_SIZE: usize = 10_000;
/// Up to here every size is tried, since small faults are the easiest to read.
const LAST_SMALL_SIZE: usize = 10;

pub struct Boards<'a> {
    generator: Generator<'a>,
    max_size: usize,
}

enum Generator<'a> {
    Own { solver: &'a Solver, families: Vec<String> },
    Command(&'a Words),
}

/// All that it takes to make a board again.
pub struct Case {
    /// `None` for a board from `--generator`.
    pub family: Option<String>,
    pub size: usize,
    pub seed: u64,
}

impl<'a> Boards<'a> {
    pub fn new(args: &'a Args, problem: &Package, solver: &'a Solver) -> Result<Self> {
        let asked = args.max_size.map(|size| size as usize);
        if let Some(words) = &args.generator {
            let max_size = asked.unwrap_or(DEFAULT_MAX_SIZE);
            return Ok(Boards { generator: Generator::Command(words), max_size });
        }
        let families = solver.families()?;
        let families = families.with_context(|| no_generator(problem) + ", or use --generator")?;
        let max_size = asked.unwrap_or(families.max_size);
        ensure!(
            asked.is_none_or(|size| size <= LARGEST_SIZE),
            "--max-size is at most {LARGEST_SIZE} without --generator"
        );
        Ok(Boards { generator: Generator::Own { solver, families: families.names }, max_size })
    }

    /// Every small size, then big steps, then the last two.
    pub fn sizes(&self) -> Vec<usize> {
        let next =
            |&size: &usize| Some(if size < LAST_SMALL_SIZE { size + 1 } else { 2 * size + 1 });
        std::iter::successors(Some(2), next)
            .take_while(|&size| size < self.max_size - 1)
            .chain([self.max_size - 1, self.max_size])
            .filter(|&size| size >= 2)
            .collect()
    }

    pub fn cases(&self, size: usize, seed: u64) -> Vec<Case> {
        let case = |family| Case { family, size, seed };
        match &self.generator {
            Generator::Own { families, .. } => {
                families.iter().cloned().map(Some).map(case).collect()
            }
            Generator::Command(_) => vec![case(None)],
        }
    }

    pub fn generate(&self, case: &Case, file: &Path) -> Result<()> {
        let generated = match &self.generator {
            Generator::Own { solver, .. } => {
                let family = case.family.as_deref().context("the board has no family")?;
                solver.generate(family, case.size, case.seed, file)
            }
            Generator::Command(words) => {
                let arguments = [case.size.to_string(), case.seed.to_string()];
                solver::generate(words.command().args(arguments), file)
            }
        };
        generated.with_context(|| case.to_string())?;
        ensure!(file.metadata()?.len() > 0, "{case}: the generator printed nothing");
        Ok(())
    }

    pub fn origin(&self) -> String {
        match &self.generator {
            Generator::Own { families, .. } => format!("in the families {}", families.join(", ")),
            Generator::Command(words) => format!("from `{words}`"),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(family) = &self.family {
            write!(f, "family {family}, ")?;
        }
        write!(f, "size {}, seed {}", self.size, self.seed)
    }
}
