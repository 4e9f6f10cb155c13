//! A problem's own program that accepts or rejects an answer.

use crate::{Limits, Scratch, Verdict, locate, run};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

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

pub(crate) enum Opinion {
    Accepts,
    /// With what it printed.
    Rejects(String),
    /// It cannot judge by the input alone.
    NeedsAnswer,
}

impl Checker {
    pub(crate) fn opinion(
        &self,
        input: &Path,
        actual: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Opinion> {
        let objection = match expected {
            Some(expected) => {
                let Some(objection) = self.ask(input, actual, expected)? else {
                    return Ok(Opinion::Accepts);
                };
                self.must_accept(input, expected)?;
                objection
            }
            None if matches!(self.ask(input, actual, b""), Ok(None)) => {
                return Ok(Opinion::Accepts);
            }
            // It may have objected, or crashed, only for lack of an expected answer.
            None => match self.ask(input, actual, actual)? {
                Some(objection) => objection,
                None => return Ok(Opinion::NeedsAnswer),
            },
        };
        let Objection { status, reason } = objection;
        if status == OWN_FAULT {
            bail!(
                "the checker {:?} gave no verdict: status {status} means that it or the expected \
                 answer is wrong\n{reason}",
                self.words
            );
        }
        Ok(Opinion::Rejects(reason))
    }

    /// For a check that has no answers to offer.
    pub fn needs_brute_force(&self) -> String {
        format!("the checker {:?} reads the expected answer, so it needs a brute force", self.words)
    }

    /// It has to accept a right answer beside an empty expected one, and beside a wrong one.
    pub(crate) fn must_judge_by_input(&self, input: &Path, right: &[u8]) -> Result<()> {
        for stand_in in ["", "987654321\n"] {
            let objection = self.ask(input, right, stand_in.as_bytes())?;
            ensure!(objection.is_none(), self.needs_brute_force());
        }
        Ok(())
    }

    /// A checker that rejects everything is broken, as `python3 missing.py` is.
    pub(crate) fn must_accept(&self, input: &Path, expected: &[u8]) -> Result<()> {
        if let Some(Objection { reason, .. }) = self.ask(input, expected, expected)? {
            bail!("the checker {:?} rejects even the expected answer\n{reason}", self.words);
        }
        Ok(())
    }

    fn ask(&self, input: &Path, actual: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        let mut command = Command::new(locate(self.words[0].as_ref(), &self.folder));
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
