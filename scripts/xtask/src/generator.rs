//! A problem's own inputs: from its binary's `--generate`, or else from `examples/generate.rs`.

use crate::case::Case;
use crate::executable::Executable;
use crate::local_build::{Profile, build};
use crate::output::shown;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use gridkit_runner::{Limits, files_in, run};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The most that `--generate` takes, unless the judge's size is larger.
pub const LARGEST_SIZE: usize = 10_000;
const EXAMPLE: &str = "examples/generate.rs";

pub struct Generator {
    program: Executable,
    /// How a user would run it.
    cargo_run: String,
    pub families: Vec<Family>,
    /// The names of gridkit's worst cases.
    extremes: Vec<String>,
    /// The judge's.
    pub max_size: usize,
    source: PathBuf,
}

pub enum Made {
    Input(Vec<u8>),
    /// The generator crashed or printed nothing, as this says.
    Failed(String),
}

pub struct Family {
    pub name: String,
    pub min_size: usize,
}

impl Generator {
    /// `None` if the crate has no families. Most such crates are told without a build.
    pub fn find(
        workspace: &Workspace,
        problem: &Package,
        build_binary: impl FnOnce() -> Result<Executable>,
    ) -> Result<Option<Generator>> {
        let source = source(problem);
        let cargo_run = format!("cargo run -q -p {}", problem.name);
        if has_command_line(problem)
            && let Some(own) = Generator::of(build_binary()?, cargo_run.clone(), &source)?
        {
            return Ok(Some(own));
        }
        let example = problem.targets.iter().find(|it| it.src_path.ends_with(EXAMPLE));
        let Some(example) = example.filter(|_| !lists_no_family(&source)) else { return Ok(None) };
        let features = example.required_features.iter().map(|it| format!(" --features {it}"));
        let cargo_run =
            format!("{cargo_run}{} --example {}", String::from_iter(features), example.name);
        Generator::of(build(workspace, problem, example, Profile::Dev)?, cargo_run, &source)
    }

    fn of(program: Executable, cargo_run: String, source: &Path) -> Result<Option<Generator>> {
        let description = program.description()?.unwrap_or_default();
        let mut lines = description.lines();
        let max_size = lines.next().and_then(|line| line.parse().ok());
        let extremes = lines.next().unwrap_or_default().split(' ').map(String::from).collect();
        let family = |line: &str| {
            let (min_size, name) = line.split_once(' ')?;
            Some(Family { name: name.into(), min_size: min_size.parse().ok()? })
        };
        let families = Vec::from_iter(lines.filter_map(family));
        let Some(max_size) = max_size.filter(|_| !families.is_empty()) else { return Ok(None) };
        let source = source.into();
        Ok(Some(Generator { program, cargo_run, families, extremes, max_size, source }))
    }

    /// An input of each family that has this size.
    pub fn cases(&self, size: usize, seed: u64) -> Vec<Case> {
        let able = self.families.iter().filter(|family| family.min_size <= size);
        let size = Some(size);
        able.map(|it| Case { family: Some(it.name.clone()), extreme: None, size, seed }).collect()
    }

    /// Each has a seed of its own, since a family may draw nothing that an extreme holds.
    pub fn extremes(&self, size: usize) -> Vec<Case> {
        let mut all = Vec::new();
        for (seed, name) in (0..).zip(&self.extremes) {
            let cases = self.cases(size, seed).into_iter();
            all.extend(cases.map(|case| Case { extreme: Some(name.clone()), ..case }));
        }
        all
    }

    pub fn generate(&self, case: &Case) -> Result<Made> {
        generate_with(&mut self.command(case), case)
    }

    fn command(&self, case: &Case) -> Command {
        let mut command = Command::new(&self.program.path);
        // A panic only skips an input, and a backtrace would take as long as a hundred of them.
        command.args(case.arguments()).env("RUST_BACKTRACE", "0");
        command
    }

    /// One process makes the inputs of so many seeds in a row. There are none if it fails on any.
    pub fn generate_many(&self, first: &Case, count: u64) -> Result<Vec<Vec<u8>>> {
        let mut command = self.command(first);
        command.args(["--count", &count.to_string()]);
        let run = run(&mut command, None, Some(Limits::GENEROUS))?;
        let texts = run.stdout.split(|&byte| byte == 0).filter(|text| !text.is_empty());
        let texts = Vec::from_iter(texts.map(Vec::from));
        let is_whole = run.verdict.is_accepted() && texts.len() as u64 == count;
        Ok(if is_whole { texts } else { Vec::new() })
    }

    /// For a user's shell.
    pub fn command_for(&self, case: &Case) -> String {
        let arguments = case.arguments();
        let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
        format!("{} -- {arguments}", self.cargo_run)
    }

    /// For an input that the task does not allow.
    pub fn remedy(&self) -> String {
        format!("edit {}, which made it", shown(&self.source))
    }
}

/// It is an error if the generator breaks a limit, since another try would take as long.
pub fn generate_with(generator: &mut Command, case: &Case) -> Result<Made> {
    let run = run(generator, None, Some(Limits::GENEROUS))?;
    if !run.verdict.is_accepted() {
        let cause = format!("the generator failed on {case}: {}", run.verdict_and_last_words());
        ensure!(!run.verdict.is_limit(), cause);
        return Ok(Made::Failed(cause));
    }
    if run.stdout.is_empty() {
        return Ok(Made::Failed(format!("the generator printed nothing on {case}")));
    }
    Ok(Made::Input(run.stdout))
}

pub fn no_generator(problem: &Package) -> String {
    let source = source(problem);
    if lists_no_family(&source) {
        return format!(
            "{} has no generator yet; write a family in {}",
            problem.name,
            shown(&source)
        );
    }
    format!("{} has no generator; scripts/template shows one", problem.name)
}

/// A problem with explanations keeps its families among them.
fn source(problem: &Package) -> PathBuf {
    let local = problem.manifest_path.with_file_name("src/local/generate.rs");
    let plain = problem.manifest_path.with_file_name("src/generate.rs");
    if local.exists() { local.into() } else { plain.into() }
}

/// Whether its binary may have gridkit's `--generate`.
fn has_command_line(problem: &Package) -> bool {
    let files = files_in(problem.manifest_path.with_file_name("").as_ref());
    let sources = files.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let of_binary = sources.filter(|path| !path.ends_with(EXAMPLE));
    let mut texts = of_binary.flat_map(fs::read_to_string);
    texts.any(|text| text.contains("cli!") || text.contains("Cli::new"))
}

/// Whether the file says `FAMILIES = &[]`, as a new crate's does.
fn lists_no_family(source: &Path) -> bool {
    let is_empty_list = |item: &syn::Item| {
        let syn::Item::Const(constant) = item else { return false };
        let syn::Expr::Reference(list) = &*constant.expr else { return false };
        constant.ident == "FAMILIES"
            && matches!(&*list.expr, syn::Expr::Array(it) if it.elems.is_empty())
    };
    let text = fs::read_to_string(source).unwrap_or_default();
    syn::parse_file(&text).is_ok_and(|file| file.items.iter().any(is_empty_list))
}
