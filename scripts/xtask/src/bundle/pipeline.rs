//! From a crate to one file.

use super::compile::Tools;
use super::gather::{Options, gather};
use super::prune::prune;
use super::rewrite::{lints, rewrite};
use super::syntax::layout;
use crate::defect::{Defect, blame, catch};
use anyhow::Result;
use cargo_metadata::{Package, Target};

pub struct Bundle<'a> {
    pub text: String,
    /// The crates that the judge has to supply, as the workspace has them.
    pub imports: Vec<&'a Package>,
    pub libraries: Vec<&'a Package>,
    pub uses_procedural_macro: bool,
    pub is_pruned: bool,
}

/// Hands the pruned file to `build`, and falls back on the whole if only that compiles.
pub fn assemble<'a, T>(
    tools: &'a Tools,
    problem: &'a Package,
    target: &'a Target,
    options: Options,
    build: impl Fn(&Bundle) -> Result<T>,
) -> Result<(Bundle<'a>, T)> {
    let crates = gather(tools.workspace, &tools.judges, problem, target, options).map_err(blame)?;
    let (whole, libraries) = rewrite(&crates)?;
    let probe = |text: &str| tools.warnings(text, problem.edition, &crates.imports_of(text)?);
    let pruned = prune(&whole, &libraries, &probe)?;

    let finish = |text: &str, is_pruned| {
        let text = lints::allow_in_libraries(text, &libraries)?;
        let bundle = Bundle {
            imports: crates.imports_of(&text)?,
            text: layout::tidy(&text)?,
            libraries: crates.libraries().iter().map(|library| library.package).collect(),
            uses_procedural_macro: crates.uses_procedural_macro,
            is_pruned,
        };
        build(&bundle).map(|built| (bundle, built))
    };
    match catch(finish(&pruned, true))? {
        Err(defect @ Defect::DoesNotCompile(_)) => match catch(finish(&whole, false))? {
            Err(Defect::DoesNotCompile(_) | Defect::Refused(_)) => Err(defect.into()),
            fallback => Ok(fallback?),
        },
        result => Ok(result?),
    }
}
