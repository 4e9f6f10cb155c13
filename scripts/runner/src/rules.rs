//! How a problem's answers are judged: `[package.metadata.judge]` in its manifest.

use crate::compare::Leeway;
use crate::usage::MIB;
use crate::{Checker, Limits};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

pub(crate) const TABLE: &str = "[package.metadata.judge]";
const KEYS: [&str; 7] =
    ["time_limit", "memory_limit", "tolerance", "ignore_case", "checker", "interactive", "trusted"];
/// AtCoder's usual limits.
const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEBIBYTES: f64 = 1024.0;
/// More than any judge gives. A larger number is surely in another unit, such as milliseconds.
pub const MOST_SECONDS: f64 = 900.0;
pub const MOST_MEBIBYTES: f64 = 65_536.0;

pub struct Rules {
    pub limits: Limits,
    pub(crate) leeway: Leeway,
    pub checker: Option<Checker>,
    /// Such a task needs a partner in the dialogue, so nothing of it is run.
    pub is_interactive: bool,
    /// Whether `stress.sh` believes the crate.
    pub is_trusted: bool,
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
}

#[derive(Deserialize)]
struct Package {
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    #[serde(default)]
    judge: Table,
    #[serde(flatten)]
    others: BTreeMap<String, toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Table {
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tolerance: Option<f64>,
    ignore_case: bool,
    checker: Option<Vec<String>>,
    interactive: bool,
    trusted: bool,
}

impl Rules {
    pub fn of(manifest: &Path) -> Result<Rules> {
        let read = || {
            let folder = std::path::absolute(manifest)?.with_file_name("");
            Rules::parse(&fs::read_to_string(manifest)?, &folder)
        };
        read().with_context(|| manifest.display().to_string())
    }

    /// About rules that would let nearly any answer pass.
    pub fn warning(&self) -> Option<String> {
        let tolerance = self.leeway.tolerance.filter(|&tolerance| tolerance >= 1.0)?;
        Some(format!(
            "a tolerance of {tolerance} lets nearly any number pass; one millionth is 1e-6"
        ))
    }

    fn parse(manifest: &str, folder: &Path) -> Result<Rules> {
        let Metadata { judge, others } = toml::from_str::<Manifest>(manifest)?.package.metadata;
        for (name, table) in others {
            let is_misplaced = |key: &&str| name == *key || table.get(key).is_some();
            ensure!(!KEYS.iter().any(is_misplaced), "found `{name}`, expected {TABLE}");
        }
        let Table {
            time_limit,
            memory_limit,
            tolerance,
            ignore_case,
            checker,
            interactive,
            trusted,
        } = judge;
        let seconds = time_limit.unwrap_or(DEFAULT_SECONDS);
        let mebibytes = memory_limit.unwrap_or(DEFAULT_MEBIBYTES);
        ensure!(
            seconds > 0.0 && seconds <= MOST_SECONDS,
            "time_limit must be a number of seconds, above 0 and up to {MOST_SECONDS}"
        );
        ensure!(
            mebibytes > 0.0 && mebibytes <= MOST_MEBIBYTES,
            "memory_limit must be a number of MiB, above 0 and up to {MOST_MEBIBYTES}"
        );
        ensure!(
            tolerance.is_none_or(|tolerance| tolerance.is_finite() && tolerance >= 0.0),
            "tolerance must be a number from 0 up, such as 1e-6"
        );
        ensure!(
            checker.as_ref().is_none_or(|words| !words.is_empty()),
            r#"checker must be a list of words, such as ["python3", "check.py"]"#
        );
        let leeway = Leeway { tolerance, ignores_case: ignore_case };
        let has_both = leeway != Leeway::default() && checker.is_some();
        ensure!(!has_both, "{TABLE} takes a checker, or tolerance and ignore_case, but not both");

        let time = Duration::from_secs_f64(seconds);
        let memory = (mebibytes * MIB as f64) as u64;
        let limits = Limits { time, memory, measures_short_runs: true };
        let checker = checker.map(|words| Checker { words, folder: folder.into() });
        Ok(Rules { limits, leeway, checker, is_interactive: interactive, is_trusted: trusted })
    }
}
