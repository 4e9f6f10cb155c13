//! From a crate to one file.

use super::compile::Tools;
use super::gather::{Crate, Gathered, gather};
use super::prune::prune;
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

impl<'a, T> Job<'a, '_, T> {
    /// Inlines what the task's judge lacks. If that judge is unknown, a crate that fails to be
    /// inlined is imported after all.
    pub fn for_own_judge(&self) -> Result<(Bundle<'a>, T)> {
        let judges = &self.tools.judges;
        if let Some(judge) = judges.of_task(self.problem) {
            return self.assemble(&judges.to_inline(|name| judge.crates.contains_key(name)), None);
        }
        let error = match self.assemble(&judges.to_inline(|_| false), None) {
            Err(error) => error,
            assembled => return assembled,
        };
        let Some(Defect::Refused(cause) | Defect::DoesNotCompile(cause)) = error.downcast_ref()
        else {
            return Err(error);
        };
        let why = format!("inlining failed with: {}", cause.lines().next().unwrap_or_default());
        self.assemble(&judges.to_inline(|_| true), Some(why))
    }

    /// Hands the pruned file to `build`, and falls back on the whole if only that compiles.
    pub fn assemble(
        &self,
        to_inline: &BTreeSet<&str>,
        why_imported: Option<String>,
    ) -> Result<(Bundle<'a>, T)> {
        let Job { tools, problem, target, build } = *self;
        let root = &tools.workspace.root;
        let crates = match gather(tools.workspace, &tools.judges, problem, target, to_inline) {
            Ok(crates) => crates,
            Err(error) => {
                rejected::ask_cargo(root, problem, target)?;
                bail!(blame(error));
            }
        };
        let why_imported =
            crates.uses_procedural_macro.then(|| "uses a procedural macro".into()).or(why_imported);
        let (whole, libraries) = rewrite(&crates)?;
        let probe = |text: &str| tools.warnings(text, problem.edition, &crates.imports_of(text)?);
        let pruned = prune(&whole, &libraries, &probe)?;

        let mut bundle = Bundle { why_imported, ..finish(&crates, &pruned, &libraries, true)? };
        let mut built = build(&bundle);
        if does_not_compile(&built) {
            rejected::ask_cargo(root, problem, target)?;
            let whole = finish(&crates, &whole, &libraries, false)?;
            let fallback = build(&whole);
            if !does_not_compile(&fallback) {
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

fn does_not_compile<T>(built: &Result<T>) -> bool {
    let defect = built.as_ref().err().and_then(|error| error.downcast_ref());
    matches!(defect, Some(Defect::DoesNotCompile(_)))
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
        why_imported: None,
        is_pruned,
    })
}
