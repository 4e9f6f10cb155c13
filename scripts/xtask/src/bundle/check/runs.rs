//! A built file on the samples and the saved failures, and in the search for its worst case.

use crate::defect::{Defect, Fault};
use crate::inputs::case::Input;
use crate::inputs::failure::Failure;
use crate::inputs::find::find_generator;
use crate::inputs::generator::Generator;
use crate::inputs::worst_case::{Searched, Tried, WorstCaseSearch};
use crate::output::{first_line, shown};
use crate::programs::cargo_build::{Profile, build};
use crate::programs::solution::Solution;
use crate::workspace::{Workspace, binary, rules};
use anyhow::{Context, Result};
use cargo_metadata::Package;
use gridkit_runner::{
    InputFile, Judgement, Rules, RunOn, Summary, no_samples, samples_folder, saved,
};
use std::path::Path;
use std::time::{Duration, Instant};

/// A contestant is waiting for the file.
const SEARCH_TIME: Duration = Duration::from_secs(30);

/// What the runs of a file have shown, if all passed.
#[derive(Clone)]
pub struct Runs {
    pub samples_passed: usize,
    /// For the table: the most time and memory, and on what.
    pub worst: String,
    /// The slowest generated input.
    pub slowest: Option<String>,
    pub warnings: Vec<String>,
}

pub fn run_all(
    workspace: &Workspace,
    problem: &Package,
    solution: &Solution,
) -> Result<Runs, Fault> {
    let rules = rules(problem)?;
    let solve = |input: &Path| solution.run(input, rules.limits);
    let samples = samples_folder(&workspace.root, &problem.name);
    let failures = saved::folder(&workspace.root, &problem.name);
    let summary = Summary::of(&samples, &saved::newest(&failures)?, &rules, &solve)?;
    if let Some(failure) = summary.failure() {
        return Err(Defect::FailsRun(failure).into());
    }
    let Summary { samples_passed, worst, mut warnings, .. } = summary;
    if rules.is_interactive {
        return Ok(Runs {
            samples_passed,
            worst: "not run (interactive)".into(),
            slowest: None,
            warnings,
        });
    }
    if samples_passed == 0 {
        warnings.push(no_samples(&shown(&samples)));
    }

    let build_binary = || build(workspace, problem, binary(problem)?, Profile::Dev);
    let generator = find_generator(workspace, problem, build_binary);
    let Some(generator) = generator.context("the generator does not build")? else {
        let worst = match samples_passed {
            0 => "not run (no generator)".into(),
            _ => format!("{worst}, samples only (no generator)"),
        };
        return Ok(Runs { samples_passed, worst, slowest: None, warnings });
    };
    let searched = match search(&generator, &rules, &solve)? {
        Tried::Passed(searched) => searched,
        Tried::Failed(failure) => {
            let Failure { input, judgement: Judgement { verdict, details, .. }, .. } = &*failure;
            let saved = failure.save(&failures, Some(&generator), &generator.remedy())?;
            let line = first_line(&input.text);
            let report = format!(
                "{verdict} on {}\nThe input begins `{line}`.\n{details}\n{saved}",
                input.case
            );
            return Err(Defect::FailsRun(report).into());
        }
    };
    let doubt = if searched.warnings.is_empty() { "" } else { " (the generator failed in part)" };
    warnings.extend(searched.warnings);
    if searched.is_cut_short {
        warnings.push(format!(
            "the search for the worst case was stopped after {} s; stress.sh finishes it",
            SEARCH_TIME.as_secs()
        ));
    }
    let worst = format!("{} at size {}{doubt}", worst.max(searched.worst), generator.max_size);
    Ok(Runs { samples_passed, worst, slowest: Some(searched.slowest), warnings })
}

fn search(generator: &Generator, rules: &Rules, solve: RunOn) -> Result<Tried<Searched>> {
    let try_input = &mut |input: Input| {
        let file = InputFile::new(&input.text)?;
        let judgement = rules.run_and_judge(solve, &file.path(), None);
        let judgement = judgement.with_context(|| input.case.to_string())?;
        if judgement.verdict.is_accepted() {
            return Ok(Tried::Passed(judgement.run.usage));
        }
        Ok(Tried::Failed(Box::new(Failure { input, answer: None, judgement })))
    };
    let deadline = Some(Instant::now() + SEARCH_TIME);
    let size = generator.max_size;
    WorstCaseSearch { generator, size, limits: rules.limits, deadline, try_input }.run()
}
