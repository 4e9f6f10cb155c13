//! A walk over tokens. Unlike one over the syntax tree, it reaches into macros.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// A `::` is two tokens.
const COLONS: usize = 2;

/// A token among those in the same brackets.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    siblings: &'a [TokenTree],
    index: usize,
    /// The brackets around it.
    pub parent: Option<&'a Cursor<'a>>,
}

/// Visits every token at any depth, in the order of the text.
pub fn each_token(stream: &TokenStream, mut visit: impl FnMut(Cursor)) {
    fn walk(stream: TokenStream, parent: Option<&Cursor>, visit: &mut dyn FnMut(Cursor)) {
        let siblings = Vec::from_iter(stream);
        for index in 0..siblings.len() {
            let cursor = Cursor { siblings: &siblings, index, parent };
            visit(cursor);
            if let Some(group) = cursor.group() {
                walk(group.stream(), Some(&cursor), visit);
            }
        }
    }
    walk(stream.clone(), None, &mut visit);
}

impl<'a> Cursor<'a> {
    pub fn token(self) -> &'a TokenTree {
        &self.siblings[self.index]
    }

    pub fn range(self) -> Range<usize> {
        self.token().span().byte_range()
    }

    /// From this token to the end of so many more.
    pub fn range_with(self, more: usize) -> Option<Range<usize>> {
        Some(self.range().start..self.ahead(more)?.range().end)
    }

    /// Whether this is the `#` of an attribute of that name.
    pub fn is_attribute(self, name: &str) -> bool {
        let inside = self.ahead(1).filter(|_| self.is("#")).and_then(Cursor::group);
        inside
            .and_then(|it| it.stream().into_iter().next())
            .is_some_and(|it| it.to_string() == name)
    }

    pub fn word(self) -> Option<&'a Ident> {
        if let TokenTree::Ident(word) = self.token() { Some(word) } else { None }
    }

    pub fn group(self) -> Option<&'a Group> {
        if let TokenTree::Group(group) = self.token() { Some(group) } else { None }
    }

    pub fn is_braces(self) -> bool {
        self.group().is_some_and(|group| group.delimiter() == Delimiter::Brace)
    }

    pub fn ahead(self, steps: usize) -> Option<Cursor<'a>> {
        let index = self.index + steps;
        (index < self.siblings.len()).then_some(Cursor { index, ..self })
    }

    pub fn back(self, steps: usize) -> Option<Cursor<'a>> {
        Some(Cursor { index: self.index.checked_sub(steps)?, ..self })
    }

    /// Whether this is that word or punctuation mark. A macro's `$mod` is no `mod`.
    pub fn is(self, word: &str) -> bool {
        match self.token() {
            TokenTree::Ident(ident) => ident == word && (word == "crate" || !self.follows(&["$"])),
            TokenTree::Punct(punct) => word.len() == 1 && word.starts_with(punct.as_char()),
            _ => false,
        }
    }

    /// Whether these come right before it.
    pub fn follows(self, words: &[&str]) -> bool {
        let mut words = words.iter().rev().zip(1..);
        words.all(|(word, steps)| self.back(steps).is_some_and(|token| token.is(word)))
    }

    /// Whether these come right after it.
    pub fn precedes(self, words: &[&str]) -> bool {
        let mut words = words.iter().zip(1..);
        words.all(|(word, steps)| self.ahead(steps).is_some_and(|token| token.is(word)))
    }

    pub fn follows_colons(self) -> bool {
        self.colons_before().is_some()
    }

    pub fn precedes_colons(self) -> bool {
        self.ahead(1).is_some_and(Cursor::begins_colons)
    }

    /// `b`, if this is the `a` of `a::b`.
    pub fn after_colons(self) -> Option<Cursor<'a>> {
        self.ahead(COLONS + 1).filter(|_| self.precedes_colons())
    }

    /// The first colon, if this is the `b` of `::b`.
    pub fn colons_before(self) -> Option<Cursor<'a>> {
        self.back(COLONS).filter(|first| first.begins_colons())
    }

    /// True of `::`, and false of the first colon in `x: ::std::fs::File`.
    fn begins_colons(self) -> bool {
        let is_joint =
            matches!(self.token(), TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
        is_joint && self.is(":") && self.precedes(&[":"])
    }

    /// Whether this goes on with a path, as `b` does in `a::b` but not in `return ::b`.
    pub fn continues_path(self) -> bool {
        let Some(before) = self.colons_before().and_then(|colons| colons.back(1)) else {
            return false;
        };
        let is_name = syn::parse2::<Ident>(before.token().clone().into()).is_ok();
        let is_module = ["crate", "self", "Self", "super"].iter().any(|word| before.is(word));
        (is_name || is_module || before.follows(&["$"])) && !before.follows(&["'"])
    }

    /// The arguments, if this is the name in a macro call.
    pub fn macro_arguments(self) -> Option<&'a Group> {
        self.word().filter(|_| self.precedes(&["!"]))?;
        self.ahead(2)?.group()
    }

    /// The innermost macro that has this among its arguments.
    pub fn called_macro(self) -> Option<&'a Ident> {
        let name = self.parent?.back(2).filter(|name| name.macro_arguments().is_some());
        name.and_then(Cursor::word).or_else(|| self.parent?.called_macro())
    }

    /// Whether this is the `crate` of `pub(crate)`.
    pub fn is_crate_visibility(self) -> bool {
        self.is("crate") && self.index == 0 && self.is_in_visibility()
    }

    /// True inside `pub(super)` and `pub(in a::b)`, and false inside the field `pub (a::B, C)`.
    pub fn is_in_visibility(self) -> bool {
        let first = Cursor { index: 0, ..self };
        let follows_pub = self.parent.is_some_and(|it| it.follows(&["pub"]));
        let is_module = ["crate", "self", "super"].iter().any(|word| first.is(word));
        follows_pub && (first.is("in") || (is_module && self.siblings.len() == 1))
    }

    /// Whether this lies between an attribute's square brackets.
    pub fn is_in_attribute(self) -> bool {
        self.parent.is_some_and(|parent| {
            let is_square = parent.group().is_some_and(|it| it.delimiter() == Delimiter::Bracket);
            let after_hash = parent.follows(&["#"]) || parent.follows(&["#", "!"]);
            (is_square && after_hash) || parent.is_in_attribute()
        })
    }

    /// Whether this lies in a `use`, after the keyword.
    pub fn is_in_use(self) -> bool {
        let earlier = (1..).map_while(|steps| self.back(steps));
        let mut in_path = earlier.take_while(|it| it.group().is_none() && !it.is(";"));
        let is_keyword = |token: Cursor| token.is("use") && !token.precedes(&["<"]);
        if in_path.any(is_keyword) {
            return true;
        }
        let opens_list = |parent: &&Cursor| parent.follows_colons() || parent.follows(&["use"]);
        self.parent.filter(opens_list).is_some_and(|parent| parent.is_in_use())
    }
}
