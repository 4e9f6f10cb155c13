//! Other programs: the user's, and the tools.

use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, Message};
use gridkit_runner::Run;
use itertools::Itertools;
use std::ffi::OsString;
use std::fmt;
use std::process::Command;

/// A program and its arguments.
#[derive(Clone)]
pub struct CommandLine(pub Vec<OsString>);

impl CommandLine {
    /// Splits as a shell would. No shell runs it.
    pub fn parse(command: &str) -> Result<CommandLine> {
        let words = split(command, cfg!(windows)).filter(|words| !words.is_empty());
        let words = words.context("expected a program and its arguments, with quotes closed")?;
        Ok(CommandLine(words.into_iter().map(Into::into).collect()))
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.to_string_lossy().contains(placeholder))
    }

    pub fn replace(&self, placeholder: &str, value: impl ToString) -> CommandLine {
        let words = self.0.iter().map(|word| word.to_string_lossy());
        CommandLine(
            words.map(|word| word.replace(placeholder, &value.to_string()).into()).collect(),
        )
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }
}

/// On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if !is_windows {
        return shlex::split(command);
    }
    // No argument holds a NUL.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().map(|word| word.display()).join(" ").fmt(f)
    }
}

/// Runs a tool, for as long as it takes.
pub fn run_tool(command: &mut Command) -> Result<Run> {
    gridkit_runner::run(command, None, None)
}

/// Runs a tool that has to succeed.
pub fn stdout(command: &mut Command) -> Result<String> {
    let run = run_tool(command)?;
    if !run.verdict.is_accepted() {
        bail!("{} failed:\n{}", command.get_program().display(), run.stderr.trim_end());
    }
    Ok(run.stdout_text())
}

/// Runs a `cargo build`, and returns what Cargo says that it made.
pub fn artifacts(cargo: &mut Command) -> Result<Vec<Artifact>> {
    let messages = stdout(cargo.args(["--quiet", "--message-format=json-render-diagnostics"]))?;
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(messages.as_bytes()) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}

#[test]
fn a_backslash_is_an_escape_only_on_unix() {
    let command = r#".\gen.exe "C:\my files\" 'a\b'"#;
    assert_eq!(split(command, true).unwrap(), [r".\gen.exe", r"C:\my files\", r"a\b"]);
    assert_eq!(split(r"my\ gen", false).unwrap(), ["my gen"]);
}
