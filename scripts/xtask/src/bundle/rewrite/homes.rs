//! Where each crate lies in the one file.

use crate::bundle::gather::{Crate, Gathered};
use crate::bundle::syntax::{Names, Source, imports};
use anyhow::Result;
use cargo_metadata::PackageId;
use std::collections::{BTreeMap, BTreeSet};

/// A crate as the bundle reaches it.
#[derive(Clone)]
pub struct Home {
    /// `crate` for the solution, `crate::libs::kit` for a library, and `kit` for an import.
    pub path: String,
    /// The macros that it exports.
    pub macros: BTreeSet<String>,
}

/// By package. The solution, which may share one with its own library, is not among them.
type Homes<'a> = BTreeMap<&'a PackageId, Home>;

impl Home {
    pub fn at(path: &str) -> Home {
        Home { path: path.into(), macros: BTreeSet::new() }
    }

    pub fn is_library(&self) -> bool {
        self.path.starts_with("crate::")
    }

    pub fn name(&self) -> &str {
        self.path.rsplit("::").next().unwrap_or_default()
    }
}

/// `parent` names the module around the libraries.
pub fn assign<'a>(crates: &Gathered<'a>, parent: &str) -> Result<Homes<'a>> {
    let imports = crates.imports.iter().map(|(name, package)| (&package.id, Home::at(name)));
    let mut homes = Homes::from_iter(imports);
    let mut taken = BTreeSet::new();
    for library in crates.libraries() {
        let path = format!("crate::{parent}::{}", claim(&library.target.name, &mut taken));
        let macros = exported_macros(&library.text, &seen_from(library, &homes))?;
        homes.insert(&library.package.id, Home { path, macros });
    }
    Ok(homes)
}

/// The crates that `user` uses, by its names for them.
pub fn seen_from(user: &Crate, homes: &Homes) -> BTreeMap<String, Home> {
    user.uses.iter().map(|(name, package)| (name.clone(), homes[&package.id].clone())).collect()
}

/// A library's own, and those that its root re-exports.
fn exported_macros(library: &str, used: &BTreeMap<String, Home>) -> Result<BTreeSet<String>> {
    let file = Source::new(library)?.parse()?;
    let mut macros = BTreeSet::from_iter(Names::of(&file).exported().map(|it| it.name.to_string()));
    for item in &file.items {
        let syn::Item::Use(item @ syn::ItemUse { vis: syn::Visibility::Public(_), .. }) = item
        else {
            continue;
        };
        for import in imports(item) {
            let Some(home) = import.path.first().and_then(|first| used.get(&first.to_string()))
            else {
                continue;
            };
            match (&import.path[1..], import.name) {
                ([], None) => macros.extend(home.macros.iter().cloned()),
                ([original], Some(name)) if home.macros.contains(&original.to_string()) => {
                    macros.insert(name.to_string());
                }
                _ => {}
            }
        }
    }
    Ok(macros)
}

/// The name, with as many underscores after it as make it free.
pub fn claim(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = name.to_owned();
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}
