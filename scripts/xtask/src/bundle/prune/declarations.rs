//! The types and impls that a macro's arm, or a call's arguments, spell out.

use crate::bundle::syntax::{Cursor, each_token, plain};
use proc_macro2::TokenStream;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Declarations {
    /// `Mint` in `struct Mint`.
    pub fixed_types: BTreeSet<String>,
    /// `name` in `struct $name`.
    pub given_types: BTreeSet<String>,
    /// The words between each `impl` and its braces.
    impl_headers: Vec<BTreeSet<String>>,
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
