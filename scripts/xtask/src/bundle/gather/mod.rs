//! Collects the solution and the libraries that it uses, each as one text.

pub mod cfg;
mod dependencies;
mod features;
pub mod includes;
mod modules;

use super::judges::Judges;
use super::syntax::{Names, Source, each_token, used_crates};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use dependencies::{crate_name, dependencies, library};
use features::Features;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// What becomes of the registry crates that `judges.toml` lists as inlined.
#[derive(Clone, Copy, PartialEq)]
pub enum Registry {
    Inline,
    Import,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub text: String,
    pub features: BTreeSet<String>,
    /// Where its files lie.
    pub folders: BTreeSet<PathBuf>,
    /// The crates that it uses, by its names for them.
    pub uses: BTreeMap<String, Used>,
}

pub enum Used {
    /// An index into `libraries`.
    Inlined(usize),
    /// A key of `imports`.
    Imported(String),
}

pub struct Gathered<'a> {
    pub solution: Crate<'a>,
    /// Each stands after those that it uses.
    pub libraries: Vec<Crate<'a>>,
    /// The crates that are left to the judge, by their names in code.
    pub imports: BTreeMap<String, &'a Package>,
    pub uses_procedural_macro: bool,
}

pub fn gather<'a>(
    workspace: &'a Workspace,
    judges: &'a Judges,
    problem: &'a Package,
    target: &'a Target,
    registry: Registry,
) -> Result<Gathered<'a>> {
    let mut gatherer = Gatherer {
        workspace,
        judges,
        registry,
        features: Features::resolve(workspace, problem),
        libraries: Vec::new(),
        imports: BTreeMap::new(),
        uses_procedural_macro: false,
    };
    let solution = gatherer.load(problem, target)?;
    let Gatherer { libraries, imports, uses_procedural_macro, .. } = gatherer;
    // What such a macro writes names crates as the judge has them.
    if uses_procedural_macro && registry == Registry::Inline {
        return gather(workspace, judges, problem, target, Registry::Import);
    }
    Ok(Gathered { solution, libraries, imports, uses_procedural_macro })
}

pub fn is_procedural_macro(package: &Package) -> bool {
    library(package).is_none()
}

struct Gatherer<'a> {
    workspace: &'a Workspace,
    judges: &'a Judges,
    registry: Registry,
    features: Features<'a>,
    libraries: Vec<Crate<'a>>,
    imports: BTreeMap<String, &'a Package>,
    uses_procedural_macro: bool,
}

impl<'a> Gatherer<'a> {
    fn load(&mut self, package: &'a Package, target: &'a Target) -> Result<Crate<'a>> {
        let has_build_script = package.targets.iter().any(Target::is_custom_build);
        ensure!(!has_build_script, "{} has a build script, which no judge runs", package.name);
        let mut features = self.features.of(package);
        if let Some(macros) = self.judges.procedural_macros(&package.name) {
            features.remove(&macros.feature);
        }
        let (text, folders) = modules::load(target.src_path.as_std_path(), &features)?;

        let offered = self.offered(package, target);
        let mut uses = BTreeMap::new();
        for name in used_crates(&text, &offered.keys().cloned().collect())? {
            let package = offered[&name];
            self.uses_procedural_macro |= is_procedural_macro(package);
            if let Some(macros) = self.judges.procedural_macros(&package.name) {
                self.uses_procedural_macro |= names_any(&text, &name, &macros.names)?;
            }
            uses.insert(name, self.take_in(package)?);
        }
        Ok(Crate { package, target, text, features, folders, uses })
    }

    /// The crates that a target may name.
    fn offered(&self, package: &'a Package, target: &Target) -> BTreeMap<String, &'a Package> {
        let mut offered = BTreeMap::new();
        for dependency in dependencies(self.workspace, package) {
            offered.insert(dependency.name_in_code.into(), dependency.package);
        }
        if library(package).is_some_and(|own| own != target) {
            offered.insert(crate_name(package), package);
        }
        offered
    }

    fn take_in(&mut self, package: &'a Package) -> Result<Used> {
        if let Some(index) = self.libraries.iter().position(|it| it.package.id == package.id) {
            return Ok(Used::Inlined(index));
        }
        let is_on_disk = package.source.is_none();
        let is_listed = self.judges.inlined.contains_key(package.name.as_str());
        let is_inlined = is_on_disk || (is_listed && self.registry == Registry::Inline);
        let Some(target) = library(package).filter(|_| is_inlined) else {
            self.imports.insert(crate_name(package), package);
            return Ok(Used::Imported(crate_name(package)));
        };
        let library = self.load(package, target)?;
        self.libraries.push(library);
        Ok(Used::Inlined(self.libraries.len() - 1))
    }
}

/// Whether the text imports one of a crate's attribute macros, or puts it on an item.
fn names_any(text: &str, crate_name: &str, macros: &[String]) -> Result<bool> {
    let source = Source::new(text)?;
    let is_macro = |word: &syn::Ident| macros.iter().any(|name| word == name);
    let mut found = Names::of(&source.parse()?).imports().any(|import| match import.path[..] {
        [first, second, ..] => first == crate_name && is_macro(second),
        _ => false,
    });
    each_token(&source.tokens, |token| {
        found |= token.word().is_some_and(is_macro) && token.is_in_attribute();
    });
    Ok(found)
}
