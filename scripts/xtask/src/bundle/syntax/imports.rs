//! A `use`, taken apart.

use syn::{Ident, UseTree};

/// One name that a `use` brings in.
pub struct Import<'ast> {
    /// The original's whole path.
    pub path: Vec<&'ast Ident>,
    /// `None` for a glob, whose `path` is its parent's.
    pub name: Option<&'ast Ident>,
    /// The members of the lists that it lies in, from the outside in. In `use a::{b::{c, d}, e}`,
    /// those of `c` are `b::{c, d}` and `c`.
    pub branches: Vec<&'ast UseTree>,
}

pub fn imports(item: &syn::ItemUse) -> Vec<Import<'_>> {
    below(&item.tree, &[], &[])
}

fn below<'ast>(
    tree: &'ast UseTree,
    prefix: &[&'ast Ident],
    branches: &[&'ast UseTree],
) -> Vec<Import<'ast>> {
    let mut path = prefix.to_vec();
    let (leaf, rename) = match tree {
        UseTree::Path(step) => {
            path.push(&step.ident);
            return below(&step.tree, &path, branches);
        }
        UseTree::Group(list) => {
            let in_member = |member| below(member, prefix, &[branches, &[member]].concat());
            return list.items.iter().flat_map(in_member).collect();
        }
        UseTree::Glob(_) => return vec![Import { path, name: None, branches: branches.into() }],
        UseTree::Name(leaf) => (&leaf.ident, None),
        UseTree::Rename(leaf) => (&leaf.ident, Some(&leaf.rename)),
    };
    if leaf != "self" {
        path.push(leaf);
    }
    vec![Import { name: rename.or(path.last().copied()), path, branches: branches.into() }]
}
