//! Which judges a file passes for. It is run once for each `cfg` that matters.

use super::runs::{Runs, run_all};
use super::setups::{Compilations, Compiled, Plan, Setup};
use super::{Listed, Refusal, Report};
use crate::bundle::compile::Tools;
use crate::bundle::judges::Judge;
use crate::bundle::pipeline::Bundle;
use crate::compiler::{is_newer, minor};
use crate::defect::Defect;
use crate::solution::Solution;
use anyhow::Result;
use cargo_metadata::{Edition, Package};
use itertools::Itertools;
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub struct Trial<'a, 'b> {
    pub tools: &'a Tools<'a>,
    pub problem: &'a Package,
    pub bundle: &'b Bundle<'b>,
    pub runs_samples: bool,
}

/// Of one way to build the file and run it.
enum Outcome {
    /// `None` if nothing is to be run.
    Passed(Option<Runs>),
    Failed(Defect),
}

impl<'a> Trial<'a, '_> {
    /// Lists the judges with a set-up that passes.
    pub fn run(&self, judges: &[&'a Judge]) -> Result<Report<'a>> {
        let plans: Vec<Plan> = judges.iter().map(|judge| self.plan(judge)).try_collect()?;
        let compiled = self.compile_all(&plans)?;
        let mut outcomes = HashMap::new();
        for setup in plans.iter().map(|plan| &plan.run).unique() {
            outcomes.insert(setup, self.outcome(setup, &compiled[setup])?);
        }

        let mut report = Report::default();
        let mut passing = Vec::new();
        for plan in &plans {
            match &outcomes[&plan.run] {
                Outcome::Failed(defect) => {
                    let (limit, defect) = (self.why_not_run(plan), Some(defect.clone()));
                    report.refusals.push(Refusal { judge: plan.judge, limit, defect });
                }
                Outcome::Passed(runs) => {
                    let (editions, refusals) = editions(plan, &compiled);
                    report.refusals.extend(refusals);
                    if !editions.is_empty() {
                        report.runs = report.runs.or(runs.clone());
                        passing.push((plan, editions));
                    }
                }
            }
        }
        report.judges = self.with_versions(passing)?;
        Ok(report)
    }

    fn outcome(&self, setup: &Setup, compiled: &Compiled) -> Result<Outcome> {
        let checked = match compiled {
            Compiled::Rejected(defect) => return Ok(Outcome::Failed(defect.clone())),
            Compiled::Program(checked) if self.runs_samples => checked,
            _ => return Ok(Outcome::Passed(None)),
        };
        let build_as_judge = || setup.build(&self.bundle.text, &[]);
        let solution = Solution::new(checked, &build_as_judge);
        match run_all(self.tools.workspace, self.problem, &solution) {
            Ok(runs) => Ok(Outcome::Passed(Some(runs))),
            Err(error) => error.downcast().map(Outcome::Failed),
        }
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
        let Trial { tools, bundle, .. } = self;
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
fn editions<'a>(plan: &Plan<'a>, compiled: &Compilations) -> (Vec<Edition>, Vec<Refusal<'a>>) {
    let judge = plan.judge;
    let mut editions = Vec::new();
    let mut refusals = Vec::new();
    for check in &plan.checks {
        let (version, edition) = (&check.compiler.version, check.edition.as_str());
        match &compiled[check] {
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
