//! Compiles a bundle as the judges would, and then runs it.

mod builds;
mod editions;
mod listing;
mod machines;
mod remarks;
mod runs;
mod versions;

use super::compile::Tools;
use super::judges::Judge;
use super::pipeline::Bundle;
use crate::defect::{Defect, Fault};
use crate::output::listed;
use builds::{Builds, Compiled, Plan};
use cargo_metadata::Package;
use itertools::Itertools;
pub use runs::Runs;
pub use versions::Listed;

const TO_SKIP: &str = "To get the file all the same, add --no-samples.";

/// A file that is to be checked.
#[derive(Clone, Copy)]
pub struct Candidate<'a, 'b> {
    pub tools: &'a Tools<'a>,
    pub problem: &'a Package,
    pub bundle: &'b Bundle<'b>,
}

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

impl<'a> Candidate<'a, '_> {
    /// Fails unless the file compiles for some judge.
    pub fn compile(&self) -> Result<Builds<'a>, Fault> {
        let able = self.tools.able_judges(&self.bundle.imports)?;
        let builds = self.build_for(&able)?;
        let rejection = |plan: &Plan| match &builds.compiled[&plan.run] {
            Compiled::Rejected(defect) => Some(defect.cause().to_owned()),
            _ => None,
        };
        let Some(errors) = builds.plans.iter().map(rejection).collect::<Option<Vec<_>>>() else {
            return Ok(builds);
        };
        let remedies = remarks::remedies(self.problem, self.bundle, &able);
        Err(Defect::DoesNotCompile([&errors[..1], &remedies].concat().join("\nnote: ")).into())
    }

    /// Fails if no judge takes the file, or the task's own does not.
    pub fn check(&self, builds: &Builds<'a>, runs_samples: bool) -> Result<Report<'a>, Fault> {
        let Candidate { tools, problem, bundle } = *self;
        let mut report = self.list(builds, runs_samples)?;
        if report.judges.is_empty() {
            let Refusal { limit, defect, .. } = report.refusals.swap_remove(0);
            let defect = match defect {
                Some(Defect::FailsRun(cause)) => Defect::FailsRun(format!("{cause}\n{TO_SKIP}")),
                other => other.unwrap_or(Defect::Refused(limit)),
            };
            return Err(defect.into());
        }
        for Refusal { limit, defect, .. } in report.refusals.iter().unique_by(|it| &it.limit) {
            if let Some(Defect::FailsRun(cause)) = defect {
                report.warnings.push(format!("it {limit}:\n{cause}"));
            }
        }
        let judges = report.judges.iter().map(|listed| listed.judge).collect_vec();
        report.warnings.extend(remarks::warnings(problem, bundle, &judges));
        report.warnings.extend(report.runs.iter().flat_map(|runs| runs.warnings.clone()));

        let signs = machines::signs(&bundle.text)?;
        for judge in &tools.judges.all {
            let limit = lacks_imports(judge, bundle)
                .or_else(|| machines::why_unchecked(&signs, &tools.compiler.host, judge));
            let refusal = limit.map(|limit| Refusal { judge, limit, defect: None });
            if let Some(refusal) = refusal.or_else(|| too_large(judge, bundle)) {
                report.judges.retain(|listed| listed.judge.name != judge.name);
                report.refusals.push(refusal);
            }
        }

        if let Some(judge) = tools.judges.of_task(problem)
            && let Some(cause) = report.objection_of(judge, bundle)
        {
            let cause =
                format!("the task is from {}, which cannot take the file: {cause}", judge.name);
            if runs_samples {
                return Err(Defect::Refused(format!("{cause}\n{TO_SKIP}")).into());
            }
            report.warnings.push(cause);
        }
        Ok(report)
    }
}

fn too_large<'a>(judge: &'a Judge, bundle: &Bundle) -> Option<Refusal<'a>> {
    let size = bundle.text.len();
    let most = judge.size_limit.as_ref().filter(|most| size > most.bytes)?;
    let limit = format!("over {}'s {}", judge.name, most.written);
    let sizes = format!("The file has {size} bytes, and {} are allowed.", most.bytes);
    Some(Refusal { judge, limit, defect: Some(Defect::Refused(sizes)) })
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
