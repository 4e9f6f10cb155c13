//! Keeps each macro's name meaning what it meant in its own crate.
//!
//! An exported macro always lands at the file's root, where it would clash with an import of
//! itself. So it gets a name of its own there, and its library re-exports it under the old one.
//! The solution's macros, in turn, stay in scope down to the end of the file, and the libraries
//! there have to step around them.

use super::homes::Home;
use crate::bundle::syntax::{Macro, Names, Source, attribute, each_token, plain, range};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use syn::Ident;

const STD_MACROS: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args line matches panic print println stringify \
    thread_local todo unimplemented unreachable vec write writeln";

/// What a crate's `#[macro_use] extern crate` lines bring in.
#[derive(Default)]
pub struct MacroUse {
    /// The path of each macro from an inlined crate.
    paths: BTreeMap<String, String>,
    /// The imported crates, whose macros are unknown here.
    pub imports: Vec<String>,
}

impl MacroUse {
    pub fn of(text: &str, crates: &BTreeMap<String, Home>) -> Result<MacroUse> {
        let mut found = MacroUse::default();
        for item in Names::of(&Source::new(text)?.parse()?).extern_crates {
            if let Some(macro_use) = attribute(&item.attrs, "macro_use")
                && let Some(home) = crates.get(&item.ident.to_string())
            {
                for name in home.macros.iter().filter(|name| admits(macro_use, name)) {
                    found.paths.insert(name.clone(), format!("{}::{name}", home.path));
                }
                if !home.is_library() {
                    found.imports.push(home.path.clone());
                }
            }
        }
        Ok(found)
    }
}

/// The macros that are still in scope where the text ends.
pub fn left_in_scope(text: &str) -> Result<BTreeSet<String>> {
    let file = Source::new(text)?.parse()?;
    let lasting = Names::of(&file).macros.into_iter().filter(|it| it.scope_end.is_none());
    Ok(lasting.map(|it| it.name.to_string()).collect())
}

/// The macros that a crate sees without a definition or an import of its own.
pub struct Outer<'a> {
    pub macro_use: &'a MacroUse,
    pub from_solution: &'a BTreeSet<String>,
}

/// `#[macro_use(a, b)]` admits two names, and a plain `#[macro_use]` all.
fn admits(macro_use: &syn::Attribute, name: &str) -> bool {
    match macro_use.meta.require_list() {
        Ok(list) => list.tokens.clone().into_iter().any(|token| token.to_string() == name),
        Err(_) => true,
    }
}

pub fn rewrite(text: &str, home: &Home, outer: &Outer) -> Result<String> {
    let mut source = Source::new(text)?;
    let file = source.parse()?;
    let names = Names::of(&file);
    if home.is_library() {
        for definition in names.exported() {
            rename(&mut source, definition, home);
        }
    }
    for word in bare_names(&source, &names) {
        if let Some(path) = new_path(&word, &names, home, outer) {
            source.replace(range(&word), path);
        }
    }
    Ok(source.finish())
}

fn rename(source: &mut Source, definition: &Macro, home: &Home) {
    let text = source.text;
    let name = definition.name;
    let unique = format!("__{}_{}", home.name(), plain(name));
    let conditions = definition.conditions.iter().map(|it| &text[it.clone()]).join("");
    source.insert(text.len(), format!("{conditions}pub use crate::{unique} as {name};\n"));
    source.replace(range(name), unique);
}

/// The words that may name a macro without a path: `m` in `m!()` and in `use m;`.
fn bare_names(source: &Source, names: &Names) -> Vec<Ident> {
    let lone_imports = names.imports().filter(|it| it.path.len() == 1 && it.name.is_some());
    let mut words = lone_imports.map(|it| it.path[0].clone()).collect_vec();
    each_token(&source.tokens, |token| {
        if token.macro_arguments().is_some() && !token.follows_colons() && !token.follows(&["$"]) {
            words.extend(token.word().cloned());
        }
    });
    words
}

/// `None` if the bare name still means the right macro.
fn new_path(word: &Ident, names: &Names, home: &Home, outer: &Outer) -> Option<String> {
    let name = word.to_string();
    let position = range(word).start;
    let own_export = home.is_library().then(|| format!("{}::{name}", home.path));

    let in_scope = |it: &&Macro| it.name == word && it.is_in_scope_at(position);
    if let Some(definition) = names.macros.iter().rfind(in_scope) {
        return own_export.filter(|_| definition.export.is_some());
    }
    // An exported body names its macros where it is called.
    let expands_elsewhere = home.is_library() && names.is_in_exported(position);
    if expands_elsewhere && names.exported().any(|it| it.name == word) {
        return own_export;
    }
    let is_imported = names.may_be_imported_macro(word);
    if let Some(path) = outer.macro_use.paths.get(&name).filter(|_| !is_imported) {
        return Some(path.clone());
    }
    if home.is_library() && !expands_elsewhere && outer.from_solution.contains(&name) {
        let is_std = !is_imported && STD_MACROS.split(' ').contains(&name.as_str());
        return Some(format!("{}::{name}", if is_std { "::std" } else { "self" }));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(home: &str, solution: &str, before: &str, after: &str) {
        let kit = Home { path: "crate::l::kit".into(), macros: ["a".into(), "b".into()].into() };
        let macro_use = &MacroUse::of(before, &[("kit".into(), kit)].into()).unwrap();
        let outer = Outer { macro_use, from_solution: &left_in_scope(solution).unwrap() };
        assert_eq!(rewrite(before, &Home::at(home), &outer).unwrap(), after);
    }

    #[test]
    fn an_exported_macro_gets_a_name_of_its_own() {
        check(
            "crate::l::own",
            "",
            "#[macro_export] macro_rules! m { () => {} } m!();\n",
            "#[macro_export] macro_rules! __own_m { () => {} } crate::l::own::m!();\n\
             pub use crate::__own_m as m;\n",
        );
    }

    #[test]
    fn macro_use_becomes_paths() {
        let first = "#[macro_use(a)] extern crate kit;";
        check(
            "crate",
            "",
            &format!("{first} a!(); b!();"),
            &format!("{first} crate::l::kit::a!(); b!();"),
        );
    }

    #[test]
    fn a_library_steps_around_the_solution_s_macros() {
        let solution = "macro_rules! vec { () => {} } mod a { macro_rules! print { () => {} } }";
        check("crate::l::own", solution, "vec![]; print!();", "::std::vec![]; print!();");
    }
}
