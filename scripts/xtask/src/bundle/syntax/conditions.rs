//! The conditions of `cfg`, `cfg_attr` and `cfg!`.

use super::{Cursor, each_token, range};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::fmt;
use std::ops::Range;

// Spellings of true and false that every compiler accepts.
pub const TRUE: &str = "all()";
pub const FALSE: &str = "any()";

#[derive(PartialEq)]
pub enum Condition {
    Known(bool),
    Feature(String),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// Such as `unix`, `target_os = "linux"`, or a macro's `$condition`.
    Other(String),
}

/// Every condition and its place, in macros too.
pub fn find(tokens: &TokenStream) -> Vec<(Range<usize>, Condition)> {
    let mut found = Vec::new();
    each_token(tokens, |token| {
        if let Some(group) = token.group()
            && (is_attribute_list(token) || token.follows(&["cfg", "!"]))
            && let Some(first) = split_at_commas(group.stream()).first()
        {
            found.push((extent(first), parse(first)));
        }
    });
    found
}

/// Whether this token lets the judge's compiler see other code than ours does.
pub fn hides_code(token: Cursor) -> bool {
    match token.group() {
        Some(list) if is_attribute_list(token) => {
            let arguments = split_at_commas(list.stream());
            !matches!(arguments.first().map(|first| parse(first)), Some(Condition::Known(_)))
        }
        _ => token.is("cfg_select"),
    }
}

fn is_attribute_list(token: Cursor) -> bool {
    (token.follows(&["cfg"]) || token.follows(&["cfg_attr"])) && token.is_in_attribute()
}

fn parse(tokens: &[TokenTree]) -> Condition {
    let other = || Condition::Other(TokenStream::from_iter(tokens.to_vec()).to_string());
    match tokens {
        [TokenTree::Ident(name)] if name == "true" => Condition::Known(true),
        [TokenTree::Ident(name)] if name == "false" => Condition::Known(false),
        [TokenTree::Ident(key), _equals, TokenTree::Literal(value)] if key == "feature" => {
            match syn::Lit::new(value.clone()) {
                syn::Lit::Str(name) => Condition::Feature(name.value()),
                _ => other(),
            }
        }
        [TokenTree::Ident(name), TokenTree::Group(list)] if !list.to_string().contains('$') => {
            let mut parts = split_at_commas(list.stream()).iter().map(|it| parse(it)).collect_vec();
            match (name.to_string().as_str(), parts.len()) {
                ("all", 0) => Condition::Known(true),
                ("any", 0) => Condition::Known(false),
                ("all", _) => Condition::All(parts),
                ("any", _) => Condition::Any(parts),
                ("not", 1) => Condition::Not(parts.remove(0).into()),
                _ => other(),
            }
        }
        _ => other(),
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Condition::Known(true) => f.write_str(TRUE),
            Condition::Known(false) => f.write_str(FALSE),
            Condition::Feature(name) => write!(f, "feature = {name:?}"),
            Condition::Not(part) => write!(f, "not({part})"),
            Condition::All(parts) => write!(f, "all({})", parts.iter().join(", ")),
            Condition::Any(parts) => write!(f, "any({})", parts.iter().join(", ")),
            Condition::Other(text) => f.write_str(text),
        }
    }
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
