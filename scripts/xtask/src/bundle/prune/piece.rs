//! A piece of the file, which stays or goes as a whole.

use super::declarations::Declarations;
use super::references::{Path, References};
use crate::bundle::syntax::{plain, range};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::ops::Range;
use syn::Visibility;

/// An index into `Outline::pieces`.
pub type Id = usize;

/// The file itself, which is its own parent.
pub const ROOT: Id = 0;

#[derive(Default)]
pub struct Piece {
    pub kind: Kind,
    pub name: Option<String>,
    pub is_private: bool,
    pub range: Range<usize>,
    /// Its own, without its children's.
    pub references: References,
    // `Outline::add` fills in the rest.
    pub parent: Id,
    pub children: Vec<Id>,
    pub module: Id,
    pub is_in_library: bool,
    /// Whether it or a piece around it holds a `cfg` that is left to the judge's compiler.
    pub is_conditional: bool,
}

#[derive(Default)]
pub enum Kind {
    Module,
    /// A `use`, or a list in one.
    UseList,
    Import(Path),
    Glob(Path),
    Type,
    /// `meaning` holds the paths on its right side.
    Alias {
        meaning: Vec<Path>,
    },
    /// `members` is `None` if a macro writes some.
    Trait {
        members: Option<Vec<String>>,
    },
    /// A function, a constant, a static or an `extern crate`.
    #[default]
    Plain,
    /// `header` holds the paths in its trait and its type.
    Impl {
        header: Vec<Path>,
        is_of_trait: bool,
    },
    /// A function or a constant in an impl of no trait, or a function that a trait provides.
    Method,
    Macro {
        is_exported: bool,
    },
    Arm(Declarations),
    /// Named after its first argument, which it may declare.
    MacroCall(Declarations),
    /// What takes effect without being named, such as a `#[global_allocator]`.
    Effect,
}

impl Piece {
    pub fn new(kind: Kind, code: &impl ToTokens) -> Piece {
        Piece { kind, range: range(code), references: References::of(code), ..Piece::default() }
    }

    /// A piece with children. `own` is the code that belongs to none of them.
    pub fn around(kind: Kind, code: &impl ToTokens, own: TokenStream) -> Piece {
        Piece { kind, range: range(code), references: References::of(&own), ..Piece::default() }
    }

    pub fn named(self, name: &syn::Ident, visibility: &Visibility) -> Piece {
        let is_private = matches!(visibility, Visibility::Inherited);
        Piece { name: Some(plain(name)), is_private, ..self }
    }
}
