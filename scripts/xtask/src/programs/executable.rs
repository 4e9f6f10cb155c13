//! A program that the scripts have built.

use crate::command::CommandLine;
use anyhow::{Context, Result};
use gridkit_runner::{Limits, Scratch, run};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits { time: Duration::from_secs(5), ..Limits::GENEROUS };

/// It lies in a temporary folder, which is removed when the last clone is dropped.
#[derive(Clone)]
pub struct Executable {
    path: PathBuf,
    _folder: Arc<Scratch>,
}

impl Executable {
    pub fn inside(folder: Scratch, name: &str) -> Executable {
        Executable { path: folder.path().join(name), _folder: Arc::new(folder) }
    }

    pub fn copy_of(built: &Path) -> Result<Executable> {
        let name = built.file_name().unwrap_or_default().to_string_lossy();
        let copy = Executable::inside(Scratch::new()?, &name);
        fs::copy(built, &copy.path).with_context(|| format!("copying {}", built.display()))?;
        Ok(copy)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn command_line(&self) -> CommandLine {
        CommandLine(vec![self.path.clone().into()])
    }

    /// What `--describe` prints, or `None` if the program lacks gridkit's command line.
    pub fn description(&self) -> Result<Option<String>> {
        let printed = self.ask(&["--describe"], None)?;
        Ok(printed.and_then(|printed| printed.strip_prefix("gridkit ").map(String::from)))
    }

    /// What `--explain` prints after the answer, or `None` if the program has no explanation.
    pub fn explanation(&self, input: &Path) -> Result<Option<String>> {
        if self.description()?.is_none() {
            return Ok(None);
        }
        let both = self.ask(&[], Some(input))?.zip(self.ask(&["--explain"], Some(input))?);
        Ok(both.and_then(|(answer, all)| all.strip_prefix(&answer).map(String::from)))
    }

    fn ask(&self, arguments: &[&str], input: Option<&Path>) -> Result<Option<String>> {
        let mut command = Command::new(&self.path);
        command.args(arguments).current_dir(self.path.with_file_name(""));
        let run = run(&mut command, input, Some(LIMITS))?;
        Ok(run.verdict.is_accepted().then(|| run.stdout_text()))
    }
}
