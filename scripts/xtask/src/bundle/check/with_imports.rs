//! The check of a file that imports crates, against the judges that have them.

use super::{Checker, Report, cfg_flags, judge_crates};
use crate::bundle::gather::is_procedural_macro;
use crate::bundle::judges::Judge;
use crate::bundle::pipeline::{Bundle, Bundler};
use crate::fault::{self, Fault};
use crate::output::listed;
use crate::samples::Passed;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

pub fn check<'a>(checker: &Checker<'a>, bundle: &Bundle) -> Result<Report<'a>> {
    let able = able_judges(checker.bundler, bundle)?;
    let compiler = &checker.bundler.compiler;
    ensure!(
        compiler.knows_2024(),
        "rustc {} is too old to check a file with imports, which takes 1.85",
        compiler.version
    );

    let imports = bundle.imports.iter().map(|it| it.name.to_string()).collect_vec();
    let mut limits = vec![format!("imports {}", listed(&imports))];
    if bundle.uses_procedural_macro {
        limits.push("uses a procedural macro".into());
    }
    let mut report = Report { samples: None, judges: Vec::new(), limits, warnings: Vec::new() };
    let mut faults = Vec::new();
    for judge in able {
        let differences = other_versions(judge, bundle);
        match fault::catch(attempt(checker, judge, bundle))? {
            Ok(samples) => {
                report.samples = samples;
                report.judges.push(judge);
                report.warnings.extend(differences);
            }
            Err(fault) => {
                report.limits.push(format!("fails with {}'s crates", judge.name));
                faults.push([fault.to_string()].into_iter().chain(differences).join("\n"));
            }
        }
    }
    ensure!(!report.judges.is_empty(), Fault::Other(faults.swap_remove(0)));
    Ok(report)
}

/// The judges that have every import. There is at least one.
pub fn able_judges<'a>(bundler: &'a Bundler, bundle: &Bundle) -> Result<Vec<&'a Judge>, Fault> {
    let has = |judge: &Judge, package: &Package| {
        package.source.is_some() && judge.crates.contains_key(package.name.as_str())
    };
    let mut able = bundler.judges.all.iter().filter(|judge| !judge.crates.is_empty()).collect_vec();
    for package in &bundle.imports {
        let lacking = able.extract_if(.., |judge| !has(judge, package));
        let lacking = lacking.map(|judge| &judge.name).collect_vec();
        if able.is_empty() {
            return Err(Fault::Other(missing(package, &lacking)));
        }
    }
    Ok(able)
}

fn missing(package: &Package, judges: &[&String]) -> String {
    let name = &package.name;
    let theirs = match judges {
        [] => "any judge's".into(),
        _ => judges.iter().map(|judge| format!("{judge}'s")).join(" or "),
    };
    let cause = if is_procedural_macro(package) {
        format!("{name} is a procedural macro, which cannot be inlined,")
    } else {
        format!("the crate {name} is not inlined,")
    };
    format!("{cause} and not among {theirs} (see scripts/judges.toml)")
}

/// Under the crate's own edition if the judge offers it, and else under the judge's first.
fn attempt(checker: &Checker, judge: &Judge, bundle: &Bundle) -> Result<Option<Passed>> {
    let mut flags = judge_crates::build(checker.bundler, judge, bundle)?;
    flags.extend(cfg_flags(&judge.cfg));
    flags.push("-O".into());
    let edition = judge.editions.iter().find(|&&it| it == checker.problem.edition);
    let edition = edition.unwrap_or(&judge.editions[0]);
    checker.attempt(&bundle.text, edition.as_str(), &flags)
}

fn other_versions(judge: &Judge, bundle: &Bundle) -> Vec<String> {
    let mut differences = Vec::new();
    for Package { name, version, .. } in &bundle.imports {
        let theirs = judge.crates[name.as_str()].version();
        if version.to_string() != theirs {
            differences.push(format!(
                "your build has {name} {version}, but the file was checked with {}'s {theirs}; \
                 write \"={theirs}\" in Cargo.toml to match it",
                judge.name
            ));
        }
    }
    differences
}
