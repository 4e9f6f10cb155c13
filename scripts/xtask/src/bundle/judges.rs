//! `scripts/judges.toml`, whose opening comment explains each field.

use crate::output::shown;
use crate::url::Url;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Edition, Package};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// What [`is_portable`] libraries need.
pub const OLDEST_RUST: &str = "1.70";
const PORTABLE: [&str; 2] = ["gridkit", "proconio"];

/// Whether CI holds this library to every edition, from [`OLDEST_RUST`] on.
pub fn is_portable(library: &Package) -> bool {
    PORTABLE.contains(&library.name.as_str())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judges {
    #[serde(default)]
    pub inlined: BTreeMap<String, Inlined>,
    #[serde(rename = "judge")]
    pub all: Vec<Judge>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inlined {
    #[serde(default)]
    only_where_missing: bool,
    pub procedural_macros: Option<ProceduralMacros>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProceduralMacros {
    pub feature: String,
    pub names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judge {
    pub name: String,
    #[serde(default)]
    sites: Vec<String>,
    pub rust: String,
    pub editions: Vec<Edition>,
    #[serde(default)]
    pub cfg: Vec<String>,
    pub system: System,
    pub size_limit: Option<SizeLimit>,
    #[serde(default)]
    pub line_by_line: bool,
    known_from: String,
    #[serde(default)]
    retired: bool,
    #[serde(default)]
    pub crates: BTreeMap<String, Offer>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Unix,
    Windows,
}

/// A crate as a judge has it.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a version, or { version, features, needs }")]
pub enum Offer {
    Version(String),
    Detailed {
        version: String,
        #[serde(default)]
        features: Vec<String>,
        #[serde(default)]
        needs: Vec<String>,
    },
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct SizeLimit {
    pub bytes: usize,
    pub written: String,
}

impl Judges {
    /// Leaves out the retired ones.
    pub fn load(root: &Path) -> Result<Judges> {
        let path = root.join("scripts/judges.toml");
        let load = || {
            let mut judges: Judges = toml::from_str(&fs::read_to_string(&path)?)?;
            judges.all.retain(|judge| !judge.retired);
            ensure!(!judges.all.is_empty(), "every judge is retired");
            for judge in &judges.all {
                judge.validate().with_context(|| judge.name.clone())?;
            }
            anyhow::Ok(judges)
        };
        load().with_context(|| shown(&path))
    }

    /// The task's own judge, if the crate's `homepage` is on one of a judge's sites.
    pub fn of_task(&self, problem: &Package) -> Option<&Judge> {
        let url = Url::parse(problem.homepage.as_ref()?);
        self.all.iter().find(|judge| judge.sites.iter().any(|site| url.is_on(site)))
    }

    /// The task's own judge, or else the first.
    pub fn meant_by(&self, problem: &Package) -> &Judge {
        self.of_task(problem).unwrap_or(&self.all[0])
    }

    /// The registry's crates that are copied into every file.
    pub fn always_inlined(&self) -> BTreeSet<&str> {
        let always = self.inlined.iter().filter(|(_, it)| !it.only_where_missing);
        always.map(|(name, _)| name.as_str()).collect()
    }

    /// Those that are copied since this judge lacks them, or since the judge is unknown.
    pub fn inlined_for(&self, judge: Option<&Judge>) -> BTreeSet<&str> {
        let optional = self.inlined.iter().filter(|(_, it)| it.only_where_missing);
        let names = optional.map(|(name, _)| name.as_str());
        names.filter(|&name| judge.is_none_or(|judge| !judge.crates.contains_key(name))).collect()
    }

    /// Those that an inlined crate re-exports.
    pub fn procedural_macros(&self, package: &str) -> Option<&ProceduralMacros> {
        self.inlined.get(package)?.procedural_macros.as_ref()
    }
}

impl Judge {
    pub fn has(&self, package: &Package) -> bool {
        package.source.is_some() && self.crates.contains_key(package.name.as_str())
    }

    fn validate(&self) -> Result<()> {
        ensure!(!self.editions.is_empty(), "`editions` is empty");
        ensure!(!self.known_from.is_empty(), "`known_from` is empty");
        let is_version =
            self.rust.starts_with("1.") && self.rust.split('.').all(|it| it.parse::<u32>().is_ok());
        ensure!(is_version, "`rust` should be a version such as \"1.89\"");
        for needed in self.crates.values().flat_map(Offer::needs) {
            ensure!(self.crates.contains_key(needed), "{needed} is needed, but not in `crates`");
        }
        Ok(())
    }
}

impl Offer {
    pub fn version(&self) -> &str {
        let (Offer::Version(version) | Offer::Detailed { version, .. }) = self;
        version
    }

    pub fn features(&self) -> &[String] {
        if let Offer::Detailed { features, .. } = self { features } else { &[] }
    }

    pub fn needs(&self) -> &[String] {
        if let Offer::Detailed { needs, .. } = self { needs } else { &[] }
    }
}

impl TryFrom<String> for SizeLimit {
    type Error = anyhow::Error;

    fn try_from(written: String) -> Result<SizeLimit> {
        let (number, unit): (_, usize) = match written.split_once(' ') {
            Some((number, "KiB")) => (number, 1024),
            Some((number, "KB")) => (number, 1000),
            _ => bail!("expected a size such as \"64 KiB\" or \"50 KB\""),
        };
        Ok(SizeLimit { bytes: unit.saturating_mul(number.parse()?), written })
    }
}
