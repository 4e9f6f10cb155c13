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

#[derive(Default)]
pub struct Names<'ast> {
    pub extern_crates: Vec<&'ast syn::ItemExternCrate>,
    pub macros: Vec<&'ast syn::ItemMacro>,
    pub uses: Vec<&'ast syn::ItemUse>,
    declared: Vec<Declaration>,
    modules: Vec<Range<usize>>,
    block: Option<Range<usize>>,
}

struct Declaration {
    name: String,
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
        self.modules.iter().rposition(|module| module.contains(&position))
    }

    /// Where the module, type or import that this word names is declared, if the crate does so.
    pub fn scope_of(&self, word: &Ident) -> Option<Scope> {
        let at = range(word).start;
        (self.declared.iter())
            .filter(|it| *word == it.name && !it.import.contains(&at))
            .filter(|it| self.module_at(it.position) == self.module_at(at))
            .filter_map(|it| {
                it.block.as_ref().map_or(Some(Scope::Module), |block| {
                    block.contains(&at).then_some(Scope::Block)
                })
            })
            .max()
    }

    fn declare(&mut self, name: &Ident, import: Range<usize>) {
        let (position, block) = (range(name).start, self.block.clone());
        self.declared.push(Declaration { name: name.to_string(), import, position, block });
    }
}

impl<'ast> Visit<'ast> for Names<'ast> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Mod(syn::ItemMod { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.declare(ident, 0..0),
            Item::ExternCrate(item) => self.extern_crates.push(item),
            Item::Macro(item) if item.ident.is_some() => self.macros.push(item),
            Item::Use(item) => {
                self.uses.push(item);
                for Import { path, name, .. } in imports(item) {
                    // `use maze::maze` brings in a function or a macro, and hides no crate.
                    let namesake = path.len() > 1 && path.first().copied() == name;
                    if let Some(name) = name.filter(|_| !namesake) {
                        self.declare(name, range(item));
                    }
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        self.modules
            .extend(module.content.as_ref().map(|(brace, _)| brace.span.join().byte_range()));
        let outer = self.block.take();
        visit::visit_item_mod(self, module);
        self.block = outer;
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let outer = self.block.replace(range(block));
        visit::visit_block(self, block);
        self.block = outer;
    }
}
