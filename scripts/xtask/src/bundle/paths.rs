//! Points a crate's paths at the places where it and its dependencies lie in the one file.

use super::names::{Names, Scope, attribute, imports};
use super::source::{Source, each_token, follows, range, spells};
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// A crate as the bundle reaches it.
#[derive(Clone, Default)]
pub struct Home {
    /// `crate::…` if it is inlined, or else its own name.
    pub path: String,
    pub macros: BTreeSet<String>,
}

pub struct Rewritten {
    pub text: String,
    /// The path of each macro that a `#[macro_use] extern crate` brought in.
    pub by_macro_use: BTreeMap<String, String>,
    /// The dependencies that the code names.
    pub used: BTreeSet<String>,
}

/// `home` is the path of a library's module, and `None` for the solution.
pub fn rewrite(
    text: &str,
    home: Option<&str>,
    crates: &BTreeMap<String, Home>,
) -> Result<Rewritten> {
    let (source, file) = Source::parse(text)?;
    let names = Names::of(&file);
    let paths = crates.iter().map(|(name, home)| (name.clone(), home.path.clone())).collect();
    let mut pass = Pass {
        source,
        names: &names,
        home,
        crates: paths,
        macros: BTreeMap::new(),
        used: BTreeSet::new(),
    };
    names.extern_crates.iter().for_each(|item| pass.extern_crate(item, crates));
    names.uses.iter().for_each(|item| pass.anchor(item));
    pass.tokens(pass.source.tokens.clone(), Place::Code);
    pass.used.retain(|name| crates.contains_key(name));
    Ok(Rewritten { text: pass.source.finish(), by_macro_use: pass.macros, used: pass.used })
}

struct Pass<'a> {
    source: Source<'a>,
    names: &'a Names<'a>,
    home: Option<&'a str>,
    /// The new path of each crate, and of each macro that is in scope without an import.
    crates: BTreeMap<String, String>,
    macros: BTreeMap<String, String>,
    used: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    /// In a `use`, where a lone word is a path too.
    Use,
    /// In the braces of `use a::{…}`, where no path begins.
    Branch,
}

impl Pass<'_> {
    fn extern_crate(&mut self, item: &syn::ItemExternCrate, crates: &BTreeMap<String, Home>) {
        let name = item.ident.to_string();
        let alias = item.rename.as_ref().map_or(name.clone(), |(_, alias)| alias.to_string());
        self.used.insert(name.clone());
        let target = match (crates.get(&name), self.home) {
            (Some(target), _) if target.path.starts_with("crate::") => target.clone(),
            (_, Some(home)) if name == "self" => Home { path: home.into(), ..Home::default() },
            // Only the file's root can put a crate in scope everywhere.
            (_, Some(home))
                if self.names.module_at(range(item).start).is_none() && alias != "std" =>
            {
                return drop(self.crates.insert(alias.clone(), format!("{home}::{alias}")));
            }
            _ => return,
        };
        if let Some(macro_use) = attribute(&item.attrs, "macro_use") {
            self.source.remove(range(macro_use));
            let list = macro_use.meta.require_list().map(|list| list.tokens.to_string());
            let wanted = |name: &&String| {
                list.iter().all(|list| list.split(',').any(|it| it.trim() == *name))
            };
            for name in target.macros.iter().filter(wanted) {
                self.macros.insert(name.clone(), format!("{}::{name}", target.path));
            }
        }
        let (visibility, keyword) = (range(&item.vis), range(&item.extern_token));
        let start = if visibility.is_empty() { keyword.start } else { visibility.start };
        let visibility = &self.source.text[start..keyword.start];
        let import =
            format!("#[allow(unused_imports)]\n{visibility}use {} as {alias};", target.path);
        self.source.replace(start..range(item).end, import);
        self.crates.insert(alias, target.path);
    }

    /// Edition 2015 counts a `use` from the file's root, unless it begins with `self::`.
    fn anchor(&mut self, item: &syn::ItemUse) {
        let at_root = self.home.is_none() && self.names.module_at(range(item).start).is_none();
        let imports = imports(item);
        let paths = imports.iter().filter(|it| it.path.len() > 1 || it.name.is_none());
        for first in paths.filter_map(|it| it.path.first()).unique_by(range) {
            if !at_root
                && item.leading_colon.is_none()
                && self.names.scope_of(first) == Some(Scope::Module)
            {
                let start = range(first).start;
                self.source.replace(start..start, "self::");
            }
        }
    }

    /// Works on tokens, so it reaches into macros too.
    fn tokens(&mut self, stream: TokenStream, outer: Place) {
        let tokens = stream.into_iter().collect_vec();
        let mut place = outer;
        for (index, token) in tokens.iter().enumerate() {
            let after_colons = index >= 2 && colons(&tokens, index - 2);
            let continues = after_colons && index >= 3 && ends_segment(&tokens, index - 3);
            let start = range(&tokens[if after_colons { index - 2 } else { index }]).start;
            match token {
                TokenTree::Group(group)
                    if follows(&tokens, index, &["pub"]) && group.to_string() == "(crate)" =>
                {
                    // A wide visibility serves an exported macro wherever it expands.
                    if let Some(home) = self.home
                        && self.names.exported_at(start).is_none()
                    {
                        self.source.replace(range(group), format!("(in {home})"));
                    }
                }
                TokenTree::Group(group) if place == Place::Code => {
                    self.tokens(group.stream(), place)
                }
                TokenTree::Group(group) if continues => self.tokens(group.stream(), Place::Branch),
                TokenTree::Group(group) => {
                    self.source.replace(start..range(group).start, ""); // The `::` of `use ::{…}`.
                    self.tokens(group.stream(), place);
                }
                TokenTree::Punct(punct) if punct.as_char() == ';' => place = outer,
                TokenTree::Ident(word) if word == "use" && !spells(&tokens, index + 1, &["<"]) => {
                    place = Place::Use;
                }
                TokenTree::Ident(word) if word == "crate" => {
                    let is_own = follows(&tokens, index, &["$"]) || !self.only_others_expand(start);
                    if let Some(home) = self.home
                        && is_own
                        && !follows(&tokens, index, &["extern"])
                    {
                        self.source.replace(range(word), home);
                    }
                }
                TokenTree::Ident(word) if !continues && place != Place::Branch => {
                    if self.crates.contains_key(&word.to_string())
                        && (after_colons
                            || self.names.scope_of(word).is_none()
                                && !self.names.comes_by_glob(word))
                        && let Some(path) = self.new_path(&tokens, index, place)
                    {
                        self.source.replace(start..range(word).end, path);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether this place is in an exported macro that the crate never calls. A bare `crate` there
    /// is the caller's.
    fn only_others_expand(&self, position: usize) -> bool {
        self.names.exported_at(position).is_some_and(|definition| {
            let (name, mut called) = (definition.name.to_string(), false);
            each_token(self.source.tokens.clone(), &mut |tokens, index| {
                called |= spells(tokens, index, &[&name, "!"])
                    && !definition.body.contains(&range(&tokens[index]).start);
            });
            !called
        })
    }

    /// The replacement for a word that may begin a path.
    fn new_path(&mut self, tokens: &[TokenTree], index: usize, place: Place) -> Option<String> {
        let word = tokens[index].to_string();
        let goes_on = colons(tokens, index + 1) && !spells(tokens, index + 3, &["<"]);
        let is_import = place == Place::Use && !follows(tokens, index, &["as"]);
        let path = self.crates.get(&word)?;
        if !(goes_on || is_import) || follows(tokens, index, &["$"]) {
            return None;
        }
        self.used.insert(word.clone());
        (*path != word).then(|| path.clone())
    }
}

fn colons(tokens: &[TokenTree], index: usize) -> bool {
    spells(tokens, index, &[":", ":"])
        && matches!(&tokens[index], TokenTree::Punct(p) if p.spacing() == Spacing::Joint)
}

/// Whether a `::` after this token continues a path, as after `a` but not after `return` or `'a`.
fn ends_segment(tokens: &[TokenTree], index: usize) -> bool {
    let is_keyword = syn::parse2::<syn::Ident>(tokens[index].clone().into()).is_err();
    let is_segment =
        ["crate", "self", "Self", "super"].iter().any(|word| spells(tokens, index, &[word]));
    (!is_keyword || is_segment) && !follows(tokens, index, &["'"])
}
