//! The judge's build of a file. The check, the time limit and the benchmark all go by it.

use super::Tools;
use crate::bundle::judges::Judge;
use crate::bundle::syntax::words;
use crate::defect::Fault;
use crate::programs::compiler::Compiler;
use crate::programs::executable::Executable;
use anyhow::Result;
use cargo_metadata::{Edition, Package};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setup<'a> {
    pub compiler: &'a Compiler,
    pub edition: Edition,
    pub cfg: Vec<String>,
    pub crate_flags: Vec<String>,
}

impl<'a> Setup<'a> {
    /// Our compiler, with the judge's crates and `cfg`. The edition is the crate's, unless the judge
    /// has only newer ones.
    pub fn of(
        tools: &'a Tools,
        judge: &Judge,
        problem: &Package,
        text: &str,
        imports: &[&Package],
    ) -> Result<Setup<'a>> {
        let oldest = judge.editions.iter().copied().min().unwrap_or(problem.edition);
        // A `cfg` that the text never names changes nothing, so judges can share one build.
        let cfg = judge.cfg.iter().filter(|cfg| names(text, cfg)).cloned().collect();
        let crate_flags = tools.crate_flags(&tools.compiler, judge, imports)?;
        Ok(Setup {
            compiler: &tools.compiler,
            edition: oldest.max(problem.edition),
            cfg,
            crate_flags,
        })
    }

    pub fn flags(&self) -> Vec<String> {
        let cfg = self.cfg.iter().map(|name| format!("--cfg={name}"));
        self.crate_flags.iter().cloned().chain(cfg).chain(["-O".into()]).collect()
    }

    pub fn build(&self, text: &str, more_flags: &[&str]) -> Result<Executable, Fault> {
        let mut flags = self.flags();
        flags.extend(more_flags.iter().map(|flag| flag.to_string()));
        self.compiler.build(text, self.edition.as_str(), &flags)
    }
}

/// The plain search comes first, since it spares most files the parsing.
fn names(text: &str, cfg: &str) -> bool {
    let name = cfg.split('=').next().unwrap_or(cfg).trim();
    text.contains(name) && words(text).is_ok_and(|words| words.contains(name))
}
