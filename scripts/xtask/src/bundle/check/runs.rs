//! A built file on the samples and the saved failures, and in the search for its worst case.

use crate::defect::{Defect, Fault};
use crate::inputs::find::find_generator;
use crate::inputs::generator::Generator;
use crate::judging::{Sides, Stop, Tester};
use crate::output::{after, first_line, note, shown};
use crate::programs::cargo_build::{Profile, build};
use crate::search::{WorstCase, search};
use crate::workspace::{Workspace, binary};
use cargo_metadata::Package;
use gridkit_runner::{Judgement, Summary, no_samples, samples_folder, saved};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

/// What the runs of a file have shown, if all passed.
#[derive(Clone)]
pub struct Runs {
    pub samples_passed: usize,
    /// The first sample whose answer has other line breaks or spaces.
    pub other_layout: Option<PathBuf>,
    /// For the table: the most time and memory, and on what.
    pub worst: String,
    /// For the lines under the table.
    pub worst_input: Option<String>,
    pub warnings: Vec<String>,
}

pub fn run_all(workspace: &Workspace, problem: &Package, sides: &Sides) -> Result<Runs, Fault> {
    let Sides { rules, tested, .. } = sides;
    let samples = samples_folder(&workspace.root, &problem.name);
    let failures = saved::folder(&workspace.root, &problem.name);
    let summary = Summary::of(&samples, &saved::newest(&failures)?, rules, &|it| tested.run(it))?;
    if let Some(failure) = summary.failure() {
        return Err(Defect::FailsRun(failure).into());
    }
    let Summary { samples_passed, other_layout, warnings, .. } = summary;
    let worst = "not run (interactive)".into();
    let mut runs = Runs { samples_passed, other_layout, worst, worst_input: None, warnings };
    if rules.is_interactive {
        return Ok(runs);
    }
    if samples_passed == 0 {
        runs.warnings.push(no_samples(&shown(&samples)));
    }

    let build_binary = || build(workspace, problem, binary(problem)?, Profile::Dev);
    if let Some(generator) = find_generator(workspace, problem, build_binary)? {
        let mut tester = Tester::new(sides, generator.remedy());
        let WorstCase { description, warnings } =
            search_or_save(&mut tester, &generator, &failures)?;
        let in_part = if warnings.is_empty() { "" } else { " (the generator failed in part)" };
        runs.worst = format!("{} at size {}{in_part}", tested.worst_run(), generator.max_size);
        runs.worst_input = Some(description);
        runs.warnings.extend([tester.tally.warnings, warnings].concat());
    } else if samples_passed == 0 {
        runs.worst = "not run (no generator)".into();
    } else {
        runs.worst = format!("{}, samples only (no generator)", tested.worst_run());
    }
    runs.warnings.extend(tested.warnings());
    Ok(runs)
}

/// A failure is saved in `folder`.
fn search_or_save(
    tester: &mut Tester,
    generator: &Generator,
    folder: &Path,
) -> Result<WorstCase, Fault> {
    /// A contestant is waiting for the file.
    const PATIENCE: Duration = Duration::from_secs(10);
    const NOTICE: &str =
        "Still searching for the worst case. To get the file without that, add --no-samples.";
    static ONCE: Once = Once::new();
    let give_notice = || ONCE.call_once(|| note(NOTICE));
    let failure =
        match after(PATIENCE, give_notice, || search(tester, generator, generator.max_size)) {
            Ok(worst) => return Ok(worst),
            Err(Stop::Error(error)) => return Err(error.into()),
            Err(Stop::Failed(failure)) => failure,
        };
    let Judgement { verdict, details, .. } = &failure.judgement;
    let (recipe, line) = (failure.input.recipe.with_calls(), first_line(&failure.input.text));
    let saved = failure.save(folder, Some(generator), &tester.remedy)?;
    let report = format!("{verdict} on {recipe}\nThe input begins `{line}`.\n{details}\n{saved}");
    Err(Defect::FailsRun(report).into())
}
