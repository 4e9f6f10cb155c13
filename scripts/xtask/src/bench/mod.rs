//! `bench.sh`.

mod measure;

use crate::bundle::assemble::assemble;
use crate::bundle::check::Compiler;
use crate::output::{note, say, table};
use crate::solver::{NoGenerator, Solver};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::{Itertools, iproduct, izip};
use measure::{Measurement, Program, measure};
use std::fs;
use std::path::{Path, PathBuf};

/// Times each bundle as a whole process, beside a program that only reads the input.
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if all answers agree, 1 if not, and 2 if it cannot measure.")]
pub struct Args {
    /// [default: every problem that has a generator]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Time this command too. It is split into words as a shell would, but no shell runs it
    #[arg(long, value_name = "COMMAND", value_parser = Program::parse)]
    vs: Vec<Program>,
    /// The boards' seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Rounds on each board. A slow program sits most of them out
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// Also time the bundle at ten times the judge's size
    #[arg(long)]
    tenfold: bool,
}

const READ_ONLY: &str = "fn main() {
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut Vec::new()).unwrap();
}";

// Places in the list of programs.
const BASELINE: usize = 0;
const BUNDLE: usize = 1;

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let compiler = Compiler::find()?;
    let mut agree = true;
    for problem in workspace.problems(&args.problems)? {
        let solver = match Solver::build(&workspace, problem) {
            Err(error) if args.problems.is_empty() && error.is::<NoGenerator>() => {
                note(format!("\nSkipped: {error}"));
                continue;
            }
            solver => solver?,
        };
        say(format!("\n{}, seed {}, {}", problem.name, args.seed, compiler.version))?;
        let scratch = tempfile::tempdir()?;
        let mut programs = programs(&workspace, &compiler, problem, &solver, scratch.path())?;
        programs.extend(args.vs.iter().cloned());
        agree &= bench(&programs, &solver, args, scratch.path())?;
    }
    Ok(agree)
}

fn programs(
    workspace: &Workspace,
    compiler: &Compiler,
    problem: &Package,
    solver: &Solver,
    scratch: &Path,
) -> Result<Vec<Program>> {
    let build = |name: &str, text: &str| {
        let path = compiler.build(text, &["-O"], problem.edition.as_str(), &scratch.join(name))?;
        anyhow::Ok(Program { name: name.into(), words: vec![path.into()] })
    };
    let bundle = assemble(&workspace.metadata, problem, false)?;
    ensure!(
        bundle.imports.is_empty(),
        "{} imports a crate, so plain rustc cannot build it",
        problem.name
    );
    let local = Program { name: "local".into(), words: vec![solver.program.clone().into()] };
    let mut programs = vec![build("read-only", READ_ONLY)?, build("bundle", &bundle.text)?, local];
    if let Ok(usual) =
        fs::read_to_string(problem.manifest_path.with_file_name("src/tests/usual.rs"))
    {
        programs.push(build("usual", &usual)?);
    }
    Ok(programs)
}

/// Prints the tables, and tells whether all answers agree.
fn bench(programs: &[Program], solver: &Solver, args: &Args, scratch: &Path) -> Result<bool> {
    let (families, size) = (&solver.families, solver.max_size);
    let boards = |size: usize| -> Result<Vec<PathBuf>> {
        let board = |(index, family): (usize, &String)| {
            let path = scratch.join(format!("board-{index}-{size}"));
            solver.generate(family, size, args.seed, &path).map(|()| path)
        };
        families.iter().enumerate().map(board).collect()
    };
    let (usual, tenfold) =
        (boards(size)?, if args.tenfold { boards(10 * size)? } else { Vec::new() });
    let jobs = iproduct!(&usual, programs).chain(iproduct!(&tenfold, [&programs[BUNDLE]]));
    let measured =
        measure(&jobs.map(|(board, program)| (program, &**board)).collect_vec(), args.rounds)?;
    let (results, large) = measured.split_at(families.len() * programs.len());
    let results = results.chunks(programs.len()).collect_vec();

    let title = format!("ms at size {size}");
    let header = [title.as_str()].into_iter().chain(programs.iter().map(|it| it.name.as_str()));
    say(table(&header.collect_vec(), &rows(families, &results)))?;
    if args.tenfold {
        let rows = izip!(families, &results, large).map(|(family, small, large)| {
            growth_row(family, &small[BUNDLE], large, 99 * size * size)
        });
        let title = format!("bundle at size {}", 10 * size);
        let header = [&title, "ms", "growth", "MiB", "growth", "bytes an added cell"];
        say(format!("\n{}", table(&header, &rows.collect_vec())))?;
    }

    let mut agree = large.iter().all(|result| result.run.fault.is_none());
    for (family, results) in families.iter().zip(results) {
        let expected = &results[BUNDLE].run.stdout;
        for (program, result) in programs.iter().zip(results).skip(BUNDLE) {
            if let Some(verdict) = result.run.verdict(expected) {
                note(format!(
                    "{}: {verdict} on {family}\n{}",
                    program.name,
                    result.run.comparison(expected)
                ));
                agree = false;
            }
        }
    }
    say(if agree { "All answers agree." } else { "Not all runs gave the bundle's answer." })?;
    Ok(agree)
}

/// `results` holds a measurement for each family and program.
fn rows(families: &[String], results: &[&[Measurement]]) -> Vec<Vec<String>> {
    let row = |title: &str, cell: &dyn Fn(usize) -> String| {
        [title.to_owned()].into_iter().chain((0..results[0].len()).map(cell)).collect_vec()
    };
    let worst = |value: &dyn Fn(&[Measurement]) -> Option<f64>| {
        results.iter().map(|family| value(family)).fold_options(0.0, f64::max)
    };
    let ratio =
        |program: usize, base: usize| worst(&|family| Some(family[program].ms? / family[base].ms?));
    let slowest = |program: usize| worst(&|family| family[program].ms);
    let times = families
        .iter()
        .zip(results)
        .map(|(name, family)| row(name, &|program| figure(family[program].ms, "")));
    let summary = [
        row("worst ratio to read-only", &|program| figure(ratio(program, BASELINE), "x")),
        row("slowest over bundle's slowest", &|program| {
            figure(slowest(program).zip(slowest(BUNDLE)).map(|(a, b)| a / b), "x")
        }),
        row("peak MiB", &|program| figure(worst(&|family| family[program].mib), "")),
    ];
    times.chain(summary).collect()
}

fn growth_row(
    family: &str,
    small: &Measurement,
    large: &Measurement,
    added_cells: usize,
) -> Vec<String> {
    let ratio = |a: Option<f64>, b: Option<f64>| figure(a.zip(b).map(|(a, b)| a / b), "x");
    let per_cell =
        large.mib.zip(small.mib).map(|(a, b)| (a - b) * f64::from(1 << 20) / added_cells as f64);
    let (ms, mib) = (figure(large.ms, ""), figure(large.mib, ""));
    vec![
        family.into(),
        ms,
        ratio(large.ms, small.ms),
        mib,
        ratio(large.mib, small.mib),
        figure(per_cell, ""),
    ]
}

fn figure(value: Option<f64>, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}{unit}"))
}
