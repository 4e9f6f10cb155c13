//! What a crate declares, as far as that decides the meaning of a path's first word.

use super::source::range;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Ident, Item, UseTree};

/// One name that a `use` brings in.
pub struct Import<'ast> {
    /// The original's whole path.
    pub path: Vec<&'ast Ident>,
    /// `None` for a glob, whose `path` is its parent's.
    pub name: Option<&'ast Ident>,
    /// The part of the tree that goes if the import goes.
    pub branch: Range<usize>,
}

pub fn imports(item: &syn::ItemUse) -> Vec<Import<'_>> {
    fn collect<'ast>(
        tree: &'ast UseTree,
        mut path: Vec<&'ast Ident>,
        branch: Range<usize>,
    ) -> Vec<Import<'ast>> {
        let (leaf, rename) = match tree {
            UseTree::Path(step) => {
                return collect(&step.tree, [path, vec![&step.ident]].concat(), branch);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .flat_map(|tree| collect(tree, path.clone(), range(tree)))
                    .collect();
            }
            UseTree::Glob(_) => return vec![Import { path, name: None, branch }],
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(&leaf.rename)),
        };
        path.extend((leaf != "self").then_some(leaf));
        vec![Import { name: rename.or(path.last().copied()), path, branch }]
    }
    collect(&item.tree, Vec::new(), range(item))
}

pub fn attribute<'a>(attributes: &'a [syn::Attribute], name: &str) -> Option<&'a syn::Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

fn conditions(attributes: &[syn::Attribute]) -> impl Iterator<Item = Range<usize>> {
    let outer = attributes.iter().filter(|it| matches!(it.style, syn::AttrStyle::Outer));
    outer.filter(|it| it.path().is_ident("cfg")).map(range)
}

#[derive(Default)]
pub struct Names<'ast> {
    pub extern_crates: Vec<&'ast syn::ItemExternCrate>,
    pub macros: Vec<Macro<'ast>>,
    pub uses: Vec<&'ast syn::ItemUse>,
    declared: Vec<Declaration>,
    modules: Vec<(&'ast Ident, Range<usize>)>,
    here: Surroundings,
}

pub struct Macro<'ast> {
    pub name: &'ast Ident,
    pub is_exported: bool,
    pub body: Range<usize>,
    /// Where its bare name means it.
    pub scope: Range<usize>,
    /// The `cfg` attributes on it and on the modules around it.
    pub conditions: Vec<Range<usize>>,
}

/// What the visitor is inside of.
#[derive(Clone, Default)]
struct Surroundings {
    block: Option<Range<usize>>,
    macros_end: Option<usize>,
    conditions: Vec<Range<usize>>,
}

struct Declaration {
    name: String,
    /// An import from outside `std`, which may be a macro.
    may_be_macro: bool,
    /// An import is not in scope for its own path.
    import: Range<usize>,
    position: usize,
    block: Option<Range<usize>>,
}

#[derive(PartialEq, PartialOrd, Eq, Ord)]
pub enum Scope {
    Module,
    Block,
}

impl<'ast> Names<'ast> {
    pub fn of(file: &'ast syn::File) -> Self {
        let mut names = Names::default();
        names.visit_file(file);
        names
    }

    /// The innermost module around a position, or `None` at the crate's root.
    pub fn module_at(&self, position: usize) -> Option<usize> {
        self.modules.iter().rposition(|(_, body)| body.contains(&position))
    }

    /// Where the module, type or import that this word names is declared, if the crate does so.
    pub fn scope_of(&self, word: &Ident) -> Option<Scope> {
        let scope =
            |it: &Declaration| if it.block.is_some() { Scope::Block } else { Scope::Module };
        self.in_sight(word).map(scope).max()
    }

    /// Whether a glob import here brings in the crate's own module or type of this name.
    pub fn comes_by_glob(&self, word: &Ident) -> bool {
        let at = range(word).start;
        let mut namesakes =
            self.declared.iter().filter(|it| *word == it.name && it.import.is_empty());
        namesakes.any(|it| {
            let (here, home) = (self.module_at(at), self.module_at(it.position));
            let above = here.and_then(|here| self.module_at(self.modules[here].1.start - 1));
            let uses = self.uses.iter().filter(|item| self.module_at(range(item).start) == here);
            let globs = uses.flat_map(|item| imports(item)).filter(|it| it.name.is_none());
            globs.filter_map(|it| it.path.last().copied()).any(|parent| match home {
                _ if parent == "super" => home == above,
                Some(home) => parent == self.modules[home].0,
                None => parent == "crate",
            })
        })
    }

    /// The exported macro whose body holds a position.
    pub fn exported_at(&self, position: usize) -> Option<&Macro<'ast>> {
        self.macros.iter().find(|it| it.is_exported && it.body.contains(&position))
    }

    pub fn is_imported(&self, word: &Ident) -> bool {
        self.in_sight(word).any(|it| it.may_be_macro)
    }

    fn in_sight(&self, word: &Ident) -> impl Iterator<Item = &Declaration> {
        let at = range(word).start;
        self.declared.iter().filter(move |it| {
            *word == it.name
                && !it.import.contains(&at)
                && it.block.as_ref().is_none_or(|block| block.contains(&at))
                && self.module_at(it.position) == self.module_at(at)
        })
    }

    fn declare(&mut self, name: &Ident, import: Range<usize>, may_be_macro: bool) {
        let (position, block) = (range(name).start, self.here.block.clone());
        let name = name.to_string();
        self.declared.push(Declaration { name, may_be_macro, import, position, block });
    }
}

impl<'ast> Visit<'ast> for Names<'ast> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Mod(syn::ItemMod { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.declare(ident, 0..0, false),
            Item::ExternCrate(item) => self.extern_crates.push(item),
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, mac, .. }) => {
                self.macros.push(Macro {
                    name,
                    is_exported: attribute(attrs, "macro_export").is_some(),
                    body: mac.delimiter.span().join().byte_range(),
                    scope: range(name).end..self.here.macros_end.unwrap_or(usize::MAX),
                    conditions: self
                        .here
                        .conditions
                        .iter()
                        .cloned()
                        .chain(conditions(attrs))
                        .collect(),
                });
            }
            Item::Use(item) => {
                self.uses.push(item);
                for Import { path, name, .. } in imports(item) {
                    // `use maze::maze` brings in a function or a macro, and hides no crate.
                    let namesake = path.len() > 1 && path.first().copied() == name;
                    if let Some(name) = name.filter(|_| !namesake && !path.is_empty()) {
                        self.declare(name, range(item), path[0] != "std");
                    }
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        let Some((brace, _)) = &module.content else { return };
        let (body, outer) = (brace.span.join().byte_range(), self.here.clone());
        self.here.block = None;
        self.here.conditions.extend(conditions(&module.attrs));
        if attribute(&module.attrs, "macro_use").is_none() {
            self.here.macros_end = Some(body.end);
        }
        self.modules.push((&module.ident, body));
        visit::visit_item_mod(self, module);
        self.here = outer;
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let (body, outer) = (block.brace_token.span.join().byte_range(), self.here.clone());
        (self.here.macros_end, self.here.block) = (Some(body.end), Some(body));
        visit::visit_block(self, block);
        self.here = outer;
    }
}
