//! `bench.sh`.

mod measure;

use crate::bundle::assemble::assemble;
use crate::bundle::check::Compiler;
use crate::output::{note, say, table};
use crate::solver::Solver;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use itertools::Itertools;
use measure::{Measurement, Program, measure};
use std::fs;
use std::path::Path;

/// Times each bundle as a whole process, beside a program that only reads the input.
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if all answers agree, 1 if not, and 2 if it cannot measure.")]
pub struct Args {
    /// [default: every problem that has a generator]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Time this command too. It is split into words as a shell would, but no shell runs it
    #[arg(long, value_name = "COMMAND")]
    vs: Vec<String>,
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
        note(format!("Building and timing {}.", problem.name));
        match Solver::build(&workspace, problem) {
            Err(error) if args.problems.is_empty() && error.is::<crate::solver::NoGenerator>() => {
                note(format!("Skipped: {error}"));
            }
            solver => agree &= bench(&workspace, &compiler, problem, &solver?, args)?,
        }
    }
    Ok(agree)
}

fn bench(
    workspace: &Workspace,
    compiler: &Compiler,
    problem: &Package,
    solver: &Solver,
    args: &Args,
) -> Result<bool> {
    let scratch = tempfile::tempdir()?;
    let build = |name: &str, text: &str, edition| {
        let path = compiler.build(text, "-O", edition, &scratch.path().join(name))?;
        anyhow::Ok(Program { name: name.into(), words: vec![path.into()] })
    };
    let bundle = assemble(&workspace.metadata, problem, false)?;
    anyhow::ensure!(
        bundle.imports.is_empty(),
        "{} imports a crate, so plain rustc cannot build it",
        problem.name
    );
    let mut programs = vec![
        build("read-only", READ_ONLY, "2021")?,
        build("bundle", &bundle.text, problem.edition.as_str())?,
        Program { name: "local".into(), words: vec![solver.program.clone().into()] },
    ];
    if let Ok(usual) =
        fs::read_to_string(problem.manifest_path.with_file_name("src/tests/usual.rs"))
    {
        programs.push(build("usual", &usual, problem.edition.as_str())?);
    }
    for command in &args.vs {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.with_context(|| format!("--vs {command:?} is no command"))?;
        programs.push(Program {
            name: command.clone(),
            words: words.into_iter().map(Into::into).collect(),
        });
    }

    let (board, size) = (scratch.path().join("board"), solver.max_size);
    let (mut results, mut growth, mut agree) = (Vec::new(), Vec::new(), true);
    for family in &solver.families {
        solver.generate(family, size, 1, &board)?;
        let measured = measure(&programs, &board, args.rounds)?;
        for (program, result) in programs.iter().zip(&measured).skip(BUNDLE) {
            let expected = &measured[BUNDLE].run.stdout;
            if let Some(verdict) = result.run.verdict(expected) {
                note(format!(
                    "{}: {verdict} on {family}\n{}",
                    program.name,
                    result.run.comparison(expected)
                ));
                agree = false;
            }
        }
        if args.tenfold {
            solver.generate(family, 10 * size, 1, &board)?;
            let large = measure(&programs[BUNDLE..=BUNDLE], &board, args.rounds)?.remove(0);
            anyhow::ensure!(
                large.run.fault.is_none(),
                "the bundle fails on {family} at size {}",
                10 * size
            );
            growth.push(growth_row(family, &measured[BUNDLE], &large, 100 * size * size));
        }
        results.push(measured);
    }

    say(format!("\n{}, size {size}, seed 1, {}: median ms", problem.name, compiler.version))?;
    let header = [""].into_iter().chain(programs.iter().map(|it| it.name.as_str())).collect_vec();
    say(table(&header, &rows(&solver.families, &results)))?;
    if args.tenfold {
        say(format!("\n{} bundle, size {} against {size}", problem.name, 10 * size))?;
        say(table(&["", "ms", "time", "MiB", "memory", "bytes a cell"], &growth))?;
    }
    Ok(agree)
}

/// `results` holds a measurement for each family and program.
fn rows(families: &[String], results: &[Vec<Measurement>]) -> Vec<Vec<String>> {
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

fn growth_row(family: &str, small: &Measurement, large: &Measurement, cells: usize) -> Vec<String> {
    let ratio = |a: Option<f64>, b: Option<f64>| figure(a.zip(b).map(|(a, b)| a / b), "x");
    let per_cell = large.mib.map(|mib| mib * f64::from(1 << 20) / cells as f64);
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
