//! A folder of `.in` and `.out` pairs.

use crate::{Failure, Rules, Verdict, run};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(5);

pub enum Samples {
    Passed {
        count: usize,
        warnings: Vec<String>,
    },
    /// The first failure.
    Failed(String),
}

/// A missing folder holds no pairs.
pub fn run_samples(program: &Path, folder: &Path, rules: &Rules) -> Result<Samples> {
    let inputs = inputs(folder).with_context(|| folder.display().to_string())?;
    let mut warnings = Vec::new();
    for input in &inputs {
        let output = input.with_extension("out");
        if let Some(missing) = [input, &output].into_iter().find(|path| !path.exists()) {
            let rule = "a sample is an .in and an .out of one name";
            return Ok(Samples::Failed(format!("{}: missing; {rule}", missing.display())));
        }
        let expected = read_answer(&output).with_context(|| output.display().to_string())?;
        let run = run(&mut Command::new(program), Some(input), TIME_LIMIT)?;
        let name = input.display();
        match rules.judge(input, &run, &expected).with_context(|| name.to_string())? {
            Verdict::Accepted { warning } => {
                warnings.extend(warning.map(|it| format!("{name}: {it}")))
            }
            Verdict::Rejected(Failure { kind, details }) => {
                return Ok(Samples::Failed(format!("{name}: {kind}\n{details}")));
            }
        }
    }
    Ok(Samples::Passed { count: inputs.len(), warnings })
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
fn read_answer(path: &Path) -> Result<String> {
    let bytes = fs::read(path)?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace(['\u{feff}', '\x1a'], ""))
}
