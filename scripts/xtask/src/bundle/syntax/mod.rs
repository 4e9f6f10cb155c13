//! What the passes share: looking at Rust source, and editing it in place.

pub mod conditions;
mod crates;
mod imports;
mod names;
mod source;
mod tokens;

pub use crates::{mentions, used_crates};
pub use imports::{Import, imports};
pub use names::{Macro, Names, Scope};
pub use source::Source;
pub use tokens::{Cursor, each_token};

use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// Where a node stands in its text, in bytes.
pub fn range(node: &(impl Spanned + ?Sized)) -> Range<usize> {
    node.span().byte_range()
}

/// A name without its `r#`.
pub fn plain(name: &syn::Ident) -> String {
    name.unraw().to_string()
}

pub fn attribute<'a>(attributes: &'a [syn::Attribute], name: &str) -> Option<&'a syn::Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// The names and keywords in a text, outside its comments and literals.
pub fn words(text: &str) -> Result<BTreeSet<String>> {
    let mut words = BTreeSet::new();
    each_token(&Source::new(text)?.tokens, |token| words.extend(token.word().map(plain)));
    Ok(words)
}
