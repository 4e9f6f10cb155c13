//! The conditions of `cfg`, `cfg_attr` and `cfg!`.

use super::{Cursor, each_token, range};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

// Spellings of true and false that every compiler accepts.
pub const TRUE: &str = "all()";
pub const FALSE: &str = "any()";

/// Every condition's place and text, in macros too.
pub fn find(tokens: &TokenStream) -> Vec<(Range<usize>, String)> {
    let mut found = Vec::new();
    each_token(tokens, |token| {
        if is_attribute_list(token) || token.follows(&["cfg", "!"]) {
            found.extend(first_argument(token));
        } else if is_passed_on(token) {
            // Without a feature, it may be a call of a function.
            found.extend(first_argument(token).filter(|(_, text)| text.contains("feature=\"")));
        }
    });
    found
}

/// Whether this token lets the judge's compiler see other code than ours does.
pub fn hides_code(token: Cursor) -> bool {
    let is_open = |(_, text): (_, String)| ![TRUE, FALSE].contains(&text.as_str());
    let is_list = is_attribute_list(token) || is_passed_on(token);
    token.is("cfg_select") || (is_list && first_argument(token).is_some_and(is_open))
}

fn is_attribute_list(token: Cursor) -> bool {
    (token.follows(&["cfg"]) || token.follows(&["cfg_attr"])) && token.is_in_attribute()
}

/// `cfg(…)` as a whole argument of a macro, which will put it in an attribute.
fn is_passed_on(token: Cursor) -> bool {
    let begins_argument = token.back(2).is_none_or(|before| before.is(","));
    let is_quoted = token.called_macro().is_none_or(|name| name == "stringify");
    token.follows(&["cfg"]) && begins_argument && !is_quoted
}

fn first_argument(list: Cursor) -> Option<(Range<usize>, String)> {
    let first = split_at_commas(list.group()?.stream()).into_iter().next()?;
    Some((extent(&first), spelled(first)))
}

/// As a manifest would have it: with plain strings, and no comma at the end of a list.
fn spelled(tokens: Vec<TokenTree>) -> String {
    let spell = |token: TokenTree| match (&token, syn::parse2::<syn::LitStr>(token.clone().into()))
    {
        (TokenTree::Group(list), _) => {
            format!("({})", split_at_commas(list.stream()).into_iter().map(spelled).join(", "))
        }
        (_, Ok(string)) => format!("{:?}", string.value()),
        _ => token.to_string(),
    };
    tokens.into_iter().map(spell).join("")
}

pub fn split_at_commas(list: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list.into_iter().collect_vec();
    let parts = tokens.split(|token| matches!(token, TokenTree::Punct(p) if p.as_char() == ','));
    parts.filter(|part| !part.is_empty()).map(Vec::from).collect()
}

/// From the first token to the last.
pub fn extent(tokens: &[TokenTree]) -> Range<usize> {
    range(&tokens[0]).start..range(&tokens[tokens.len() - 1]).end
}
