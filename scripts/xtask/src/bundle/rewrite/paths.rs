//! Points a crate's paths at the places where it and the crates that it uses lie in the one file.

use super::homes::Home;
use crate::bundle::syntax::{
    Names, Scope, Source, attribute, each_token, imports, mentions, range,
};
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeMap;

pub fn rewrite(text: &str, home: &Home, crates: &BTreeMap<String, Home>) -> Result<String> {
    let source = Source::new(text)?;
    let file = source.parse()?;
    let names = Names::of(&file);
    let paths = crates.iter().map(|(name, home)| (name.clone(), home.path.clone())).collect();
    let mut pass = Pass { source, names: &names, home, paths };
    for item in &names.extern_crates {
        pass.extern_crate(item, crates.get(&item.ident.to_string()));
    }
    for item in &names.uses {
        pass.anchor(item);
    }
    pass.other_crates();
    if home.is_library() {
        pass.own_crate();
    }
    Ok(pass.source.finish())
}

struct Pass<'a> {
    source: Source<'a>,
    names: &'a Names<'a>,
    home: &'a Home,
    /// The new path of each crate, by its names in this one.
    paths: BTreeMap<String, String>,
}

impl Pass<'_> {
    /// `used` is `None` for `self` and for the standard library's crates.
    fn extern_crate(&mut self, item: &syn::ItemExternCrate, used: Option<&Home>) {
        let alias = item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias).to_string();
        let target = if item.ident == "self" { Some(self.home) } else { used };
        let is_inlined = target.is_some_and(Home::is_library);

        // `macros` and `join` see to those that are not in scope without it.
        if let Some(macro_use) = attribute(&item.attrs, "macro_use")
            && (is_inlined || self.home.is_library())
        {
            self.source.remove(range(macro_use));
        }

        if let Some(target) = target.filter(|_| is_inlined) {
            self.turn_into_use(item, &target.path, &alias);
            self.paths.insert(alias, target.path.clone());
            return;
        }
        if let Some(imported) = used.filter(|it| item.ident != it.path) {
            let end = range(&item.semi_token).start;
            self.source
                .replace(range(&item.ident).start..end, format!("{} as {alias}", imported.path));
        }
        // Only the file's root can put a crate in scope everywhere.
        if self.home.is_library() && self.names.is_at_root(range(item).start) && alias != "std" {
            self.paths.insert(alias.clone(), format!("{}::{alias}", self.home.path));
        }
    }

    fn turn_into_use(&mut self, item: &syn::ItemExternCrate, path: &str, alias: &str) {
        let keyword = range(&item.extern_token).start;
        let start = match &item.vis {
            syn::Visibility::Inherited => keyword,
            visibility => range(visibility).start,
        };
        let visibility = &self.source.text[start..keyword];
        let import = format!("#[allow(unused_imports)]\n{visibility}use {path} as {alias};");
        self.source.replace(start..range(item).end, import);
    }

    /// Edition 2015 counts a `use` from the file's root, unless it begins with `self::`.
    fn anchor(&mut self, item: &syn::ItemUse) {
        if let Some(colons) = &item.leading_colon {
            // The members of `use ::{…}` may come to begin with `crate`.
            if let syn::UseTree::Group(_) = item.tree {
                self.source.replace(range(colons), "");
            }
            return;
        }
        if !self.home.is_library() && self.names.is_at_root(range(item).start) {
            return;
        }
        let imports = imports(item);
        let paths = imports.iter().filter(|it| it.path.len() > 1 || it.name.is_none());
        for first in paths.filter_map(|it| it.path.first()).unique_by(range) {
            if self.names.scope_of(first) == Some(Scope::Module) {
                self.source.insert(range(first).start, "self::");
            }
        }
    }

    fn other_crates(&mut self) {
        for mention in mentions(&self.source, self.names, &self.paths.keys().cloned().collect()) {
            let path = &self.paths[&mention.name];
            if *path != mention.name {
                self.source.replace(mention.range, path);
            }
        }
    }

    fn own_crate(&mut self) {
        each_token(&self.source.tokens.clone(), |token| {
            if !token.is("crate") || token.follows(&["extern"]) {
                return;
            }
            // In an exported macro a bare `crate` is the caller's, which `callers` has seen to.
            if self.names.is_in_exported(token.range().start) && !token.follows(&["$"]) {
                return;
            }
            let keyword = if token.is_crate_visibility() { "in " } else { "" };
            self.source.replace(token.range(), format!("{keyword}{}", self.home.path));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(home: &str, before: &str, after: &str) {
        let crates = [("kit", "crate::l::kit"), ("renamed", "itertools")];
        let crates = crates.map(|(name, path)| (name.into(), Home::at(path))).into();
        assert_eq!(rewrite(before, &Home::at(home), &crates).unwrap(), after);
    }

    #[test]
    fn other_crates_are_reached_at_their_homes() {
        check("crate", "use ::{kit::A, renamed::B};", "use {crate::l::kit::A, itertools::B};");
        check("crate", "m!(::kit::A, crate::B);", "m!(crate::l::kit::A, crate::B);");
        check("crate", "extern crate renamed;", "extern crate itertools as renamed;");
        check(
            "crate",
            "#[macro_use]\npub extern crate kit as k;\nmod a { use k::A; }",
            "#[allow(unused_imports)]\npub use crate::l::kit as k;\nmod a { use crate::l::kit::A; }",
        );
    }

    #[test]
    fn a_library_s_root_is_its_module() {
        let home = "crate::l::own";
        check(home, "pub(crate) use crate::A;", "pub(in crate::l::own) use crate::l::own::A;");
        check(
            home,
            "#[macro_export] macro_rules! m { () => { $crate::A + crate::B } }",
            "#[macro_export] macro_rules! m { () => { $crate::l::own::A + crate::B } }",
        );
        check(
            home,
            "#[macro_use]\nextern crate alloc; mod a { use alloc::vec; }",
            "extern crate alloc; mod a { use crate::l::own::alloc::vec; }",
        );
    }

    #[test]
    fn a_use_of_a_sibling_holds_in_edition_2015() {
        check("crate::l::own", "mod a {} use a::{B, C};", "mod a {} use self::a::{B, C};");
    }
}
