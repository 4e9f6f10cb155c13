//! What `bundle.sh` says about the files that it wrote.

use super::check::{Listed, Report};
use super::pipeline::Bundle;
use crate::output::{self, listed, shown};
use crate::programs::compiler::{Compiler, is_newer, minor};
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::PathBuf;

pub struct Submission<'a> {
    pub problem: &'a Package,
    pub path: PathBuf,
    pub bundle: Bundle<'a>,
    pub report: Report<'a>,
}

impl Submission<'_> {
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.report.warnings.iter().cloned().chain(self.too_new_for_all())
    }

    /// Names the calls that even the newest of the judges lacks.
    fn too_new_for_all(&self) -> Option<String> {
        let judges = &self.report.judges;
        let all_are_too_old = judges.iter().all(|listed| listed.needs(&self.bundle).is_some());
        let newest = judges.iter().max_by_key(|listed| minor(&listed.judge.rust))?;
        let calls = newest.too_new.as_ref().filter(|calls| all_are_too_old && !calls.is_empty())?;
        let path = shown(&self.path);
        let lines = calls.iter().map(|call| call.line_in(&path)).unique().join("");
        Some(format!("no judge's Rust is new enough for this file:{lines}"))
    }

    fn row(&self) -> Vec<String> {
        let samples = match self.report.runs.as_ref().map(|runs| runs.samples_passed) {
            None => "skipped".into(),
            Some(0) => "none".into(),
            Some(count) => format!("{count} passed"),
        };
        let size = format!("{:.1} KiB", self.bundle.text.len() as f64 / 1024.0);
        let worst = self.report.runs.as_ref().map_or("-".into(), |runs| runs.worst.clone());
        vec![self.problem.name.to_string(), shown(&self.path), size, worst, samples, self.judges()]
    }

    /// With `--stdout` they go to standard error.
    fn lines_under_table(&self) -> Option<String> {
        self.report.runs.as_ref()?.worst_input.clone()
    }

    fn judges(&self) -> String {
        let (judges, limits) = (&self.report.judges, self.report.limits());
        let names = judges.iter().map(|listed| self.name_of(listed)).join(", ");
        match (judges.is_empty(), limits.is_empty()) {
            (true, _) => format!("no judge ({})", limits.join("; ")),
            (false, true) => names,
            (false, false) => format!("{names} only ({})", limits.join("; ")),
        }
    }

    fn name_of(&self, listed: &Listed) -> String {
        let mut name = listed.judge.name.clone();
        if listed.editions != listed.judge.editions {
            let mut editions = listed.editions.iter().map(|edition| edition.as_str());
            name += &format!(" (edition {})", editions.join(" or "));
        }
        if let Some(rust) = listed.needs(&self.bundle) {
            name += &format!(" (needs Rust {rust})");
        }
        name
    }
}

pub fn table(compiler: &Compiler, submissions: &[Submission]) -> String {
    let judges = submissions.iter().flat_map(|submission| &submission.report.judges);
    let compilers = [compiler].into_iter().chain(judges.map(|listed| listed.compiler));
    let versions = compilers.map(|it| it.version.clone()).unique().collect_vec();
    let stand_in = if compiler.knows_2024() { "" } else { ", and edition 2021 in place of 2024" };
    let checked = format!("Checked with rustc {}{stand_in}.", listed(&versions));
    let heading = [checked].into_iter().chain(unchecked(submissions)).join(" ");
    let rows = submissions.iter().map(Submission::row).collect_vec();
    let header = ["problem", "path", "size", "worst run", "samples", "judges"];
    let worst = submissions.iter().exactly_one().ok().and_then(Submission::lines_under_table);
    [heading, output::table(&header, &rows)].into_iter().chain(worst).join("\n")
}

/// What the table would have told. With `--atcoder`, it is no news that other judges are left out.
pub fn notes_for_stdout(submission: &Submission, asked_for_imports: bool) -> Vec<String> {
    let mut notes = Vec::from_iter(unchecked(std::slice::from_ref(submission)));
    notes.extend(submission.report.runs.iter().map(|runs| format!("Worst run: {}.", runs.worst)));
    notes.extend(submission.lines_under_table());
    let Report { judges, refusals, .. } = &submission.report;
    if judges.is_empty() || (!refusals.is_empty() && !asked_for_imports) {
        notes.push(format!("warning: this file is for {}", submission.judges()));
    }
    notes
}

/// Names the judges' versions of Rust that the file was not compiled with, and how to install them.
fn unchecked(submissions: &[Submission]) -> Option<String> {
    let mut versions = Vec::new();
    let mut parts = "Syntax";
    for Submission { report, bundle, .. } in submissions {
        for listed in &report.judges {
            let rust = &listed.judge.rust;
            if is_newer(&listed.compiler.version, rust) && listed.needs(bundle).is_none() {
                versions.push(rust.clone());
                if listed.too_new.is_none() {
                    parts = "Syntax and calls";
                }
            }
        }
    }
    let versions = versions.into_iter().sorted_by_key(|rust| minor(rust)).dedup().collect_vec();
    let command = format!("rustup toolchain install --profile minimal {}", versions.join(" "));
    (!versions.is_empty())
        .then(|| format!("{parts} went unchecked for older judges; to check: {command}"))
}
