//! One run of a program, within limits.

use crate::show::last_words;
use crate::usage::{MIB, so_far};
use crate::{Limits, Process, Scratch, Usage, Verdict};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// As much as gridkit would read. More is taken for a loop that never ends.
const OUTPUT_LIMIT: u64 = 256 * MIB;
/// A young process is looked at more often, so that a short run has its memory measured too.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// A program that only waits is stopped so long after its time limit.
const GRACE: Duration = Duration::from_secs(2);
/// On a busy machine a program may wait for its turn, so each second of work earns it so many more.
const BUSY_FACTOR: u32 = 20;

#[derive(Clone)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// By how it ended. Its answer has not been looked at.
    pub verdict: Verdict,
    pub usage: Usage,
}

/// An input in a temporary file.
pub struct InputFile(Scratch);

impl InputFile {
    pub fn new(text: &[u8]) -> Result<InputFile> {
        let file = InputFile(Scratch::new()?);
        fs::write(file.path(), text).context("writing a temporary file")?;
        Ok(file)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("input")
    }
}

/// Runs a solution as a judge does: without the user's files, and without gridkit's tidying of input.
pub fn run_solution(program: &Path, input: &Path, limits: Limits) -> Result<Run> {
    let folder = Scratch::new()?;
    let mut command = Command::new(std::path::absolute(program)?);
    command.env("GRIDKIT_AS_JUDGE", "1");
    run(command.current_dir(folder.path()), Some(input), Some(limits))
}

/// Runs a program on a file, or on no input. It is stopped as soon as it is seen to break a limit.
pub fn run(command: &mut Command, input: Option<&Path>, limits: Option<Limits>) -> Result<Run> {
    match input {
        Some(path) => command.stdin(File::open(path).with_context(|| path.display().to_string())?),
        None => command.stdin(Stdio::null()),
    };
    // A backtrace takes time and memory, and pushes the cause of a crash out of sight.
    command.env("RUST_BACKTRACE", "0");
    // Unlike pipes, files cannot fill up, or be held open by a child's child.
    let stdout = temporary_file()?;
    let stderr = temporary_file()?;
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let broken_limit = |usage: Usage| -> Result<Option<Verdict>> {
        let is_endless = stdout.metadata()?.len() + stderr.metadata()?.len() > OUTPUT_LIMIT;
        let excess = limits.and_then(|limits| excess(usage, limits));
        Ok(is_endless.then_some(Verdict::OutputLimit).or(excess))
    };

    let mut process = Process::start(command)?;
    let started = Instant::now();
    let mut usage = Usage::default();
    let mut idle = None;
    while idle.is_none() && broken_limit(usage)?.is_none() {
        let mut pause = LONGEST_PAUSE;
        if limits.is_some_and(|limits| limits.measures_short_runs) {
            pause = (started.elapsed() / 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        }
        if process.ends_within(pause) {
            break;
        }
        if limits.is_some() {
            usage = usage.max(so_far(process.id()));
        }
        let waited = started.elapsed();
        let is_idle = |limits: &Limits| waited > limits.time + GRACE + BUSY_FACTOR * usage.time;
        idle = limits.filter(is_idle).map(|it| Verdict::IdleLimit { waited, limit: it.time });
    }
    let (status, in_the_end) = process.stop()?;
    let usage = Usage { stderr: stderr.metadata()?.len(), ..usage.max(in_the_end) };
    let limit = broken_limit(usage)?.or(idle);

    // On a full disk the output is cut short, through no fault of the program's.
    temporary_file()?.write_all(b"room").context("writing a temporary file")?;
    let stderr = String::from_utf8_lossy(&read_back(stderr, limit)?).into_owned();
    let has_crashed = !status.success() || has_panicked(&stderr);
    let ending = if has_crashed { Verdict::RuntimeError(status) } else { Verdict::Accepted };
    Ok(Run { stdout: read_back(stdout, limit)?, stderr, verdict: limit.unwrap_or(ending), usage })
}

/// A program may end with status 0 although one of its threads has panicked.
fn has_panicked(stderr: &str) -> bool {
    stderr.lines().any(|line| line.contains("panicked at ") && line.contains(".rs:"))
}

fn excess(usage: Usage, limits: Limits) -> Option<Verdict> {
    if usage.memory > limits.memory {
        Some(Verdict::MemoryLimit { used: usage.memory, limit: limits.memory })
    } else if usage.time > limits.time {
        Some(Verdict::TimeLimit { used: usage.time, limit: limits.time })
    } else {
        None
    }
}

fn temporary_file() -> Result<File> {
    tempfile::tempfile().context("making a temporary file")
}

fn read_back(mut file: File, broken_limit: Option<Verdict>) -> Result<Vec<u8>> {
    const ENOUGH_TO_SHOW: u64 = 64 * 1024;
    let limit =
        if broken_limit == Some(Verdict::OutputLimit) { ENOUGH_TO_SHOW } else { OUTPUT_LIMIT };
    file.rewind()?;
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Run {
    pub fn stdout_text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    pub fn verdict_and_last_words(&self) -> String {
        format!("{}{}", self.verdict, self.last_words())
    }

    /// A new line with the part of standard error that says why it stopped, if there is any.
    pub(crate) fn last_words(&self) -> String {
        if self.stderr.is_empty() {
            return String::new();
        }
        format!("\nstderr:   {}", last_words(self.stderr.as_bytes()))
    }
}
