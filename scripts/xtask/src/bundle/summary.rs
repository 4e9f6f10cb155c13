//! What `bundle.sh` says about the files that it wrote.

use super::check::Report;
use super::judges::{Judge, OLDEST_RUST, is_portable};
use super::pipeline::Bundle;
use crate::compiler::{Compiler, is_newer};
use crate::output::{self, listed, shown};
use crate::samples::Passed;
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
    fn row(&self) -> Vec<String> {
        let samples = match self.report.samples {
            None => "skipped".into(),
            Some(Passed { count: 0, .. }) => "none".into(),
            Some(Passed { count, .. }) => format!("{count} passed"),
        };
        let name = self.problem.name.to_string();
        vec![name, shown(&self.path), size(&self.bundle), samples, self.judges()]
    }

    fn judges(&self) -> String {
        let Report { judges, limits, .. } = &self.report;
        let names = judges.iter().map(|judge| self.name_of(judge)).join(", ");
        match (judges.is_empty(), limits.is_empty()) {
            (true, _) => format!("no judge ({})", limits.join("; ")),
            (false, true) => names,
            (false, false) => format!("{names} only ({})", limits.join("; ")),
        }
    }

    fn name_of(&self, judge: &Judge) -> String {
        let needs_newer = self.bundle.libraries.iter().any(|library| is_portable(library));
        if needs_newer && is_newer(OLDEST_RUST, &judge.rust) {
            return format!("{} (needs Rust {OLDEST_RUST})", judge.name);
        }
        judge.name.clone()
    }
}

pub fn size(bundle: &Bundle) -> String {
    format!("{:.1} KiB", bundle.text.len() as f64 / 1024.0)
}

pub fn table(compiler: &Compiler, submissions: &[Submission]) -> String {
    let stand_in = if compiler.knows_2024() { "" } else { ", and edition 2021 in place of 2024" };
    let mut heading = format!("Checked with rustc {}{stand_in}.", compiler.version);
    if let Some(older) = older_compilers(compiler, submissions) {
        heading += &format!(" That is newer than {older}.");
    }
    let rows = submissions.iter().map(Submission::row).collect_vec();
    heading + "\n" + &output::table(&["problem", "path", "size", "samples", "judges"], &rows)
}

/// What the table would have told. Whoever asks for imports knows that they limit the judges.
pub fn notes_for_stdout(
    compiler: &Compiler,
    submission: &Submission,
    asked_for_imports: bool,
) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(older) = older_compilers(compiler, std::slice::from_ref(submission)) {
        notes.push(format!(
            "note: checked with rustc {}, which is newer than {older}",
            compiler.version
        ));
    }
    let Report { judges, limits, .. } = &submission.report;
    if judges.is_empty() || (!limits.is_empty() && !asked_for_imports) {
        notes.push(format!("warning: this file is for {}", submission.judges()));
    }
    notes
}

/// Such as "AtCoder's 1.89 and Hydro's 1.63", of the judges that are listed.
fn older_compilers(compiler: &Compiler, submissions: &[Submission]) -> Option<String> {
    let judges = submissions.iter().flat_map(|submission| &submission.report.judges);
    let older = judges.filter(|judge| is_newer(&compiler.version, &judge.rust));
    let older = older.map(|judge| format!("{}'s {}", judge.name, judge.rust));
    let older = older.sorted().dedup().collect_vec();
    (!older.is_empty()).then(|| listed(&older))
}
