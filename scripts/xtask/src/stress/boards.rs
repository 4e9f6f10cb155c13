//! Which boards a search tries, and who makes them.

use super::Args;
use crate::command::CommandLine;
use crate::generator::{Generator, LARGEST_SIZE, generate_into, no_generator};
use crate::output::note;
use crate::solver::Solver;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use gridkit_runner::Scratch;
use itertools::Itertools;
use std::fmt;
use std::path::Path;

/// A generator of the user's tells neither its smallest size nor the judge's largest.
const DEFAULT_MIN_SIZE: usize = 2;
const DEFAULT_MAX_SIZE: usize = 50;
/// Up to here every size is tried, since small faults are the easiest to read.
const LAST_SMALL_SIZE: usize = 10;

pub struct Boards<'a> {
    maker: Maker<'a>,
    min_size: usize,
    max_size: usize,
}

enum Maker<'a> {
    Own(Generator),
    Command(&'a CommandLine),
}

/// All that it takes to make a board again.
pub struct Case {
    /// `None` for a board from `--generator`.
    pub family: Option<String>,
    pub size: usize,
    pub seed: u64,
}

impl<'a> Boards<'a> {
    pub fn new(
        args: &'a Args,
        workspace: &Workspace,
        problem: &Package,
        solver: &Solver,
    ) -> Result<Self> {
        let mut boards = match &args.generator {
            Some(command) => Boards {
                maker: Maker::Command(command),
                min_size: DEFAULT_MIN_SIZE,
                max_size: DEFAULT_MAX_SIZE,
            },
            None => {
                let generator = Generator::find(workspace, problem, solver)?;
                let missing = || no_generator(problem) + ", or use --generator";
                Boards::own(generator.with_context(missing)?, args)?
            }
        };
        boards.min_size = args.min_size.map_or(boards.min_size, |size| size as usize);
        boards.max_size = args.max_size.map_or(boards.max_size, |size| size as usize);
        let Boards { min_size, max_size, .. } = boards;
        ensure!(
            min_size <= max_size,
            "no size lies from {min_size} to {max_size}; set --min-size and --max-size"
        );
        Ok(boards)
    }

    fn own(mut generator: Generator, args: &Args) -> Result<Self> {
        ensure!(
            args.max_size.is_none_or(|size| size as usize <= LARGEST_SIZE),
            "--max-size is at most {LARGEST_SIZE} without --generator"
        );
        if args.min_size == Some(1) {
            try_size_1(&mut generator, args.seed)?;
        }
        let min_size = generator.families.iter().map(|family| family.min_size).min();
        let (min_size, max_size) = (min_size.unwrap_or(DEFAULT_MIN_SIZE), generator.max_size);
        Ok(Boards { maker: Maker::Own(generator), min_size, max_size })
    }

    /// Every small size, then big steps, then the last two.
    pub fn sizes(&self) -> Vec<usize> {
        let next =
            |&size: &usize| Some(if size < LAST_SMALL_SIZE { size + 1 } else { 2 * size + 1 });
        std::iter::successors(Some(self.min_size), next)
            .take_while(|&size| size < self.max_size - 1)
            .chain([self.max_size - 1, self.max_size])
            .filter(|&size| size >= self.min_size)
            .collect()
    }

    pub fn cases(&self, size: usize, seed: u64) -> Vec<Case> {
        let case = |family| Case { family, size, seed };
        match &self.maker {
            Maker::Own(generator) => {
                let able = generator.families.iter().filter(|family| family.min_size <= size);
                able.map(|family| case(Some(family.name.clone()))).collect()
            }
            Maker::Command(_) => vec![case(None)],
        }
    }

    pub fn generate(&self, case: &Case, file: &Path) -> Result<()> {
        let generated = match &self.maker {
            Maker::Own(generator) => {
                let family = case.family.as_deref().context("the board has no family")?;
                generator.generate(family, case.size, case.seed, file)
            }
            Maker::Command(line) => {
                let arguments = [case.size.to_string(), case.seed.to_string()];
                generate_into(line.command().args(arguments), file)
            }
        };
        generated.with_context(|| case.to_string())?;
        ensure!(file.metadata()?.len() > 0, "{case}: the generator printed nothing");
        Ok(())
    }

    pub fn origin(&self) -> String {
        match &self.maker {
            Maker::Own(generator) => {
                let mut names = generator.families.iter().map(|family| &family.name);
                format!("in the families {}", names.join(", "))
            }
            Maker::Command(line) => format!("from `{line}`"),
        }
    }
}

/// A family that was promised sizes from 2 takes part at size 1 only if it gives a board there.
fn try_size_1(generator: &mut Generator, seed: u64) -> Result<()> {
    let scratch = Scratch::new()?;
    for index in 0..generator.families.len() {
        let family = &generator.families[index];
        let board = scratch.path().join("board");
        if family.min_size == 1 || generator.generate(&family.name, 1, seed, &board).is_ok() {
            generator.families[index].min_size = 1;
        } else {
            note(format!("note: the family {} gives no board of size 1", family.name));
        }
    }
    let has_one = generator.families.iter().any(|family| family.min_size == 1);
    ensure!(has_one, "no family gives a board of size 1; leave out --min-size, or use --generator");
    Ok(())
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(family) = &self.family {
            write!(f, "family {family}, ")?;
        }
        write!(f, "size {}, seed {}", self.size, self.seed)
    }
}
