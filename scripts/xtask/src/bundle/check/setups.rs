//! Compiles a file in each way that a judge may.

use super::{Trial, editions};
use crate::bundle::judges::Judge;
use crate::bundle::syntax::words;
use crate::compiler::Compiler;
use crate::defect::Defect;
use crate::executable::Executable;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::HashMap;
use std::thread;

/// The last two make the build quicker.
const RUN_FLAGS: [&str; 3] = ["-Coverflow-checks=on", "-Ccodegen-units=1", "-Cstrip=debuginfo"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setup<'a> {
    pub compiler: &'a Compiler,
    pub edition: Edition,
    pub cfg: Vec<String>,
    pub crate_flags: Vec<String>,
}

/// What has to pass for one judge.
pub struct Plan<'a> {
    pub judge: &'a Judge,
    /// Ours builds it, in the crate's edition unless the judge has only newer ones.
    pub run: Setup<'a>,
    /// For each of the judge's editions, with the nearest compiler to its own.
    pub checks: Vec<Setup<'a>>,
}

pub enum Compiled {
    Program(Executable),
    Checked { drops_later: bool },
    Rejected(Defect),
}

pub type Compilations<'p, 'a> = HashMap<&'p Setup<'a>, Compiled>;

impl Setup<'_> {
    pub fn flags(&self) -> Vec<String> {
        let cfg = self.cfg.iter().map(|name| format!("--cfg={name}"));
        self.crate_flags.iter().cloned().chain(cfg).chain(["-O".into()]).collect()
    }

    pub fn build(&self, text: &str, more_flags: &[&str]) -> Result<Executable> {
        let mut flags = self.flags();
        flags.extend(more_flags.iter().map(|flag| flag.to_string()));
        self.compiler.build(text, self.edition.as_str(), &flags)
    }
}

impl<'a> Trial<'a, '_> {
    pub(super) fn plan(&self, judge: &'a Judge) -> Result<Plan<'a>> {
        let Trial { tools, problem, bundle, .. } = self;
        // A `cfg` that the text never names changes nothing, and so needs no build of its own.
        let is_named = |cfg: &&String| self.names(cfg.split('=').next().unwrap_or(cfg).trim());
        let cfg = judge.cfg.iter().filter(is_named).cloned().collect_vec();
        let oldest = judge.editions.iter().copied().min().unwrap_or(problem.edition);
        let edition = oldest.max(problem.edition);
        let setup = |compiler| {
            let crate_flags = tools.crate_flags(compiler, judge, &bundle.imports)?;
            anyhow::Ok(Setup { compiler, edition, cfg: cfg.clone(), crate_flags })
        };
        let run = setup(&tools.compiler)?;
        let nearest = tools.nearest_compiler(judge);
        let check = if nearest == run.compiler { run.clone() } else { setup(nearest)? };
        let checks = judge.editions.iter().map(|&edition| Setup { edition, ..check.clone() });
        Ok(Plan { judge, run, checks: checks.collect() })
    }

    /// The plain search spares most files the parsing.
    fn names(&self, word: &str) -> bool {
        let text = &self.bundle.text;
        text.contains(word) && words(text).is_ok_and(|words| words.contains(word))
    }

    pub(super) fn compile_all<'p>(&self, plans: &'p [Plan<'a>]) -> Result<Compilations<'p, 'a>> {
        let runs = plans.iter().map(|plan| &plan.run).collect_vec();
        let checks = plans.iter().flat_map(|plan| &plan.checks);
        thread::scope(|scope| {
            let threads = runs.iter().copied().chain(checks).unique().map(|setup| {
                let is_run = runs.contains(&setup);
                scope.spawn(move || match self.compile(setup, is_run) {
                    Ok(compiled) => Ok((setup, compiled)),
                    Err(error) => Ok((setup, Compiled::Rejected(error.downcast()?))),
                })
            });
            threads.collect_vec().into_iter().map(|it| it.join().expect("no panic")).try_collect()
        })
    }

    fn compile(&self, setup: &Setup, is_run: bool) -> Result<Compiled> {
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
