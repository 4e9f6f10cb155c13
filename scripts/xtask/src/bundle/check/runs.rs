//! A built file on the samples, the saved failures, and the extremes of the judge's size.

use crate::defect::Defect;
use crate::generator::{Generator, Made};
use crate::local_build::{Profile, build};
use crate::output::shown;
use crate::solution::Solution;
use crate::workspace::{Workspace, binary, rules};
use anyhow::{Result, bail};
use cargo_metadata::Package;
use gridkit_runner::{Judgement, Scratch, Solve, Summary, samples_folder, saved};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[derive(Clone)]
pub struct Runs {
    /// Its worst run and its warnings cover the extremes too.
    pub summary: Summary,
    pub reach: Reach,
}

#[derive(Clone, Copy)]
pub enum Reach {
    /// `skipped` counts the extremes that the generator could not make.
    FullSize { size: usize, skipped: usize },
    /// With the reason.
    SamplesOnly(&'static str),
}

pub fn run_all(workspace: &Workspace, problem: &Package, solution: &Solution) -> Result<Runs> {
    let rules = rules(problem)?;
    let solve = |input: &Path| solution.run(input, rules.limits);
    let mut summary = Summary::of_problem(&workspace.root, &problem.name, &rules, &solve)?;
    if let Some(failure) = summary.failure() {
        bail!(Defect::FailsRun(failure));
    }
    if summary.samples_passed == 0 {
        let folder = shown(&samples_folder(&workspace.root, &problem.name));
        let warning = format!("no sample was run; put NAME.in and NAME.out pairs in {folder}");
        summary.warnings.push(warning);
    }
    let build_binary = || build(workspace, problem, binary(problem)?, Profile::Dev);
    let reach = match Generator::find(workspace, problem, build_binary) {
        Ok(Some(generator)) => run_extremes(workspace, problem, &solve, &generator, &mut summary)?,
        Ok(None) => Reach::SamplesOnly("no generator"),
        Err(error) => {
            summary.warnings.push(format!("the generator does not build: {error:#}"));
            Reach::SamplesOnly("the generator does not build")
        }
    };
    Ok(Runs { summary, reach })
}

/// No answer is known here, so only a crash or a broken limit fails.
fn run_extremes(
    workspace: &Workspace,
    problem: &Package,
    solve: Solve,
    generator: &Generator,
    summary: &mut Summary,
) -> Result<Reach> {
    let scratch = Scratch::new()?;
    let file = scratch.path().join("input");
    let cases = generator.extremes(generator.max_size);
    let mut skipped = 0;
    let mut warned_of = BTreeSet::new();
    for case in &cases {
        let text = match generator.generate(case) {
            Ok(Made::Input(text)) => text,
            Ok(Made::Failed(cause)) => {
                skipped += 1;
                if warned_of.insert(&case.family) {
                    summary.warnings.push(format!("extremes were skipped, since {cause}"));
                }
                continue;
            }
            Err(error) => {
                summary.warnings.push(format!("{error:#}"));
                return Ok(Reach::SamplesOnly("the generator failed"));
            }
        };
        fs::write(&file, &text)?;
        let run = solve(&file)?;
        if !run.verdict.is_accepted() {
            let Judgement { verdict, details, .. } = Judgement::of_ending(&run, None);
            let saved = case.save(&saved::folder(&workspace.root, &problem.name), &text, None)?;
            bail!(Defect::FailsRun(format!(
                "{verdict} on {case}\n{details}\nTo make it again: {}\nSaved as {}. If that is no \
                 valid input, delete it and {}.",
                generator.command_for(case),
                saved.display(),
                generator.remedy()
            )));
        }
        summary.worst = summary.worst.max(run.usage);
    }
    if skipped == cases.len() {
        return Ok(Reach::SamplesOnly("the generator failed"));
    }
    Ok(Reach::FullSize { size: generator.max_size, skipped })
}
