//! Where each crate lies in the one file.

use crate::bundle::gather::{Crate, Gathered, Used};
use crate::bundle::syntax::{Names, Source, words};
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
        let mut libraries = Vec::new();
        for library in &crates.libraries {
            let name = claim(&library.target.name, &mut taken);
            let file = Source::new(&library.text)?.parse()?;
            let macros = Names::of(&file).exported().map(|it| it.name.to_string()).collect();
            libraries.push(Home { path: format!("crate::{parent}::{name}"), macros });
        }
        Ok(Homes { parent, libraries })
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

/// The name, with as many underscores after it as make it free.
fn claim(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = name.to_owned();
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}
