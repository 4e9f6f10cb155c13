//! The features that a submission is built with: the defaults, less `local`.
//!
//! Cargo's own answer will not do, since it adds what the rest of the workspace and the tests
//! request.

use super::dependencies::{Dependency, dependencies, key};
use crate::workspace::Workspace;
use cargo_metadata::{Package, PackageId};
use std::collections::{BTreeMap, BTreeSet};

/// What is requested of each package that gets built, in the words of a `[features]` table:
/// `fast`, `dep:kit`, `kit/fast` or `kit?/fast`.
pub type Requests<'a> = BTreeMap<&'a PackageId, BTreeSet<&'a str>>;

pub fn resolve<'a>(workspace: &'a Workspace, problem: &'a Package) -> Requests<'a> {
    let mut requests = Requests::from([(&problem.id, ["default"].into())]);
    loop {
        let before = requests.clone();
        for (&id, requested) in &before {
            let package = &workspace.metadata[id];
            add(&mut requests, package, implied(package, requested));
            for dependency in dependencies(workspace, package) {
                if is_built(&dependency, requested) {
                    add(&mut requests, dependency.package, passed_on(&dependency, requested));
                }
            }
        }
        if requests == before {
            return requests;
        }
    }
}

pub fn of(package: &Package, requests: &Requests) -> BTreeSet<String> {
    let requested = requests.get(&package.id).into_iter().flatten();
    let features = requested.filter(|&&name| package.features.contains_key(name));
    features.map(|name| name.to_string()).collect()
}

fn add<'a>(requests: &mut Requests<'a>, package: &'a Package, new: Vec<&'a str>) {
    let requested = requests.entry(&package.id).or_default();
    requested.extend(new.into_iter().filter(|&name| name != "local"));
}

/// What the package's own `[features]` table adds.
fn implied<'a>(package: &'a Package, requested: &BTreeSet<&'a str>) -> Vec<&'a str> {
    let mut implied = Vec::new();
    for request in requested {
        let entries = package.features.get(*request).into_iter().flatten();
        implied.extend(entries.map(String::as_str));
        // `kit/fast` also turns on the feature that stands for an optional `kit`.
        if let Some((name, _)) = request.split_once('/')
            && package.dependencies.iter().any(|line| line.optional && key(line) == name)
        {
            implied.push(name);
        }
    }
    implied
}

fn is_built(dependency: &Dependency, requested: &BTreeSet<&str>) -> bool {
    let key = key(dependency.line);
    let turns_it_on = |request: &&str| match request.split_once('/') {
        Some((before, _)) => before == key,
        None => request.strip_prefix("dep:") == Some(key),
    };
    !dependency.line.optional || requested.iter().any(turns_it_on)
}

/// What a package requests of a dependency.
fn passed_on<'a>(dependency: &Dependency<'a>, requested: &BTreeSet<&'a str>) -> Vec<&'a str> {
    let mut features = Vec::from_iter(dependency.line.features.iter().map(String::as_str));
    if dependency.line.uses_default_features {
        features.push("default");
    }
    for (name, feature) in requested.iter().filter_map(|request| request.split_once('/')) {
        if name.trim_end_matches('?') == key(dependency.line) {
            features.push(feature);
        }
    }
    features
}
