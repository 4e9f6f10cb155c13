//! Cuts the file into a tree of pieces.

use super::declarations::Declarations;
use super::piece::{Id, Kind, Piece, ROOT};
use super::references::paths_in_type;
use crate::bundle::syntax::{attribute, imports, plain, range};
use itertools::{Either, Itertools};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::{ImplItem, Item, TraitItem, Visibility};

pub struct Outline {
    /// Each stands after its parent.
    pub pieces: Vec<Piece>,
}

impl Outline {
    /// `libraries` names the module that holds them.
    pub fn of(file: &syn::File, libraries: &str) -> Outline {
        let mut outline =
            Outline { pieces: vec![Piece { kind: Kind::Module, ..Piece::default() }] };
        for item in &file.items {
            let first = outline.pieces.len();
            outline.add_item(ROOT, item);
            if matches!(item, Item::Mod(module) if module.ident == libraries) {
                outline.pieces[first..].iter_mut().for_each(|piece| piece.is_in_library = true);
            }
        }
        outline
    }

    /// The innermost one, which is the last that holds the place.
    pub fn piece_at(&self, place: usize) -> Id {
        self.pieces.iter().rposition(|piece| piece.range.contains(&place)).unwrap_or(ROOT)
    }

    fn add(&mut self, parent: Id, piece: Piece) -> Id {
        let id = self.pieces.len();
        let outer = &mut self.pieces[parent];
        outer.children.push(id);
        let module = if let Kind::Module = outer.kind { parent } else { outer.module };
        let is_conditional = outer.is_conditional || piece.references.has_condition;
        self.pieces.push(Piece { parent, module, is_conditional, ..piece });
        id
    }

    fn add_item(&mut self, module: Id, item: &Item) {
        match item {
            Item::Mod(inner) => self.add_module(module, inner),
            Item::Use(item) => self.add_use(module, item),
            Item::Impl(block) => self.add_impl(module, block),
            Item::Trait(item) => self.add_trait(module, item),
            Item::Macro(item @ syn::ItemMacro { ident: Some(name), .. }) => {
                self.add_macro(module, name, item)
            }
            _ => {
                self.add(module, childless(item));
            }
        }
    }

    fn add_module(&mut self, parent: Id, module: &syn::ItemMod) {
        let attributes = &module.attrs;
        let piece = Piece::around(Kind::Module, module, quote!(#(#attributes)*));
        let id = self.add(parent, piece.named(&module.ident, &module.vis));
        for item in module.content.iter().flat_map(|(_, items)| items) {
            self.add_item(id, item);
        }
    }

    fn add_use(&mut self, module: Id, item: &syn::ItemUse) {
        let attributes = &item.attrs;
        let whole = self.add(module, Piece::around(Kind::UseList, item, quote!(#(#attributes)*)));
        let mut lists = HashMap::new();
        for import in imports(item) {
            let mut branches = import.branches.iter().map(range);
            let own = branches.next_back().unwrap_or(range(&item.tree));
            let mut parent = whole;
            for range in branches {
                let list = Piece { kind: Kind::UseList, range: range.clone(), ..Piece::default() };
                parent = *lists.entry(range).or_insert_with(|| self.add(parent, list));
            }
            let path = import.path.into_iter().map(plain).collect();
            let leaf = Piece {
                kind: if import.name.is_some() { Kind::Import(path) } else { Kind::Glob(path) },
                name: import.name.map(plain),
                is_private: matches!(item.vis, Visibility::Inherited),
                range: own,
                ..Piece::default()
            };
            self.add(parent, leaf);
        }
    }

    fn add_impl(&mut self, module: Id, block: &syn::ItemImpl) {
        let syn::ItemImpl { attrs, generics, self_ty, .. } = block;
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let header = paths_in_type(&quote!(#trait_path for #self_ty), generics);
        let kind = Kind::Impl { header, is_of_trait: trait_path.is_some() };
        if trait_path.is_some() {
            self.add(module, Piece::new(kind, block));
            return;
        }

        let bounds = &generics.where_clause;
        let id = self
            .add(module, Piece::around(kind, block, quote!(#(#attrs)* #generics #self_ty #bounds)));
        for member in &block.items {
            let piece = Piece::new(Kind::Method, member);
            let piece = match member {
                ImplItem::Fn(member) => piece.named(&member.sig.ident, &member.vis),
                ImplItem::Const(member) => piece.named(&member.ident, &member.vis),
                _ => piece,
            };
            self.add(id, piece);
        }
    }

    fn add_trait(&mut self, module: Id, item: &syn::ItemTrait) {
        let syn::ItemTrait { attrs, generics, supertraits, ident, vis, .. } = item;
        let (provided, required): (Vec<_>, Vec<_>) =
            item.items.iter().partition_map(|it| match it {
                TraitItem::Fn(method) if method.default.is_some() => Either::Left(method),
                _ => Either::Right(it),
            });
        let bounds = &generics.where_clause;
        let own = quote!(#(#attrs)* #generics #supertraits #bounds #(#required)*);
        let kind = Kind::Trait { members: members(item) };
        let id = self.add(module, Piece::around(kind, item, own).named(ident, vis));
        for method in provided {
            self.add(id, Piece::new(Kind::Method, method).named(&method.sig.ident, vis));
        }
    }

    fn add_macro(&mut self, module: Id, name: &syn::Ident, item: &syn::ItemMacro) {
        let attributes = &item.attrs;
        let kind = Kind::Macro { is_exported: attribute(attributes, "macro_export").is_some() };
        let piece = Piece::around(kind, item, quote!(#(#attributes)*));
        let id = self.add(module, Piece { name: Some(plain(name)), ..piece });
        let tokens = Vec::from_iter(item.mac.tokens.clone());
        // An arm is five tokens: `(…)`, `=`, `>`, `{…}` and `;`.
        for arm in tokens.chunks(5) {
            if let [matcher, _, _, body, ..] = arm {
                let range = range(matcher).start..range(body).end;
                let kind = Kind::Arm(Declarations::of(&inside(body)));
                self.add(id, Piece { range, ..Piece::new(kind, body) });
            }
        }
    }
}

fn inside(brackets: &TokenTree) -> TokenStream {
    match brackets {
        TokenTree::Group(group) => group.stream(),
        other => other.to_token_stream(),
    }
}

fn childless(item: &Item) -> Piece {
    let (kind, name, visibility) = match item {
        Item::Struct(item) => (Kind::Type, &item.ident, &item.vis),
        Item::Enum(item) => (Kind::Type, &item.ident, &item.vis),
        Item::Union(item) => (Kind::Type, &item.ident, &item.vis),
        Item::Type(item) => {
            let meaning = paths_in_type(&item.ty, &item.generics);
            (Kind::Alias { meaning }, &item.ident, &item.vis)
        }
        Item::Fn(item) => (function_kind(item), &item.sig.ident, &item.vis),
        Item::Const(item) if item.ident != "_" => (Kind::Plain, &item.ident, &item.vis),
        Item::Static(item) => (plain_unless(has_effect(&item.attrs)), &item.ident, &item.vis),
        Item::ExternCrate(item) => {
            let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name);
            (plain_unless(has_effect(&item.attrs)), name, &item.vis)
        }
        Item::Macro(call) => return macro_call(call),
        _ => return Piece::new(Kind::Effect, item),
    };
    Piece::new(kind, item).named(name, visibility)
}

fn macro_call(call: &syn::ItemMacro) -> Piece {
    let mut declared = Declarations::of(&call.mac.tokens);
    declared.called.extend(call.mac.path.segments.last().map(|it| plain(&it.ident)));
    let kind = Kind::MacroCall(declared);
    let mut words = call.mac.tokens.clone().into_iter().flat_map(|it| syn::parse2(it.into()));
    Piece { name: words.next().as_ref().map(plain), ..Piece::new(kind, call) }
}

fn plain_unless(has_effect: bool) -> Kind {
    if has_effect { Kind::Effect } else { Kind::Plain }
}

fn has_effect(attributes: &[syn::Attribute]) -> bool {
    let is_harmless =
        |it: &syn::Attribute| ["allow", "cfg"].iter().any(|name| it.path().is_ident(name));
    !attributes.iter().all(is_harmless)
}

/// An impl in a function holds outside it too, unless it is for a type of the function's own.
fn function_kind(function: &syn::ItemFn) -> Kind {
    let has = |is_wanted: fn(&Item) -> bool| {
        function.block.stmts.iter().any(|it| matches!(it, syn::Stmt::Item(item) if is_wanted(item)))
    };
    let has_impl = has(|item| matches!(item, Item::Impl(_)));
    let has_type = has(|item| matches!(item, Item::Struct(_) | Item::Enum(_)));
    plain_unless(function.sig.abi.is_some() || (has_impl && !has_type))
}

fn members(item: &syn::ItemTrait) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for member in &item.items {
        match member {
            TraitItem::Fn(member) => names.push(plain(&member.sig.ident)),
            TraitItem::Const(member) => names.push(plain(&member.ident)),
            TraitItem::Type(_) => {}
            _ => return None,
        }
    }
    Some(names)
}
