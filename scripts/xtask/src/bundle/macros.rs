//! Keeps each macro's name meaning what it meant in its own crate.
//!
//! An exported macro always lands at the file's root, where it would clash with an import of
//! itself. So it gets a name of its own there, and its library re-exports it under the old one.
//! The solution's macros, in turn, stay in scope down to the end of the file, and the libraries
//! there have to step around them.

use super::names::{Names, imports};
use super::source::{Source, each_token, follows, range, spells};
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Ident, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

const STD_MACROS: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args line matches panic print println stringify \
    thread_local todo unimplemented unreachable vec write writeln";

/// The macros that are still in scope where the text ends.
pub fn left_in_scope(text: &str) -> Result<BTreeSet<String>> {
    let (_, file) = Source::parse(text)?;
    let lasting = Names::of(&file).macros.into_iter().filter(|it| it.scope.end == usize::MAX);
    Ok(lasting.map(|it| it.name.to_string()).collect())
}

/// `home` is the path of a library's module, and `None` for the solution. `by_macro_use` gives the
/// paths of the macros that an `extern crate` brought in. Returns the text and what it exports.
pub fn rewrite(
    text: &str,
    home: Option<&str>,
    by_macro_use: &BTreeMap<String, String>,
    solution_macros: &BTreeSet<String>,
) -> Result<(String, BTreeSet<String>)> {
    let (mut source, file) = Source::parse(text)?;
    let names = Names::of(&file);
    let exported = names.macros.iter().filter(|it| it.is_exported && home.is_some()).collect_vec();
    let library = home.and_then(|home| home.rsplit("::").next()).unwrap_or_default();
    for definition in &exported {
        let name = definition.name;
        let unique = format!("__{library}_{}", syn::ext::IdentExt::unraw(name));
        let conditions = definition.conditions.iter().map(|it| &text[it.clone()]).join("");
        source.replace(
            text.len()..text.len(),
            format!("{conditions}pub use crate::{unique} as {name};\n"),
        );
        source.replace(range(name), unique);
    }

    let new_path = |word: &Ident| {
        let (name, at) = (word.to_string(), range(word).start);
        let own = home.map(|home| format!("{home}::{name}"));
        // An exported body names its macros where it is called.
        let in_exported = home.is_some() && names.exported_at(at).is_some();
        match names.macros.iter().rfind(|it| it.name == word && it.scope.contains(&at)) {
            Some(definition) => own.filter(|_| definition.is_exported),
            None if in_exported && exported.iter().any(|it| it.name == word) => own,
            None if !names.is_imported(word) && by_macro_use.contains_key(&name) => {
                by_macro_use.get(&name).cloned()
            }
            None if home.is_some() && !in_exported && solution_macros.contains(&name) => {
                let is_std =
                    !names.is_imported(word) && STD_MACROS.split(' ').contains(&name.as_str());
                Some(format!("{}::{name}", if is_std { "::std" } else { "self" }))
            }
            None => None,
        }
    };
    let lone_imports = names
        .uses
        .iter()
        .flat_map(|item| imports(item))
        .filter(|it| it.path.len() == 1 && it.name.is_some());
    let mut words = lone_imports.map(|it| it.path[0].clone()).collect_vec();
    each_token(source.tokens.clone(), &mut |tokens, index| {
        if let [TokenTree::Ident(word), _, TokenTree::Group(_), ..] = &tokens[index..]
            && spells(tokens, index + 1, &["!"])
            && !follows(tokens, index, &[":", ":"])
            && !follows(tokens, index, &["$"])
        {
            words.push(word.clone());
        }
    });
    for word in &words {
        if let Some(path) = new_path(word) {
            source.replace(range(word), path);
        }
    }
    Ok((source.finish(), exported.iter().map(|it| it.name.to_string()).collect()))
}
