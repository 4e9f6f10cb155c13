//! From a crate to one file.

use super::compile::Tools;
use super::gather::{Crate, Gathered, gather};
use super::prune::{LINTS, prune};
use super::rejected;
use super::rewrite::{lints, rewrite};
use super::syntax::{layout, modules_in};
use crate::defect::{Defect, blame};
use crate::executable::Executable;
use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};
use std::collections::BTreeSet;

pub struct Bundle<'a> {
    pub text: String,
    /// The crates that the judge has to supply, as the workspace has them.
    pub imports: Vec<&'a Package>,
    /// Why one of them is imported although it is meant to be inlined.
    pub why_imported: Option<String>,
    /// Those of which the text holds a part.
    pub libraries: Vec<&'a Package>,
    pub is_pruned: bool,
}

/// One binary or example, on its way to `build`.
pub struct Job<'a, 'b, T> {
    pub tools: &'a Tools<'a>,
    pub problem: &'a Package,
    pub target: &'a Target,
    pub build: &'b dyn Fn(&Bundle) -> Result<T>,
}

impl Tools<'_> {
    /// The submission, with the judge's flags and no check.
    pub fn build_as_judge(&self, problem: &Package, target: &Target) -> Result<Executable> {
        let build = |bundle: &Bundle| {
            self.compiler.build(
                &bundle.text,
                problem.edition.as_str(),
                &self.flags(&bundle.imports)?,
            )
        };
        Ok(Job { tools: self, problem, target, build: &build }.for_own_judge()?.1)
    }
}

/// A file that has not been built yet.
struct Draft<'a> {
    pruned: Bundle<'a>,
    crates: Gathered<'a>,
    whole: String,
    /// The name of the module that holds the libraries.
    parent: String,
}

impl<'a, T> Job<'a, '_, T> {
    pub fn with_imports(&self) -> Result<(Bundle<'a>, T)> {
        self.build(self.draft(&BTreeSet::new(), &BTreeSet::new())?)
    }

    /// Inlines what the task's judge lacks, if the solution really uses it. If that judge is unknown
    /// and inlining fails, the import stays.
    pub fn for_own_judge(&self) -> Result<(Bundle<'a>, T)> {
        let judges = &self.tools.judges;
        let judge = judges.of_task(self.problem);
        let (always, missing) = (judges.always_inlined(), judges.inlined_for(judge));
        let mut importing = self.draft(&always, &missing)?;
        let is_used = importing.pruned.imports.iter().any(|it| missing.contains(it.name.as_str()));
        if !is_used || importing.crates.uses_procedural_macro {
            return self.build(importing);
        }
        let inlining = self.draft(&(&always | &missing), &BTreeSet::new());
        let inlined = inlining.and_then(|draft| self.build(draft));
        match (defect(&inlined), judge) {
            (Some(Defect::Refused(cause) | Defect::DoesNotCompile(cause)), None) => {
                let cause = cause.lines().next().unwrap_or_default();
                importing.pruned.why_imported = Some(format!("inlining failed: {cause}"));
                self.build(importing)
            }
            _ => inlined,
        }
    }

    fn draft(&self, to_inline: &BTreeSet<&str>, unwanted: &BTreeSet<&str>) -> Result<Draft<'a>> {
        let Job { tools, problem, target, .. } = *self;
        let crates = match gather(tools.workspace, &tools.judges, problem, target, to_inline) {
            Ok(crates) => crates,
            Err(error) => {
                rejected::ask_cargo(&tools.workspace.root, problem, target)?;
                bail!(blame(error));
            }
        };
        let (whole, parent) = rewrite(&crates)?;
        let probe = |text: &str| {
            tools.diagnostics(text, problem.edition, &crates.imports_of(text)?, &LINTS)
        };
        let pruned = finish(&crates, &prune(&whole, &parent, unwanted, &probe)?, &parent, true)?;
        Ok(Draft { pruned, crates, whole, parent })
    }

    /// Builds the pruned file, and falls back on the whole if only that compiles.
    fn build(&self, draft: Draft<'a>) -> Result<(Bundle<'a>, T)> {
        let Job { tools, problem, target, build } = *self;
        let root = &tools.workspace.root;
        let mut bundle = draft.pruned;
        let mut built = build(&bundle);
        if let Some(Defect::DoesNotCompile(_)) = defect(&built) {
            rejected::ask_cargo(root, problem, target)?;
            let whole = finish(&draft.crates, &draft.whole, &draft.parent, false)?;
            let fallback = build(&whole);
            if let None | Some(Defect::FailsRun(_)) = defect(&fallback) {
                bundle = whole;
                built = fallback;
            }
        }
        match built {
            Ok(built) => Ok((bundle, built)),
            Err(error) => {
                bail!(rejected::keep(root, &problem.name, target, &bundle.text, error.downcast()?)?)
            }
        }
    }
}

fn defect<T>(result: &Result<T>) -> Option<&Defect> {
    result.as_ref().err()?.downcast_ref()
}

/// `libraries` names the module that holds them.
fn finish<'a>(
    crates: &Gathered<'a>,
    text: &str,
    libraries: &str,
    is_pruned: bool,
) -> Result<Bundle<'a>> {
    let text = lints::allow_in_libraries(text, libraries)?;
    let modules = modules_in(&text, libraries)?;
    // The second crate of a name has an underscore after it.
    let is_left = |it: &&Crate| {
        let name = it.target.name.trim_end_matches('_');
        modules.iter().any(|module| module.trim_end_matches('_') == name)
    };
    Ok(Bundle {
        imports: crates.imports_of(&text)?,
        text: layout::tidy(&text)?,
        libraries: crates.libraries().iter().filter(is_left).map(|it| it.package).collect(),
        why_imported: crates.uses_procedural_macro.then(|| "uses a procedural macro".into()),
        is_pruned,
    })
}
