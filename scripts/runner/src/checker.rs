//! A problem's own program that accepts or rejects an answer.

use crate::{Limits, Scratch, Verdict, run};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fmt, fs};

const LIMITS: Limits = Limits { time: Duration::from_secs(5), ..Limits::GENEROUS };
/// With this status, testlib says that the checker or the expected answer is wrong.
const OWN_FAULT: i32 = 3;

pub struct Checker {
    pub(crate) words: Vec<String>,
    /// The problem's crate, where it runs.
    pub(crate) folder: PathBuf,
}

struct Objection {
    status: i32,
    reason: String,
}

/// The error of a checker that cannot judge by the input alone.
#[derive(Debug)]
pub(crate) struct NeedsAnswer(Vec<String>);

impl fmt::Display for NeedsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the checker {:?} reads the expected answer, so it needs a brute force", self.0)
    }
}

impl Checker {
    /// What it prints, if it rejects the answer.
    pub(crate) fn objection(
        &self,
        input: &Path,
        actual: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Option<String>> {
        let words = &self.words;
        let Some(mut objection) = self.ask(input, actual, expected.unwrap_or_default())? else {
            return Ok(None);
        };
        match expected {
            Some(expected) => self.must_accept(input, expected)?,
            // It may have objected only to the lack of an expected answer.
            None => {
                objection = self.ask(input, actual, actual)?.context(NeedsAnswer(words.clone()))?
            }
        }
        let Objection { status, reason } = objection;
        if status == OWN_FAULT {
            bail!(
                "the checker {words:?} gave no verdict: status {status} means that it or the \
                 expected answer is wrong\n{reason}"
            );
        }
        Ok(Some(reason))
    }

    /// A right answer has to pass whatever stands in for the expected one.
    pub(crate) fn must_judge_by_input(&self, input: &Path, right: &[u8]) -> Result<()> {
        for stand_in in ["", "987654321\n"] {
            let objection = self.ask(input, right, stand_in.as_bytes())?;
            ensure!(objection.is_none(), NeedsAnswer(self.words.clone()));
        }
        Ok(())
    }

    /// `python3 missing.py` fails too, and that is no verdict.
    pub(crate) fn must_accept(&self, input: &Path, expected: &[u8]) -> Result<()> {
        if let Some(Objection { reason, .. }) = self.ask(input, expected, expected)? {
            bail!("the checker {:?} rejects even the expected answer\n{reason}", self.words);
        }
        Ok(())
    }

    fn ask(&self, input: &Path, actual: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        let mut program = PathBuf::from(&self.words[0]);
        if program.components().count() > 1 {
            program = self.folder.join(program);
        }
        let mut command = Command::new(program);
        command.current_dir(&self.folder).args(&self.words[1..]).arg(std::path::absolute(input)?);
        let scratch = Scratch::new()?;
        for (name, text) in [("actual", actual), ("expected", expected)] {
            let path = scratch.path().join(name);
            fs::write(&path, text).context("writing a temporary file")?;
            command.arg(path);
        }
        let run = run(&mut command, None, Some(LIMITS)).context("the checker cannot start")?;
        if run.verdict.is_accepted() {
            return Ok(None);
        }
        if let Verdict::RuntimeError(status) = run.verdict
            && let Some(status) = status.code()
        {
            let reason = (run.stdout_text() + &run.stderr).trim_end().into();
            return Ok(Some(Objection { status, reason }));
        }
        bail!("the checker {:?} gave no verdict: {}", self.words, run.verdict)
    }
}
