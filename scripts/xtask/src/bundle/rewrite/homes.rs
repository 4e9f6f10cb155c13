//! Where each crate lies in the one file.

use crate::bundle::gather::{Crate, Gathered, Used};
use crate::bundle::syntax::{Names, Source, imports, words};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// A crate as the bundle reaches it.
#[derive(Clone)]
pub struct Home {
    /// `crate` for the solution, `crate::libs::kit` for a library, and `kit` for an import.
    pub path: String,
    /// The macros that it exports.
    pub macros: BTreeSet<String>,
}

pub struct Homes {
    /// The module around the libraries, in which their names cannot clash with the solution's.
    pub parent: String,
    pub solution: Home,
    pub libraries: Vec<Home>,
}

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

impl Homes {
    pub fn assign(crates: &Gathered) -> Result<Homes> {
        let parent = claim("libs", &mut words(&crates.solution.text)?);

        let mut taken = BTreeSet::new();
        let mut libraries: Vec<Home> = Vec::new();
        for library in &crates.libraries {
            let name = claim(&library.target.name, &mut taken);
            let used = library.uses.iter().filter_map(|(name, used)| match used {
                Used::Inlined(index) => Some((name, &libraries[*index])),
                Used::Imported(_) => None,
            });
            let macros = exported_macros(&library.text, &used.collect())?;
            libraries.push(Home { path: format!("crate::{parent}::{name}"), macros });
        }
        Ok(Homes { parent, solution: Home::at("crate"), libraries })
    }

    /// The crates that `user` uses, by its names for them.
    pub fn seen_from(&self, user: &Crate) -> BTreeMap<String, Home> {
        let home = |used: &Used| match used {
            Used::Inlined(index) => self.libraries[*index].clone(),
            Used::Imported(name) => Home::at(name),
        };
        user.uses.iter().map(|(name, used)| (name.clone(), home(used))).collect()
    }
}

/// A library's own, and those that its root re-exports.
fn exported_macros(library: &str, used: &BTreeMap<&String, &Home>) -> Result<BTreeSet<String>> {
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
fn claim(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = name.to_owned();
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}
