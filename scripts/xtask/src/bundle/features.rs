//! The features that a submission is built with: the defaults, less `local`.
//!
//! Cargo's own answer will not do, since it unites the wishes of the whole workspace and its tests.

use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, PackageId};
use std::collections::{BTreeMap, BTreeSet};

pub type Features<'a> = BTreeMap<&'a PackageId, BTreeSet<String>>;

pub fn resolve<'a>(metadata: &'a Metadata, problem: &'a Package) -> Features<'a> {
    // Stands for "is built at all". No real feature has this name.
    const BUILT: &str = "";
    let mut features = Features::new();
    let mut wishes = vec![(problem, BUILT), (problem, "default")];
    while let Some((package, feature)) = wishes.pop() {
        let exists = feature == BUILT || package.features.contains_key(feature);
        if !exists
            || feature == "local"
            || !features.entry(&package.id).or_default().insert(feature.into())
        {
            continue;
        }
        let entries = package.features.get(feature).map_or(&[][..], Vec::as_slice);
        wishes.extend(entries.iter().map(|entry| (package, entry.as_str())));
        for (_, dependency, target) in dependencies(metadata, package) {
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let mut wanted = feature == BUILT && !dependency.optional;
            for rest in entries
                .iter()
                .filter_map(|entry| entry.trim_start_matches("dep:").strip_prefix(key))
            {
                wanted |= rest.is_empty() || rest.starts_with('/');
                wishes.extend(
                    rest.trim_start_matches('?').strip_prefix('/').map(|name| (target, name)),
                );
            }
            if wanted {
                let defaults = dependency.uses_default_features.then_some("default");
                let names = dependency.features.iter().map(String::as_str).chain(defaults);
                wishes.extend(names.chain([BUILT]).map(|name| (target, name)));
            }
        }
    }
    features
}

/// Each ordinary dependency: its name in code, its line of the manifest, and its package.
pub fn dependencies<'a>(
    metadata: &'a Metadata,
    package: &'a Package,
) -> impl Iterator<Item = (&'a str, &'a Dependency, &'a Package)> {
    let edges = metadata.resolve.iter().flat_map(|resolve| &resolve[&package.id].deps);
    edges.filter_map(|edge| {
        let target = &metadata[&edge.pkg];
        let mut lines = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        Some((edge.name.as_str(), lines.find(|it| target.name == it.name)?, target))
    })
}
