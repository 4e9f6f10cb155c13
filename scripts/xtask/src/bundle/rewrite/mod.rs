//! The passes that let crates live as modules of one file. Each takes text and returns text.

mod callers;
mod comments;
mod homes;
mod join;
mod keywords;
pub mod lints;
mod macros;
mod paths;

use super::gather::Gathered;
use super::syntax::words;
use anyhow::Result;
use callers::Caller;
use homes::{Home, assign, claim, seen_from};
use itertools::{Itertools, izip};
use macros::MacroUse;
use std::iter::zip;

/// Returns the whole file, and the name of the module that holds its libraries. In there, their
/// names cannot clash with the solution's.
pub fn rewrite(crates: &Gathered) -> Result<(String, String)> {
    let parent = claim("libs", &mut words(&crates.solution().text)?);
    let by_package = assign(crates, &parent)?;
    let homes = crates.libraries().iter().map(|library| by_package[&library.package.id].clone());
    let homes = homes.chain([Home::at("crate")]).collect_vec();
    let callers = zip(&crates.inlined, &homes).map(|(own, home)| Caller {
        text: &own.text,
        home,
        features: &own.features,
        folders: &own.folders,
    });
    let texts = callers::fit_macros(&callers.collect_vec())?;

    let mut solution = String::new();
    let mut modules = Vec::new();
    // A reader meets each crate before those that it uses.
    for (own, home, mut text) in izip!(&crates.inlined, &homes, texts).rev() {
        let used = seen_from(own, &by_package);
        let macro_use = MacroUse::of(&text, &used)?;
        if home.is_library() {
            text = comments::strip(&text)?;
        }
        text = paths::rewrite(&text, home, &used)?;
        text = macros::rewrite(&text, home, &macro_use)?;
        if home.is_library() {
            text = keywords::escape(&text)?;
            modules.push(join::module(own.package, home.name(), &text));
            solution.extend(macro_use.imports.iter().map(|import| join::macro_use(import)));
        } else {
            solution = lints::soften_forbid(&text)?;
        }
    }
    let file = join::file(crates.solution().package, &solution, &parent, &modules.join("\n"))?;
    Ok((file, parent))
}
