//! Which inputs a search tries, and who makes them.

use super::Args;
use crate::case::Case;
use crate::command::CommandLine;
use crate::executable::Executable;
use crate::generator::{Generator, LARGEST_SIZE, Made, generate_with, no_generator};
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";
/// A generator of the user's does not tell the judge's largest size.
const DEFAULT_MAX_SIZE: usize = 50;
/// Up to here every size is tried, since small failures are the easiest to read.
const LAST_SMALL_SIZE: usize = 10;
/// A command cannot be asked for its extremes, so it gets so many seeds at the largest size.
const SEEDS_FOR_EXTREMES: u64 = 8;

pub struct Input {
    pub case: Case,
    pub text: Vec<u8>,
}

pub struct Inputs<'a> {
    maker: Maker<'a>,
    min_size: usize,
    /// `None` if the generator takes no size.
    pub max_size: Option<usize>,
}

enum Maker<'a> {
    Own(Generator),
    Command(&'a CommandLine),
}

impl<'a> Inputs<'a> {
    pub fn new(
        args: &'a Args,
        workspace: &Workspace,
        problem: &Package,
        own: &Executable,
    ) -> Result<Self> {
        let mut min_size = args.min_size.unwrap_or(1) as usize;
        let given_max = args.max_size.map(|size| size as usize);
        let (maker, max_size) = match &args.generator {
            Some(line) if line.has(SIZE) => {
                (Maker::Command(line), given_max.unwrap_or(DEFAULT_MAX_SIZE))
            }
            Some(line) => {
                let has_sizes = args.min_size.or(args.max_size).is_some();
                ensure!(!has_sizes, "--min-size and --max-size need {SIZE} in the --generator");
                return Ok(Inputs { maker: Maker::Command(line), min_size, max_size: None });
            }
            None => {
                let generator = Generator::find(workspace, problem, || Ok(own.clone()))?;
                let missing = || no_generator(problem) + ", or use --generator";
                let generator = generator.with_context(missing)?;
                let max_size = given_max.unwrap_or(generator.max_size);
                let largest = LARGEST_SIZE.max(generator.max_size);
                ensure!(max_size <= largest, "--max-size is at most {largest} without --generator");
                let smallest = generator.families.iter().map(|family| family.min_size).min();
                min_size = min_size.max(smallest.unwrap_or(1));
                (Maker::Own(generator), max_size)
            }
        };
        ensure!(
            min_size <= max_size,
            "no size lies from {min_size} to {max_size}; set --min-size and --max-size"
        );
        Ok(Inputs { maker, min_size, max_size: Some(max_size) })
    }

    pub fn is_small(size: Option<usize>) -> bool {
        size.is_none_or(|size| size <= LAST_SMALL_SIZE)
    }

    /// Many tasks have no input of size 1, so whatever cannot do one is not worth a word.
    pub fn is_optional(&self, case: &Case) -> bool {
        case.size == Some(1) && self.max_size != case.size
    }

    /// Every small size, then big steps, then the last two.
    pub fn sizes_up_to(&self, largest: Option<usize>) -> Vec<Option<usize>> {
        let Some(largest) = largest else { return vec![None] };
        let next =
            |&size: &usize| Some(if size < LAST_SMALL_SIZE { size + 1 } else { 2 * size + 1 });
        std::iter::successors(Some(self.min_size), next)
            .take_while(|&size| size + 1 < largest)
            .chain([largest.saturating_sub(1), largest])
            .filter(|&size| size >= self.min_size)
            .map(Some)
            .collect()
    }

    /// An input of each family.
    pub fn cases(&self, size: Option<usize>, seed: u64) -> Vec<Case> {
        match (&self.maker, size) {
            (Maker::Own(generator), Some(size)) => generator.cases(size, seed),
            _ => vec![Case { size, seed, ..Case::default() }],
        }
    }

    /// The inputs of the largest size that every run tries.
    pub fn extremes(&self) -> Vec<Case> {
        match (&self.maker, self.max_size) {
            (_, None) => Vec::new(),
            (Maker::Own(generator), Some(size)) => generator.extremes(size),
            (_, size) => (0..SEEDS_FOR_EXTREMES).flat_map(|seed| self.cases(size, seed)).collect(),
        }
    }

    /// So many inputs, with seeds in a row from the first one's.
    pub fn generate(&self, first: &Case, count: u64) -> Result<Vec<(Case, Made)>> {
        let mut batch = Vec::new().into_iter();
        if let (Maker::Own(generator), 2..) = (&self.maker, count) {
            batch = generator.generate_many(first, count)?.into_iter();
        }
        let mut all = Vec::new();
        for step in 0..count {
            let case = Case { seed: first.seed.wrapping_add(step), ..first.clone() };
            let made = match (batch.next(), &self.maker) {
                (Some(text), _) => Made::Input(text),
                (None, Maker::Own(generator)) => generator.generate(&case)?,
                (None, Maker::Command(line)) => {
                    let line = line.replace(SEED, case.seed).replace(SIZE, case.size.unwrap_or(0));
                    generate_with(&mut line.command(), &case)?
                }
            };
            all.push((case, made));
        }
        Ok(all)
    }

    pub fn command_for_extreme(&self, case: &Case) -> Option<String> {
        let Maker::Own(generator) = &self.maker else { return None };
        case.extreme.is_some().then(|| generator.command_for(case))
    }

    /// Says how a command gets a seed and a size, unless it takes both.
    pub fn lacking(&self) -> Option<String> {
        let Maker::Command(line) = &self.maker else { return None };
        let lacking = [SEED, SIZE].into_iter().filter(|word| !line.has(word)).join(" or ");
        (!lacking.is_empty()).then(|| {
            format!(
                "`{line}` has no {lacking}, and nothing is appended to it. Write them where it \
                 takes them, as in 'python3 gen.py {SEED} {SIZE}'."
            )
        })
    }

    /// The cause comes first, and then what the command may lack.
    pub fn error(&self, cause: &str) -> anyhow::Error {
        anyhow!([cause.to_owned()].into_iter().chain(self.lacking()).join("\n"))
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

    /// For a failure that may be the input's fault.
    pub fn advice(&self) -> String {
        let remedy = match &self.maker {
            Maker::Own(generator) => generator.remedy(),
            Maker::Command(line) => format!("mend the --generator `{line}`, which made it"),
        };
        format!("If that is no valid input, {remedy}.")
    }
}
