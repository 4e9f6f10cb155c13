//! Compiles a bundle as the judges would, and then runs it.
//!
//! `builds` compiles it, and `runs` gathers what the table and the lines under it say of its runs.
//! `listing` names the judges that take it, by `editions` and `versions`. A `refusal`, `machines` and
//! `interactive` find what rules a judge out without a run. `remarks` compares it with Cargo's build.

mod builds;
mod editions;
mod interactive;
mod listing;
mod machines;
mod refusal;
mod remarks;
mod runs;
mod versions;

use super::compile::Tools;
use super::pipeline::Bundle;
use crate::defect::{Defect, Fault};
use crate::workspace::rules;
use builds::{Builds, Compiled, Plan};
use cargo_metadata::Package;
use itertools::Itertools;
use refusal::{Refusal, TO_SKIP};
pub use runs::Runs;
pub use versions::Listed;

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
        let mut remedies = remarks::remedies(self.problem, self.bundle, &able);
        let own = self.tools.judges.of_task(self.problem);
        remedies.extend(own.and_then(|own| self.lacks_imports(own)).map(|it| it.in_full()));
        Err(Defect::DoesNotCompile([&errors[..1], &remedies].concat().join("\nnote: ")).into())
    }

    /// Fails if no judge takes the file, or the task's own does not.
    pub fn check(&self, builds: &Builds<'a>, runs_samples: bool) -> Result<Report<'a>, Fault> {
        let Candidate { tools, problem, bundle } = *self;
        let is_own = |name: &str| tools.judges.of_task(problem).is_some_and(|own| own.name == name);
        let refusals = self.refusals_without_a_run()?;
        if let Some(own) = refusals.iter().find(|it| runs_samples && is_own(&it.judge.name)) {
            return Err(own.as_defect().into());
        }
        let is_interactive = rules(problem).is_ok_and(|rules| rules.is_interactive);
        let hang = if is_interactive { interactive::why_it_would_wait(bundle)? } else { None };
        let hang = hang.map(|why| format!("this interactive solution would wait for ever: {why}"));
        if let Some(cause) = hang.clone().filter(|_| runs_samples) {
            return Err(Defect::Refused(cause).into());
        }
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
        report.warnings.extend(hang);
        report.warnings.extend(remarks::warnings(problem, bundle, &judges));
        report.warnings.extend(report.runs.iter().flat_map(|runs| runs.warnings.clone()));

        report.judges.retain(|listed| refusals.iter().all(|it| it.judge.name != listed.judge.name));
        report.refusals.extend(refusals);

        let listed = report.judges.iter().find(|it| is_own(&it.judge.name));
        let too_old = listed.and_then(|listed| listed.refusal(bundle));
        let unlisted =
            report.refusals.iter().rfind(|it| listed.is_none() && is_own(&it.judge.name));
        match too_old.as_ref().or(unlisted) {
            Some(own) if runs_samples => return Err(own.as_defect().into()),
            Some(own) => report.warnings.push(own.in_full()),
            None => {}
        }
        Ok(report)
    }
}

impl Report<'_> {
    /// Why other judges will not take the file.
    pub fn limits(&self) -> Vec<&str> {
        self.refusals.iter().map(|refusal| refusal.limit.as_str()).unique().collect()
    }
}
