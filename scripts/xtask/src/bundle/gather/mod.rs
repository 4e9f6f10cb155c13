//! Collects the solution and the libraries that it uses, each as one text.

pub mod cfg;
mod dependencies;
mod features;
pub mod includes;
mod modules;
mod procedural;

use super::judges::Judges;
use super::syntax::used_crates;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use dependencies::{crate_name, dependencies, library};
use procedural::Removal;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub text: String,
    pub features: BTreeSet<String>,
    /// Where its files lie.
    pub folders: BTreeSet<PathBuf>,
    /// The crates that it uses, by its names for them.
    pub uses: BTreeMap<String, &'a Package>,
}

#[derive(Default)]
pub struct Gathered<'a> {
    /// Each stands after those that it uses, and so the solution is the last.
    pub inlined: Vec<Crate<'a>>,
    /// The crates that are left to the judge, by their names in code.
    pub imports: BTreeMap<String, &'a Package>,
    /// Says which procedural macro of an inlined crate is still in use, if one is.
    pub procedural_macro: Option<String>,
}

/// What is copied into the file, and so need not be at the judge.
#[derive(Default)]
pub struct Inlining<'a> {
    /// Of the registry's crates, these are inlined, and the others imported.
    pub crates: BTreeSet<&'a str>,
    pub writes_out_fastout: bool,
}

pub fn gather<'a>(
    workspace: &'a Workspace,
    judges: &'a Judges,
    problem: &'a Package,
    target: &'a Target,
    inlining: &Inlining,
) -> Result<Gathered<'a>> {
    let requests = features::resolve(workspace, problem);
    let mut gatherer =
        Gatherer { workspace, judges, inlining, requests, found: Gathered::default() };
    gatherer.load(problem, target)?;
    Ok(gatherer.found)
}

impl<'a> Gathered<'a> {
    pub fn solution(&self) -> &Crate<'a> {
        &self.inlined[self.inlined.len() - 1]
    }

    pub fn libraries(&self) -> &[Crate<'a>] {
        &self.inlined[..self.inlined.len() - 1]
    }

    /// Pruning may have taken a crate's only user.
    pub fn imports_of(&self, text: &str) -> Result<Vec<&'a Package>> {
        if self.imports.is_empty() {
            return Ok(Vec::new());
        }
        let used = used_crates(text, &self.imports.keys().cloned().collect(), &[].into())?;
        Ok(used.iter().map(|name| self.imports[name]).collect())
    }
}

struct Gatherer<'a, 'b> {
    workspace: &'a Workspace,
    judges: &'a Judges,
    inlining: &'b Inlining<'b>,
    requests: features::Requests<'a>,
    found: Gathered<'a>,
}

impl<'a> Gatherer<'a, '_> {
    fn load(&mut self, package: &'a Package, target: &'a Target) -> Result<()> {
        let has_build_script = package.targets.iter().any(Target::is_custom_build);
        ensure!(!has_build_script, "{} has a build script, which no judge runs", package.name);
        let mut features = features::of(package, &self.requests);
        if package.name == "proconio" {
            // With this it reads line by line. Without, it may wait for the end of the input, which
            // an interactive task never sends.
            features.insert(cfg::DEBUG.into());
        }
        if let Some(macros) = self.judges.procedural_macros(&package.name) {
            features.remove(&macros.feature);
        }
        let is_library = library(package) == Some(target);
        let (mut text, folders) =
            modules::load(target.src_path.as_std_path(), &features, is_library)?;

        let offered = self.offered(package, target);
        for (name, dependency) in &offered {
            let macros = self.judges.procedural_macros(&dependency.name);
            if let Some(macros) = macros.filter(|_| self.is_inlined(dependency)) {
                let writes_out = self.inlining.writes_out_fastout;
                match procedural::remove(&text, name, &macros.names, writes_out)? {
                    Removal::Done(without) => text = without,
                    Removal::Impossible(why) => self.found.procedural_macro = Some(why),
                }
            }
        }
        let mut uses = BTreeMap::new();
        // A variable named like an imported crate must not cost the file its judges.
        let passable = offered.keys().filter(|&name| self.is_inlined(offered[name])).cloned();
        for name in used_crates(&text, &offered.keys().cloned().collect(), &passable.collect())? {
            let package = offered[&name];
            self.take_in(package)?;
            uses.insert(name, package);
        }
        self.found.inlined.push(Crate { package, target, text, features, folders, uses });
        Ok(())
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

    fn is_inlined(&self, package: &Package) -> bool {
        package.source.is_none() || self.inlining.crates.contains(package.name.as_str())
    }

    fn take_in(&mut self, package: &'a Package) -> Result<()> {
        match library(package).filter(|_| self.is_inlined(package)) {
            Some(_) if self.found.inlined.iter().any(|it| it.package.id == package.id) => {}
            Some(target) => self.load(package, target)?,
            None => _ = self.found.imports.insert(crate_name(package), package),
        }
        Ok(())
    }
}
