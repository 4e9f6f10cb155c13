//! Compiles a file in each way that a judge may.

use super::{Candidate, editions};
use crate::bundle::compile::Setup;
use crate::bundle::judges::Judge;
use crate::defect::{Defect, Fault};
use crate::programs::executable::Executable;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::HashMap;
use std::thread;

/// The last two make the build quicker.
const RUN_FLAGS: [&str; 3] = ["-Coverflow-checks=on", "-Ccodegen-units=1", "-Cstrip=debuginfo"];

pub struct Builds<'a> {
    /// One for each judge that has the file's imports.
    pub plans: Vec<Plan<'a>>,
    pub compiled: HashMap<Setup<'a>, Compiled>,
}

/// What has to pass for one judge.
pub struct Plan<'a> {
    pub judge: &'a Judge,
    /// The build that is run.
    pub run: Setup<'a>,
    /// For each of the judge's editions, with the nearest compiler to its own.
    pub checks: Vec<Setup<'a>>,
}

pub enum Compiled {
    Program(Executable),
    Checked { drops_later: bool },
    Rejected(Defect),
}

impl<'a> Candidate<'a, '_> {
    pub(super) fn build_for(&self, judges: &[&'a Judge]) -> Result<Builds<'a>> {
        let plans: Vec<Plan> = judges.iter().map(|judge| self.plan(judge)).try_collect()?;
        let runs = plans.iter().map(|plan| &plan.run).collect_vec();
        let checks = plans.iter().flat_map(|plan| &plan.checks);
        let compiled = thread::scope(|scope| {
            let threads = runs.iter().copied().chain(checks).unique().map(|setup| {
                let is_run = runs.contains(&setup);
                scope.spawn(move || match self.compile_one(setup, is_run) {
                    Ok(compiled) => Ok((setup.clone(), compiled)),
                    Err(Fault::OfSolution(defect)) => {
                        Ok((setup.clone(), Compiled::Rejected(defect)))
                    }
                    Err(Fault::OfCheck(error)) => Err(error),
                })
            });
            threads.collect_vec().into_iter().map(|it| it.join().expect("no panic")).try_collect()
        })?;
        Ok(Builds { plans, compiled })
    }

    fn plan(&self, judge: &'a Judge) -> Result<Plan<'a>> {
        let Candidate { tools, problem, bundle } = *self;
        let run = Setup::of(tools, judge, problem, &bundle.text, &bundle.imports)?;
        let mut check = run.clone();
        check.compiler = tools.nearest_compiler(judge);
        if check.compiler != run.compiler {
            check.crate_flags = tools.crate_flags(check.compiler, judge, &bundle.imports)?;
        }
        let checks = judge.editions.iter().map(|&edition| Setup { edition, ..check.clone() });
        Ok(Plan { judge, checks: checks.collect(), run })
    }

    fn compile_one(&self, setup: &Setup, is_run: bool) -> Result<Compiled, Fault> {
        let (text, edition) = (&self.bundle.text, setup.edition.as_str());
        if is_run {
            return setup.build(text, &RUN_FLAGS).map(Compiled::Program);
        }
        let mut flags = setup.flags();
        let is_older = setup.edition < Edition::E2024 && self.problem.edition >= Edition::E2024;
        if is_older && setup.compiler.knows_2024() {
            flags.extend(editions::lint_flags());
        }
        let warnings = setup.compiler.check(text, edition, &flags)?;
        let drops_later = is_older && editions::drops_later(self.bundle, &warnings)?;
        Ok(Compiled::Checked { drops_later })
    }
}
