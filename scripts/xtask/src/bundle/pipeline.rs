//! From a crate to one file. `Bundler::assemble` lists the passes in their order.

use super::check::Checker;
use super::gather::{Crate, Gathered, Registry, gather};
use super::judges::Judges;
use super::prune::prune;
use super::rewrite::callers::{self, Caller};
use super::rewrite::homes::{Home, Homes};
use super::rewrite::{comments, join, keywords, layout, macros, paths};
use super::syntax::used_crates;
use crate::compiler::Compiler;
use crate::fault::blame;
use crate::workspace::Workspace;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use itertools::Itertools;

pub struct Bundler<'a> {
    pub workspace: &'a Workspace,
    pub judges: Judges,
    pub compiler: Compiler,
    registry: Registry,
}

pub struct Bundle<'a> {
    pub text: String,
    /// The crates that the judge has to supply, as the workspace has them.
    pub imports: Vec<&'a Package>,
    pub uses_procedural_macro: bool,
}

impl<'a> Bundler<'a> {
    pub fn new(workspace: &'a Workspace, registry: Registry) -> Result<Bundler<'a>> {
        let judges = Judges::load(&workspace.root)?;
        Ok(Bundler { workspace, judges, compiler: Compiler::find(&workspace.root)?, registry })
    }

    pub fn assemble(&'a self, problem: &'a Package, target: &'a Target) -> Result<Bundle<'a>> {
        let crates =
            gather(self.workspace, &self.judges, problem, target, self.registry).map_err(blame)?;
        let homes = Homes::assign(&crates)?;
        let texts = rewrite(&crates, &homes)?;
        let text = join(&crates, &homes, &texts)?;
        let text = prune(&text, &homes.parent, |text| {
            Checker::new(self, problem).probe(&bundle(text.into(), &crates)?)
        })?;
        let text = join::allow_unsafe(&text, &homes.parent)?;
        let text = layout::with_tabs(&text)?;
        let text = layout::tidy(&text)?;
        bundle(text, &crates)
    }
}

/// Returns the solution's text, and then the libraries'.
fn rewrite(crates: &Gathered, homes: &Homes) -> Result<Vec<String>> {
    let root = Home::at("crate");
    let solution = &crates.solution;
    let placed = [(solution, &root)]
        .into_iter()
        .chain(crates.libraries.iter().zip(&homes.libraries))
        .collect_vec();
    let settled =
        callers::settle(&placed.iter().map(|&(it, home)| caller(it, home)).collect_vec())?;

    let mut texts = Vec::new();
    for ((own, home), mut text) in placed.into_iter().zip(settled) {
        let used = homes.seen_from(own);
        let outer_macros = macros::Outer::of(&text, &used, &solution.text)?;
        if home.is_library() {
            text = comments::strip(&text)?;
        }
        text = paths::rewrite(&text, home, &used)?;
        text = macros::rewrite(&text, home, &outer_macros)?;
        text = keywords::escape(&text, own.target.edition)?;
        texts.push(text);
    }
    Ok(texts)
}

fn caller<'a>(own: &'a Crate, home: &'a Home) -> Caller<'a> {
    Caller { text: &own.text, home, features: &own.features, folders: &own.folders }
}

fn join(crates: &Gathered, homes: &Homes, texts: &[String]) -> Result<String> {
    let mut modules = Vec::new();
    for (library, home, text) in itertools::izip!(&crates.libraries, &homes.libraries, &texts[1..])
    {
        modules.push(join::module(library.package, home.name(), text));
    }
    // A reader meets each library before those that it uses.
    modules.reverse();
    join::join(&join::header(crates.solution.package), &texts[0], &homes.parent, &modules)
}

/// Pruning may have taken a crate's only user, so the imports are found anew.
fn bundle<'a>(text: String, crates: &Gathered<'a>) -> Result<Bundle<'a>> {
    let mut imports = Vec::new();
    if !crates.imports.is_empty() {
        let used = used_crates(&text, &crates.imports.keys().cloned().collect())?;
        imports.extend(used.iter().map(|name| crates.imports[name]));
    }
    Ok(Bundle { text, imports, uses_procedural_macro: crates.uses_procedural_macro })
}
