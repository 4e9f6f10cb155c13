//! Other programs: the user's, and the tools.

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message};
use gridkit_runner::{Run, locate};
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
        ensure!(
            !needs_shell(command, &words),
            "no shell runs this command, so a pipe, a redirection or a `$` does not work in it; \
             write it as sh -c '…'"
        );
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
        let mut command = Command::new(locate(self.0[0].as_ref(), ".".as_ref()));
        command.args(&self.0[1..]);
        command
    }
}

/// Whether a shell's operator stands outside quotes. A space in its place would split a word there,
/// and change nothing else.
fn needs_shell(command: &str, words: &[String]) -> bool {
    let blanked = |text: &str| text.replace(['|', '&', ';', '<', '>', '$', '`'], " ");
    split(&blanked(command), cfg!(windows)) != Some(words.iter().map(|it| blanked(it)).collect())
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

/// The flags with which Cargo lists what it builds, and prints nothing else but errors.
pub const LIST_ARTIFACTS: [&str; 2] = ["--quiet", "--message-format=json-render-diagnostics"];

/// Runs a build that has [`LIST_ARTIFACTS`].
pub fn artifacts(cargo: &mut Command) -> Result<Vec<Artifact>> {
    let messages = stdout(cargo)?;
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(messages.as_bytes()) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}

#[test]
fn an_operator_is_refused_unless_it_is_quoted() {
    for command in ["a {seed} | b", "a >file", "a 2>&1", "a; b", "a && b", "a $RANDOM"] {
        assert!(CommandLine::parse(command).is_err_and(|it| it.to_string().contains("sh -c")));
    }
    assert_eq!(CommandLine::parse(r#"tr '|' "<$>""#).unwrap().0, ["tr", "|", "<$>"]);
}

#[test]
fn a_backslash_is_an_escape_only_on_unix() {
    let command = r#".\gen.exe "C:\my files\" 'a\b'"#;
    assert_eq!(split(command, true).unwrap(), [r".\gen.exe", r"C:\my files\", r"a\b"]);
    assert_eq!(split(r"my\ gen", false).unwrap(), ["my gen"]);
}
