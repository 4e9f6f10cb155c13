//! Which inputs a stress test tries, and who makes them.

use super::Args;
use crate::command::CommandLine;
use crate::inputs::find::{find_generator, no_generator};
use crate::inputs::generator::{Generator, LARGEST_SIZE, TextOrCause, generate_with};
use crate::inputs::recipe::Recipe;
use crate::judging::tally::LAST_SMALL_SIZE;
use crate::programs::executable::Executable;
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";
/// A generator of the user's does not tell the judge's largest size.
const DEFAULT_MAX_SIZE: usize = 50;

pub struct InputSource<'a> {
    maker: Maker<'a>,
    min_size: usize,
    /// `None` if the generator takes no size.
    pub max_size: Option<usize>,
}

enum Maker<'a> {
    Own(Generator),
    Command(&'a CommandLine),
}

impl<'a> InputSource<'a> {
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
                return Ok(InputSource { maker: Maker::Command(line), min_size, max_size: None });
            }
            None => {
                let generator = find_generator(workspace, problem, || Ok(own.clone()))?;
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
        Ok(InputSource { maker, min_size, max_size: Some(max_size) })
    }

    /// `None` with `--generator`.
    pub fn generator(&self) -> Option<&Generator> {
        if let Maker::Own(generator) = &self.maker { Some(generator) } else { None }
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

    /// The inputs of this many seeds in a row. For each seed there is one of every family, and the
    /// shortest comes first.
    pub fn generate(
        &self,
        size: Option<usize>,
        first: u64,
        count: u64,
    ) -> Result<Vec<(Recipe, TextOrCause)>> {
        let seeds = (0..count).map(|step| first.wrapping_add(step));
        let mut all = Vec::new();
        match &self.maker {
            Maker::Own(generator) => {
                for family in generator.recipes(size.unwrap_or(0), first) {
                    let recipes = seeds.clone().map(|seed| Recipe { seed, ..family.clone() });
                    let made = generator.generate_many(&family, count, None)?;
                    all.extend(recipes.zip(made.into_iter().map(|made| made.text)));
                }
            }
            Maker::Command(line) => {
                for seed in seeds {
                    // Many tasks have no input of size 1, and only a family can say that its task has.
                    let may_be_too_small = size == Some(1) && self.max_size != size;
                    let recipe = Recipe { size, seed, may_be_too_small, ..Recipe::default() };
                    let line = line.replace(SEED, seed).replace(SIZE, size.unwrap_or(0));
                    all.push((recipe.clone(), generate_with(&mut line.command(), &recipe)?));
                }
            }
        }
        let length = |text: &TextOrCause| text.as_ref().map_or(0, Vec::len);
        all.sort_by_key(|(recipe, text)| (recipe.seed.wrapping_sub(first), length(text)));
        Ok(all)
    }

    /// Says how a command gets a seed and a size, unless it takes both.
    pub fn missing_placeholders(&self) -> Option<String> {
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
        anyhow!([cause.to_owned()].into_iter().chain(self.missing_placeholders()).join("\n"))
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

    /// For an input that the task does not allow.
    pub fn remedy(&self) -> String {
        match &self.maker {
            Maker::Own(generator) => generator.remedy(),
            Maker::Command(line) => format!("mend the --generator `{line}`, which made it"),
        }
    }
}
