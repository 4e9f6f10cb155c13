//! Compiles a bundle as the judges would, and runs the samples through it.

mod editions;
mod machines;
mod remarks;
mod runs;
mod setups;
mod trial;
mod versions;

use super::judges::Judge;
use super::pipeline::Bundle;
use crate::defect::Defect;
use crate::output::listed;
use anyhow::{Result, bail};
use itertools::Itertools;
pub use runs::{Reach, Runs};
pub use trial::Trial;
pub use versions::Listed;

const WAY_PAST: &str = "To get the file all the same, add --no-samples.";

#[derive(Default)]
pub struct Report<'a> {
    /// `None` if they were skipped.
    pub runs: Option<Runs>,
    pub judges: Vec<Listed<'a>>,
    pub refusals: Vec<Refusal<'a>>,
    pub warnings: Vec<String>,
}

/// Why a judge, or one of its editions, does not take the file.
pub struct Refusal<'a> {
    judge: &'a Judge,
    /// In a few words, for the table.
    pub limit: String,
    /// What the compiler or a run has shown, if it came to that.
    defect: Option<Defect>,
}

pub fn check<'a>(trial: Trial<'a, '_>) -> Result<Report<'a>> {
    let Trial { tools, problem, bundle, .. } = trial;
    let able = tools.able_judges(&bundle.imports)?;
    let mut report = trial.run(&able)?;
    if report.judges.is_empty() {
        let Refusal { limit, defect, .. } = report.refusals.swap_remove(0);
        match defect {
            Some(Defect::DoesNotCompile(errors)) => {
                let remedies = remarks::remedies(problem, bundle, &able);
                bail!(Defect::DoesNotCompile([vec![errors], remedies].concat().join("\nnote: ")))
            }
            Some(Defect::FailsRun(cause)) => {
                bail!(Defect::FailsRun(format!("{cause}\n{WAY_PAST}")))
            }
            _ => bail!(Defect::Refused(limit)),
        }
    }
    for Refusal { limit, defect, .. } in report.refusals.iter().unique_by(|it| &it.limit) {
        if let Some(Defect::FailsRun(cause)) = defect {
            report.warnings.push(format!("it {limit}:\n{cause}"));
        }
    }
    let judges = report.judges.iter().map(|listed| listed.judge).collect_vec();
    report.warnings.extend(remarks::warnings(problem, bundle, &judges));
    report.warnings.extend(report.runs.iter().flat_map(|runs| runs.summary.warnings.clone()));

    let signs = machines::signs(&bundle.text)?;
    for judge in &tools.judges.all {
        let broken_limit = judge.size_limit.as_ref().filter(|it| bundle.text.len() > it.bytes);
        let limit = lacks_imports(judge, bundle)
            .or_else(|| machines::why_unchecked(&signs, &tools.compiler.host, judge))
            .or_else(|| broken_limit.map(|it| format!("over {}'s {}", judge.name, it.written)));
        if let Some(limit) = limit {
            report.judges.retain(|listed| listed.judge.name != judge.name);
            report.refusals.push(Refusal { judge, limit, defect: None });
        }
    }

    if let Some(judge) = tools.judges.of_task(problem)
        && let Some(cause) = report.objection_of(judge, bundle)
    {
        let cause = format!("the task is from {}, which cannot take the file: {cause}", judge.name);
        if trial.runs_samples {
            bail!(Defect::Refused(format!("{cause}\n{WAY_PAST}")));
        }
        report.warnings.push(cause);
    }
    Ok(report)
}

fn lacks_imports(judge: &Judge, bundle: &Bundle) -> Option<String> {
    let lacking = bundle.imports.iter().filter(|package| !judge.has(package));
    let names = lacking.map(|package| package.name.to_string()).collect_vec();
    let cause = bundle.why_imported.iter().map(|cause| format!("; {cause}")).join("");
    (!names.is_empty()).then(|| format!("imports {}{cause}", listed(&names)))
}

impl Report<'_> {
    /// Why other judges will not take the file.
    pub fn limits(&self) -> Vec<&str> {
        self.refusals.iter().map(|refusal| refusal.limit.as_str()).unique().collect()
    }

    fn objection_of(&self, judge: &Judge, bundle: &Bundle) -> Option<String> {
        if let Some(listed) = self.judges.iter().find(|it| it.judge.name == judge.name) {
            let rust = listed.needs(bundle)?;
            let calls = listed.too_new.iter().flatten().map(|call| call.line_in("main.rs"));
            return Some(format!("it needs Rust {rust}{}", calls.unique().join("")));
        }
        let Refusal { limit, defect, .. } =
            self.refusals.iter().rfind(|it| it.judge.name == judge.name)?;
        Some([limit.as_str()].into_iter().chain(defect.iter().map(Defect::cause)).join("\n"))
    }
}
