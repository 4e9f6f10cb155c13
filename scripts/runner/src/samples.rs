//! A folder of `.in` and `.out` pairs.

use crate::{Failure, Rules, Verdict, run};
use anyhow::{Context, Result};
use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// Further failures get a line each.
const MOST_DETAILED: usize = 3;

pub enum Samples {
    Passed {
        count: usize,
        warnings: Vec<String>,
    },
    /// Names every sample that fails.
    Failed(String),
}

/// A missing folder holds no pairs.
pub fn run_samples(program: &Path, folder: &Path, rules: &Rules) -> Result<Samples> {
    let inputs = inputs(folder).with_context(|| folder.display().to_string())?;
    let mut warnings = Vec::new();
    let mut failures = Vec::new();
    for input in &inputs {
        let output = input.with_extension("out");
        if let Some(missing) = [input, &output].into_iter().find(|path| !path.exists()) {
            let rule = "a sample is an .in and an .out of one name";
            failures.push(format!("{}: missing; {rule}", missing.display()));
            continue;
        }
        let name = input.display();
        match judge(program, input, rules)? {
            Verdict::Accepted { warning } => {
                warnings.extend(warning.map(|it| format!("{name}: {it}")))
            }
            Verdict::Rejected(Failure { kind, details }) if failures.len() < MOST_DETAILED => {
                failures.push(format!("{name}: {kind}\n{details}\n"))
            }
            Verdict::Rejected(Failure { kind, .. }) => failures.push(format!("{name}: {kind}")),
        }
    }
    if failures.is_empty() {
        return Ok(Samples::Passed { count: inputs.len(), warnings });
    }
    Ok(Samples::Failed(failures.join("\n").trim_end().into()))
}

/// For whole pairs. It stops at the first failure, which may have cost the whole time limit.
pub fn passes_samples(program: &Path, folder: &Path, rules: &Rules) -> Result<bool> {
    for input in inputs(folder)? {
        if let Verdict::Rejected(_) = judge(program, &input, rules)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn judge(program: &Path, input: &Path, rules: &Rules) -> Result<Verdict> {
    let output = input.with_extension("out");
    let expected = read_answer(&output).with_context(|| output.display().to_string())?;
    let run = run(&mut Command::new(program), Some(input), TIME_LIMIT)?;
    rules.judge(input, &run, &expected).with_context(|| input.display().to_string())
}

/// The `.in` of each pair of which either half is there.
fn inputs(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut inputs = BTreeSet::new();
    if folder.exists() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let is_hidden =
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
            if !is_hidden && matches!(path.extension().and_then(OsStr::to_str), Some("in" | "out"))
            {
                inputs.insert(path.with_extension("in"));
            }
        }
    }
    Ok(inputs)
}

/// Takes the file as an editor or PowerShell saved it: a byte order mark chooses the encoding.
fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file).read_to_end(&mut bytes)?;
    Ok(bytes.replace("\u{feff}", "").replace("\x1a", ""))
}
