//! Points a crate's paths at the places where it and the crates that it uses lie in the one file.

use super::homes::Home;
use crate::bundle::syntax::{
    ExternCrate, Names, Source, each_token, extern_crates, imports, mentions, passed_to_macros,
    range,
};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const ALLOW: &str = "#[allow(unused_imports)]";

pub fn rewrite(text: &str, home: &Home, crates: &BTreeMap<String, Home>) -> Result<String> {
    let source = Source::new(text)?;
    let file = source.parse()?;
    let names = Names::of(&file);
    let paths = crates.iter().map(|(name, home)| (name.clone(), home.path.clone())).collect();
    let mut pass = Pass { source, names: &names, home, paths };
    for item in &extern_crates(&pass.source.tokens) {
        pass.extern_crate(item, crates.get(&item.name));
    }
    for item in &names.uses {
        pass.anchor(item);
    }
    pass.other_crates();
    pass.crates_for_macros();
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
    fn extern_crate(&mut self, item: &ExternCrate, used: Option<&Home>) {
        let target = if item.name == "self" { Some(self.home) } else { used };
        let is_inlined = target.is_some_and(Home::is_library);
        let alias = item.alias.clone().unwrap_or(item.name.clone());
        let rename = if item.alias.is_some() { String::new() } else { format!(" as {alias}") };

        // `macros` and `join` see to those that are not in scope without it.
        if let Some(macro_use) = item.macro_use.clone()
            && (is_inlined || self.home.is_library())
        {
            self.source.remove(macro_use);
        }

        if let Some(target) = target.filter(|_| is_inlined) {
            self.source.insert(item.start, format!("{ALLOW}\n"));
            self.source.replace(item.head.clone(), format!("use {}{rename}", target.path));
            self.paths.insert(alias, target.path.clone());
            return;
        }
        if let Some(imported) = used.filter(|it| item.name != it.path) {
            self.source
                .replace(item.head.clone(), format!("extern crate {}{rename}", imported.path));
        }
        // Only the file's root can put a crate in scope everywhere.
        let is_at_root = self.names.end_of_module(item.start).is_none();
        let is_in_macro = self.names.macros.iter().any(|it| it.body.contains(&item.start));
        if self.home.is_library() && is_at_root && !is_in_macro && alias != "std" {
            self.paths.insert(alias.clone(), format!("{}::{alias}", self.home.path));
        }
    }

    /// Edition 2015 counts a `use` from the file's root, unless it begins with `self::`. It has
    /// `std` there, but no `core`.
    fn anchor(&mut self, item: &syn::ItemUse) {
        if let Some(colons) = &item.leading_colon {
            // The members of `use ::{…}` may come to begin with `crate`.
            if let syn::UseTree::Group(_) = item.tree {
                self.source.replace(range(colons), "");
            }
            return;
        }
        if !self.home.is_library() && self.names.end_of_module(range(item).start).is_none() {
            return;
        }
        let imports = imports(item);
        let paths = imports.iter().filter(|it| it.path.len() > 1 || it.name.is_none());
        for first in paths.filter_map(|it| it.path.first()).unique_by(range) {
            if self.names.is_declared(first) && !self.names.is_declared_in_block(first) {
                self.source.insert(range(first).start, "self::");
            } else if *first == "core" && self.home.is_library() {
                self.source.replace(range(first), "std");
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

    /// A macro's argument may have to be one word, so there the name is brought into scope. Like a
    /// crate's own name, one that comes by a glob gives way to any declaration.
    fn crates_for_macros(&mut self) {
        let inlined = self.paths.keys().filter(|name| self.paths[*name].starts_with("crate::"));
        let mut by_module = BTreeMap::<usize, BTreeSet<String>>::new();
        for mention in passed_to_macros(&self.source, &inlined.cloned().collect()) {
            let end = self.names.end_of_module(mention.range.start);
            let import =
                format!("    pub use {} as {};\n", self.paths[&mention.name], mention.name);
            by_module.entry(end.unwrap_or(self.source.text.len())).or_default().insert(import);
        }
        for (end, imports) in by_module {
            let module = format!("mod crates_ {{\n{}}}", imports.iter().join(""));
            let glob = "pub use self::crates_::*;";
            self.source.insert(end, format!("\n{ALLOW}\n{module}\n{ALLOW}\n{glob}\n"));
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
