//! From a crate to one file. `Bundler::assemble` lists the passes in their order, and `rewrite`
//! those that each crate goes through alone.

use super::check::Checker;
use super::gather::{Crate, Gathered, Registry, gather};
use super::judges::Judges;
use super::prune::{Pruned, prune};
use super::rewrite::callers::{self, Caller};
use super::rewrite::homes::{Home, Homes};
use super::rewrite::macros::{self, MacroUse, Outer};
use super::rewrite::{comments, join, keywords, layout, paths};
use super::syntax::used_crates;
use crate::compiler::Compiler;
use crate::fault::blame;
use crate::workspace::Workspace;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::iter::{once, zip};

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
    pub libraries: Vec<&'a Package>,
    pub uses_procedural_macro: bool,
    pub is_pruned: bool,
}

impl<'a> Bundler<'a> {
    pub fn new(workspace: &'a Workspace, registry: Registry) -> Result<Bundler<'a>> {
        let judges = Judges::load(&workspace.root)?;
        Ok(Bundler { workspace, judges, compiler: Compiler::find(&workspace.root)?, registry })
    }

    pub fn assemble(&'a self, problem: &'a Package, target: &'a Target) -> Result<Bundle<'a>> {
        let crates = gather(self.workspace, &self.judges, problem, target, self.registry);
        let mut crates = crates.map_err(blame)?;
        let homes = Homes::assign(&crates)?;
        settle_macro_bodies(&mut crates, &homes)?;
        let (solution, modules) = rewrite(&crates, &homes)?;
        let whole = join::join(&join::header(problem), &solution, &homes.parent, &modules)?;
        let probe = |text: &str| Checker::new(self, problem).probe(&bundle(text.into(), &crates)?);
        let (text, is_pruned) = match prune(&whole, &homes.parent, &probe)? {
            Pruned::Smaller(text) => (text, true),
            Pruned::Failed => (whole, false),
        };
        let text = join::allow_unsafe(&text, &homes.parent)?;
        let text = layout::with_tabs(&text)?;
        let text = layout::tidy(&text)?;
        Ok(Bundle { is_pruned, ..bundle(text, &crates)? })
    }
}

/// Returns the solution's text, and each library as a module.
fn rewrite(crates: &Gathered, homes: &Homes) -> Result<(String, Vec<String>)> {
    let from_solution = &macros::left_in_scope(&crates.solution.text)?;
    let relocate = |own: &Crate, home: &Home, text: &str| {
        let used = homes.seen_from(own);
        let macro_use = MacroUse::of(text, &used)?;
        let text = paths::rewrite(text, home, &used)?;
        let text = macros::rewrite(&text, home, &Outer { macro_use: &macro_use, from_solution })?;
        anyhow::Ok((text, macro_use.imports))
    };
    // The solution's own `#[macro_use]` lines stand at the root already.
    let (mut solution, _) = relocate(&crates.solution, &homes.solution, &crates.solution.text)?;

    let mut modules = Vec::new();
    // A reader meets each library before those that it uses.
    for (library, home) in zip(&crates.libraries, &homes.libraries).rev() {
        let text = comments::strip(&library.text)?;
        let (text, macro_imports) = relocate(library, home, &text)?;
        solution.extend(macro_imports.iter().map(|import| join::macro_use(import)));
        let text = keywords::escape(&text, library.target.edition)?;
        modules.push(join::module(library.package, home.name(), &text));
    }
    Ok((solution, modules))
}

fn settle_macro_bodies(crates: &mut Gathered, homes: &Homes) -> Result<()> {
    let all = once(&crates.solution).chain(&crates.libraries);
    let callers = zip(all, once(&homes.solution).chain(&homes.libraries)).map(|(own, home)| {
        Caller { text: &own.text, home, features: &own.features, folders: &own.folders }
    });
    let texts = callers::settle(&callers.collect_vec())?;
    for (own, text) in zip(once(&mut crates.solution).chain(&mut crates.libraries), texts) {
        own.text = text;
    }
    Ok(())
}

/// Pruning may have taken a crate's only user, so the imports are found anew.
fn bundle<'a>(text: String, crates: &Gathered<'a>) -> Result<Bundle<'a>> {
    let mut imports = Vec::new();
    if !crates.imports.is_empty() {
        let used = used_crates(&text, &crates.imports.keys().cloned().collect())?;
        imports.extend(used.iter().map(|name| crates.imports[name]));
    }
    Ok(Bundle {
        text,
        imports,
        libraries: crates.libraries.iter().map(|library| library.package).collect(),
        uses_procedural_macro: crates.uses_procedural_macro,
        is_pruned: true,
    })
}
