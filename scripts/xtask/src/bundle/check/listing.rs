//! Which judges are listed for a file. It is run once for each `cfg` that matters.

use super::builds::{Builds, Compiled, Plan};
use super::runs::{Runs, run_all};
use super::{Candidate, Listed, Refusal, Report};
use crate::bundle::compile::Setup;
use crate::defect::{Defect, Fault};
use crate::judging::Sides;
use crate::judging::solution::{Kind, Solution, built};
use crate::programs::compiler::{is_newer, minor};
use crate::programs::executable::Executable;
use crate::workspace::rules;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::HashMap;

impl<'a> Candidate<'a, '_> {
    /// Lists the judges for which the file compiles, and passes its runs if it is to have any.
    pub(super) fn list(&self, builds: &Builds<'a>, runs_samples: bool) -> Result<Report<'a>> {
        let mut results = HashMap::new();
        for setup in builds.plans.iter().map(|plan| &plan.run).unique() {
            let result = match &builds.compiled[setup] {
                Compiled::Rejected(defect) => Err(defect.clone()),
                Compiled::Program(checked) if runs_samples => match self.run(setup, checked) {
                    Ok(runs) => Ok(Some(runs)),
                    Err(Fault::OfSolution(defect)) => Err(defect),
                    Err(Fault::OfCheck(error)) => return Err(error),
                },
                _ => Ok(None),
            };
            results.insert(setup, result);
        }

        let meant = self.tools.judges.meant_by(self.problem);
        let mut report = Report::default();
        let mut passing = Vec::new();
        for plan in &builds.plans {
            match &results[&plan.run] {
                Err(defect) => {
                    let (limit, defect) = (self.why_not_run(plan), Some(defect.clone()));
                    report.refusals.push(Refusal { judge: plan.judge, limit, defect });
                }
                Ok(Some(Runs { other_layout: Some(sample), .. })) if plan.judge.line_by_line => {
                    report.refusals.push(Refusal::of_layout(plan.judge, sample));
                }
                Ok(runs) => {
                    let (editions, refusals) = editions(plan, builds);
                    report.refusals.extend(refusals);
                    if editions.is_empty() {
                        continue;
                    }
                    if passing.is_empty() || plan.judge.name == meant.name {
                        report.runs = runs.clone();
                    }
                    passing.push((plan, editions));
                }
            }
        }
        report.judges = self.with_versions(passing)?;
        Ok(report)
    }

    fn run(&self, setup: &Setup, checked: &Executable) -> Result<Runs, Fault> {
        let (text, rules) = (&self.bundle.text, rules(self.problem)?);
        let as_judge = Kind::Crate(Box::new(|| Ok(built(setup.build(text, &[])?))));
        let name = format!("the crate {}", self.problem.name);
        let tested = Solution::new(name, as_judge, built(checked.clone()), rules.limits);
        run_all(self.tools.workspace, self.problem, &Sides { rules, trusted: None, tested })
    }

    fn why_not_run(&self, Plan { judge, run, .. }: &Plan) -> String {
        if !run.crate_flags.is_empty() {
            format!("fails with {}'s crates", judge.name)
        } else if !run.cfg.is_empty() {
            format!("fails with `--cfg {}`", run.cfg.join(" --cfg "))
        } else if run.edition != self.problem.edition {
            format!("fails under edition {}", run.edition.as_str())
        } else {
            "fails without a judge's `--cfg`".into()
        }
    }

    /// Clippy runs once for all the judges that compile the same code, with the oldest Rust.
    fn with_versions(&self, passing: Vec<(&Plan<'a>, Vec<Edition>)>) -> Result<Vec<Listed<'a>>> {
        let Candidate { tools, bundle, .. } = self;
        let versions = passing.iter().map(|(plan, _)| plan.judge.rust.as_str());
        let oldest = versions.min_by_key(|rust| minor(rust)).unwrap_or_default();
        let mut warnings = HashMap::new();
        let mut listed = Vec::new();
        for (Plan { judge, run, .. }, editions) in passing {
            let compiler = tools.nearest_compiler(judge);
            let mut found = Some(&[][..]);
            if is_newer(&compiler.version, &judge.rust) {
                let flags = run.flags();
                if !warnings.contains_key(&flags) {
                    let edition = run.edition.as_str();
                    let newer = tools.compiler.newer_than(oldest, &bundle.text, edition, &flags)?;
                    warnings.insert(flags.clone(), newer);
                }
                found = warnings[&flags].as_deref();
            }
            listed.push(Listed::new(judge, compiler, editions, found));
        }
        Ok(listed)
    }
}

/// Those of the judge's that take the file, and why the others do not.
fn editions<'a>(plan: &Plan<'a>, builds: &Builds<'a>) -> (Vec<Edition>, Vec<Refusal<'a>>) {
    let judge = plan.judge;
    let mut editions = Vec::new();
    let mut refusals = Vec::new();
    for check in &plan.checks {
        let (version, edition) = (&check.compiler.version, check.edition.as_str());
        match &builds.compiled[check] {
            Compiled::Checked { drops_later: true } => {
                let limit = "before edition 2024 a temporary lives longer".into();
                refusals.push(Refusal { judge, limit, defect: None });
            }
            Compiled::Rejected(defect) => {
                let mut limit = format!("fails under edition {edition}");
                if check.compiler != plan.run.compiler {
                    limit += &format!(" of Rust {version}");
                }
                let note = format!("that is for {}, with Rust {version}", judge.name);
                let errors = format!("{}\nnote: {note} and edition {edition}", defect.cause());
                let defect = Some(Defect::DoesNotCompile(errors));
                refusals.push(Refusal { judge, limit, defect });
            }
            _ => editions.push(check.edition),
        }
    }
    (editions, refusals)
}
