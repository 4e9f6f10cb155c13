//! Where code names other crates.

use super::{Cursor, Names, Source, each_token};
use anyhow::Result;
use proc_macro2::TokenStream;
use std::collections::BTreeSet;
use std::ops::Range;

/// A crate's name at the start of a path.
pub struct Mention {
    pub name: String,
    /// With the `::` before it, if there is one.
    pub range: Range<usize>,
}

pub struct ExternCrate {
    pub name: String,
    pub alias: Option<String>,
    /// Where it begins, after its attributes.
    pub start: usize,
    /// `extern crate name`.
    pub head: Range<usize>,
    pub macro_use: Option<Range<usize>>,
}

/// Those of the `offered` crates that the text uses. A bare name counts only for the `passable`.
pub fn used_crates(
    text: &str,
    offered: &BTreeSet<String>,
    passable: &BTreeSet<String>,
) -> Result<BTreeSet<String>> {
    let source = Source::new(text)?;
    let file = source.parse()?;
    let names = Names::of(&file);
    let by_path = mentions(&source, &names, offered).into_iter().map(|mention| mention.name);
    let by_macro = passed_to_macros(&source, passable).into_iter().map(|mention| mention.name);
    let by_extern = extern_crates(&source.tokens).into_iter().map(|item| item.name);
    Ok(by_path.chain(by_macro).chain(by_extern).filter(|name| offered.contains(name)).collect())
}

/// Crates' bare names in a macro's arguments. Each may be a variable instead.
pub fn passed_to_macros(source: &Source, crates: &BTreeSet<String>) -> Vec<Mention> {
    let mut passed = Vec::new();
    each_token(&source.tokens, |token| {
        let name = token.word().map(ToString::to_string).filter(|name| crates.contains(name));
        if let Some(name) = name
            && token.called_macro().is_some()
            && !token.follows_colons()
            && !token.precedes_colons()
        {
            passed.push(Mention { name, range: token.range() });
        }
    });
    passed
}

/// Finds those in a macro's body too. As an argument, one may be matched word for word.
pub fn extern_crates(tokens: &TokenStream) -> Vec<ExternCrate> {
    let mut found = Vec::new();
    each_token(tokens, |keyword| {
        let name =
            keyword.ahead(2).filter(|_| keyword.is("extern") && keyword.precedes(&["crate"]));
        let Some(name) = name.filter(|it| it.word().is_some() && it.called_macro().is_none())
        else {
            return;
        };
        let alias = name.ahead(2).filter(|_| name.precedes(&["as"]));
        let mut item = ExternCrate {
            name: name.token().to_string(),
            alias: alias.map(|alias| alias.token().to_string()),
            start: keyword.range().start,
            head: keyword.range().start..name.range().end,
            macro_use: None,
        };
        let earlier = (1..).map_while(|steps| keyword.back(steps));
        for token in earlier.take_while(|it| !it.is(";") && !it.is_braces()) {
            if token.is("pub") {
                item.start = token.range().start;
            } else if token.is_attribute("macro_use") {
                item.macro_use = token.range_with(1);
            }
        }
        found.push(item);
    });
    found
}

pub fn mentions(source: &Source, names: &Names, crates: &BTreeSet<String>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    each_token(&source.tokens, |token| {
        let Some(word) = token.word() else { return };
        let name = word.to_string();
        if !crates.contains(&name) || !begins_path(token) {
            return;
        }
        if let Some(colons) = token.colons_before() {
            mentions.push(Mention { name, range: colons.range().start..token.range().end });
        } else if !names.is_declared(word) && !names.comes_by_glob(word) {
            mentions.push(Mention { name, range: token.range() });
        }
    });
    mentions
}

fn begins_path(token: Cursor) -> bool {
    if token.continues_path() || token.follows(&["$"]) || is_in_branch(token) {
        return false;
    }
    let goes_on = token.precedes_colons() && !token.precedes(&[":", ":", "<"]);
    // In a `use`, a lone word is a path too.
    goes_on || (token.is_in_use() && !token.follows(&["as"]))
}

/// Whether the token lies in the braces of `use a::{…}`.
fn is_in_branch(token: Cursor) -> bool {
    token.parent.is_some_and(|list| list.continues_path() || is_in_branch(*list))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uses_kit(text: &str) -> bool {
        !used_crates(text, &["kit".into()].into(), &[].into()).unwrap().is_empty()
    }

    #[test]
    fn a_path_an_import_or_an_extern_crate_uses_a_crate() {
        for text in [
            "fn f() { kit::g() }",
            "fn f() { println!(\"{}\", kit::N) }",
            "fn f(x: &'static ::kit::T) {}",
            "use kit;",
            "use {std::{fmt, io}, kit as k};",
            "use ::{kit::A};",
            "extern crate kit as k;",
            "mod kit {} fn f() { return ::kit::g() }",
        ] {
            assert!(uses_kit(text), "{text}");
        }
    }

    #[test]
    fn a_look_alike_does_not() {
        for text in [
            "// kit::g\nconst A: &str = \"kit::g\";",
            "fn f(kit: u8) { bag.kit::<u8>(kit) }",
            "use own::{kit::A, b::{kit}};",
            "use own as kit;",
            "use own::A; fn f() { kit }",
            "mod kit {} fn f() { kit::g() }",
            "mod kit {} mod below { use super::*; fn f() { kit::g() } }",
            "macro_rules! m { ($kit:ident) => { $kit::g() } }",
        ] {
            assert!(!uses_kit(text), "{text}");
        }
    }
}
