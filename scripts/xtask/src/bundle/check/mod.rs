//! Compiles a bundle as the judges would, and runs the samples through it.

mod alone;
mod judge_crates;
mod systems;
mod with_imports;

use super::judges::Judge;
use super::pipeline::{Bundle, Bundler};
use super::prune::LINTS;
use crate::fault::{self, Fault};
use crate::samples::{self, Passed};
use anyhow::Result;
use cargo_metadata::Package;
use cargo_metadata::diagnostic::Diagnostic;
use std::mem;

pub struct Checker<'a> {
    bundler: &'a Bundler<'a>,
    problem: &'a Package,
    runs_samples: bool,
}

pub struct Report<'a> {
    /// `None` if they were skipped.
    pub samples: Option<Passed>,
    pub judges: Vec<&'a Judge>,
    /// Why other judges will not take the file.
    pub limits: Vec<String>,
    pub warnings: Vec<String>,
}

impl<'a> Checker<'a> {
    pub fn new(bundler: &'a Bundler, problem: &'a Package) -> Checker<'a> {
        Checker { bundler, problem, runs_samples: true }
    }

    pub fn skip_samples(self, skip: bool) -> Checker<'a> {
        Checker { runs_samples: !skip, ..self }
    }

    pub fn check(&self, bundle: &Bundle) -> Result<Report<'a>> {
        let report = if bundle.imports.is_empty() {
            alone::check(self, &bundle.text)
        } else {
            with_imports::check(self, bundle)
        };
        let mut report = fault::catch(report)?.map_err(|fault| self.explain(fault, bundle))?;
        if !bundle.is_pruned {
            report
                .warnings
                .push("the libraries are kept whole, since the pruned file did not compile".into());
        }
        if let Some(sign) = systems::sign_of_dependence(&bundle.text)? {
            for judge in report.judges.extract_if(.., |judge| judge.system != systems::OWN) {
                report
                    .limits
                    .push(format!("has `{sign}`, and {} runs on {:?}", judge.name, judge.system));
            }
        }
        let broken_limit =
            |judge: &'a Judge| judge.size_limit.as_ref().filter(|it| bundle.text.len() > it.bytes);
        for judge in mem::take(&mut report.judges) {
            match broken_limit(judge) {
                Some(limit) => report.limits.push(format!("over {}'s {limit}", judge.name)),
                None => report.judges.push(judge),
            }
        }
        Ok(report)
    }

    /// The compiler's messages would not tell that a library of the user's has changed its edition.
    fn explain(&self, fault: Fault, bundle: &Bundle) -> Fault {
        let Fault::DoesNotCompile(mut messages) = fault else { return fault };
        for library in &bundle.libraries {
            if library.source.is_none() && library.edition != self.problem.edition {
                let edition = library.edition.as_str();
                messages += &format!(
                    "\nnote: {} is of edition {edition}, but one file has one edition",
                    library.name
                );
            }
        }
        Fault::DoesNotCompile(messages)
    }

    /// The warnings about dead code, or `None` if the text cannot be compiled.
    pub fn probe(&self, bundle: &Bundle) -> Result<Option<Vec<Diagnostic>>> {
        let compiler = &self.bundler.compiler;
        let mut flags = vec!["-O".into(), "--cap-lints=warn".into()];
        flags.extend(LINTS.map(|lint| format!("--force-warn={lint}")));
        if !bundle.imports.is_empty() {
            match with_imports::able_judges(self.bundler, bundle) {
                Ok(judges) if compiler.knows_2024() => {
                    flags.extend(judge_crates::build(self.bundler, judges[0], bundle)?)
                }
                _ => return Ok(None),
            }
        }
        let warnings = compiler.check(&bundle.text, self.problem.edition.as_str(), &flags);
        Ok(fault::catch(warnings)?.ok())
    }

    /// Builds the text and runs the samples, unless they are skipped.
    fn attempt(&self, text: &str, edition: &str, flags: &[String]) -> Result<Option<Passed>> {
        let built = self.bundler.compiler.build(text, edition, flags)?;
        let run = || samples::check(self.bundler.workspace, self.problem, &built.program);
        self.runs_samples.then(run).transpose()
    }
}

fn cfg_flags<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    names.into_iter().map(|name| format!("--cfg={name}")).collect()
}
