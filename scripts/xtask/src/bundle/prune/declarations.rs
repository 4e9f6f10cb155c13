//! The types and impls that a macro's arm, or a call's arguments, spell out.

use super::references::{Path, path_from};
use crate::bundle::syntax::{Cursor, each_token, plain};
use proc_macro2::TokenStream;
use std::collections::BTreeSet;

const ITEM_KEYWORDS: [&str; 12] = [
    "const",
    "enum",
    "extern",
    "fn",
    "macro_rules",
    "mod",
    "static",
    "struct",
    "trait",
    "type",
    "union",
    "use",
];

#[derive(Default)]
pub struct Declarations {
    /// `Mint` in `struct Mint`.
    pub fixed_types: BTreeSet<String>,
    /// `name` in `struct $name`.
    pub given_types: BTreeSet<String>,
    /// The words between each `impl` and its braces.
    impl_headers: Vec<BTreeSet<String>>,
    /// For each impl, the paths that its trait and its type spell out.
    pub impl_paths: Vec<Vec<Path>>,
    /// Whether it has any item but impls and macro calls.
    pub has_other_items: bool,
    /// The macros that it calls outside all braces.
    pub called: BTreeSet<String>,
    /// The words that may reach an impl's header through a further macro, a `use` or a `type`.
    passed_on: BTreeSet<String>,
}

impl Declarations {
    pub fn of(tokens: &TokenStream) -> Declarations {
        let mut declared = Declarations::default();
        each_token(tokens, |token| {
            let Some(word) = token.word().map(plain) else { return };
            for keyword in ["struct", "enum", "union", "trait"] {
                if token.follows(&[keyword]) {
                    declared.fixed_types.insert(word.clone());
                } else if token.follows(&[keyword, "$"]) {
                    declared.given_types.insert(word.clone());
                }
            }
            if is_passed_on(token) {
                declared.passed_on.insert(word.clone());
            }
            let is_return_type = token.follows(&["-", ">"]);
            if word == "impl" && !is_return_type {
                declared.impl_headers.extend(header(token));
                declared.impl_paths.push(paths_in_header(token));
            }
            if !is_in_item(token) {
                declared.has_other_items |= ITEM_KEYWORDS.iter().any(|keyword| token.is(keyword));
                declared.called.extend(token.macro_arguments().map(|_| word));
            }
        });
        declared
    }

    /// The words that may decide what its impls are for.
    pub fn header_words(&self) -> impl Iterator<Item = &String> {
        self.impl_headers.iter().flatten().chain(&self.passed_on)
    }

    pub fn has_type(&self) -> bool {
        !self.fixed_types.is_empty() || !self.given_types.is_empty()
    }

    pub fn has_impl_for_other_type(&self) -> bool {
        let mut headers = self.impl_headers.iter();
        headers.any(|it| it.is_disjoint(&self.fixed_types) && it.is_disjoint(&self.given_types))
    }
}

fn is_passed_on(token: Cursor) -> bool {
    let mut statement = (1..).map_while(|steps| token.back(steps)).take_while(|it| !it.is(";"));
    let is_in_alias = statement.any(|earlier| earlier.is("type"));
    let is_macro_call = token.macro_arguments().is_some() || token.follows(&["!"]);
    is_in_alias
        || is_macro_call
        || token.is_in_use()
        || token.parent.is_some_and(|it| is_passed_on(*it))
}

/// `None` if no braces follow, as for the type of an argument.
fn header(keyword: Cursor) -> Option<BTreeSet<String>> {
    let mut words = BTreeSet::new();
    for token in (1..).map_while(|steps| keyword.ahead(steps)) {
        if token.is_braces() {
            return Some(words);
        }
        each_token(&token.token().clone().into(), |inner| words.extend(inner.word().map(plain)));
    }
    None
}

/// Whether it lies in an item's braces. Those around a macro's arguments do not count.
fn is_in_item(token: Cursor) -> bool {
    token.parent.is_some_and(|it| (it.is_braces() && !it.follows(&["!"])) || is_in_item(*it))
}

/// Without the parameters and their bounds, and without what lies in brackets.
fn paths_in_header(keyword: Cursor) -> Vec<Path> {
    let tokens = (1..).map_while(|steps| keyword.ahead(steps));
    let mut tokens = tokens.take_while(|it| !it.is_braces() && !it.is("where")).peekable();
    let mut parameters = BTreeSet::new();
    let mut depth = 0;
    while let Some(token) = tokens.next_if(|token| depth > 0 || token.is("<")) {
        if token.is("<") {
            depth += 1;
        } else if token.is(">") && !token.follows(&["-"]) {
            depth -= 1;
        }
        each_token(&token.token().clone().into(), |it| parameters.extend(it.word().map(plain)));
    }
    let paths = tokens.filter(|it| !it.precedes(&["="])).filter_map(path_from);
    paths.map(|(path, _)| path).filter(|path| !parameters.contains(&path[0])).collect()
}
