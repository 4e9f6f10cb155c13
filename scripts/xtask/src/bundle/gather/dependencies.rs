//! The dependencies that a build on this machine gives a package.

use crate::workspace::Workspace;
use cargo_metadata::{DependencyKind, Package, Target};

/// One line of a manifest. A package may stand on several, under different `[target.…]` tables.
pub struct Dependency<'a> {
    pub line: &'a cargo_metadata::Dependency,
    pub package: &'a Package,
    pub name_in_code: &'a str,
}

/// A dependency's name in the manifest.
pub fn key(line: &cargo_metadata::Dependency) -> &str {
    line.rename.as_ref().unwrap_or(&line.name)
}

pub fn dependencies<'a>(workspace: &'a Workspace, package: &'a Package) -> Vec<Dependency<'a>> {
    let metadata = &workspace.metadata;
    let mut found = Vec::new();
    for line in &package.dependencies {
        let applies = line.target.as_ref().is_none_or(|platform| workspace.is_host(platform));
        if line.kind != DependencyKind::Normal || !applies {
            continue;
        }
        for edge in metadata.resolve.iter().flat_map(|graph| &graph[&package.id].deps) {
            let package = &metadata[&edge.pkg];
            let name_in_code = match &line.rename {
                Some(rename) => rename.replace('-', "_"),
                None => crate_name(package),
            };
            if package.name == line.name && edge.name == name_in_code {
                found.push(Dependency { line, package, name_in_code: &edge.name });
            }
        }
    }
    found
}

/// `None` for a procedural macro.
pub fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

/// What code calls the package, unless a manifest renames it.
pub fn crate_name(package: &Package) -> String {
    let target = library(package).or(package.targets.iter().find(|it| it.is_proc_macro()));
    target.map_or(package.name.as_str(), |target| &target.name).replace('-', "_")
}
