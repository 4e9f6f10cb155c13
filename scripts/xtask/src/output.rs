//! Printing that survives a closed pipe, and files that appear whole.

use anyhow::{Context, Result};
use itertools::Itertools;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub fn say(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("writing the output"),
    }
}

pub fn note(line: impl Display) {
    progress("");
    let _ = writeln!(io::stderr(), "{line}");
}

/// At a terminal each line takes the place of the last, and an empty one wipes it. Elsewhere it
/// prints nothing.
pub fn progress(line: &str) {
    const WIDEST: usize = 70;
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{line:WIDEST$}\r");
    }
}

/// Gives the notice if the work takes long enough for a user to wonder.
pub fn announcing<T>(notice: &str, work: impl FnOnce() -> T) -> T {
    const PATIENCE: Duration = Duration::from_secs(3);
    after(PATIENCE, || note(notice), work)
}

/// Calls `speak` if the work is still going on after so long.
pub fn after<T>(patience: Duration, speak: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (done, is_done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if is_done.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                speak();
            }
        });
        let result = work();
        drop(done);
        result
    })
}

/// "a", "a and b", "a, b and c".
pub fn listed(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let header = header.iter().map(|title| title.to_string()).collect_vec();
    let rows = || [&header].into_iter().chain(rows);
    let width = |col: usize| rows().map(|row| row[col].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let mut cells = row.iter().enumerate().map(|(col, cell)| format!("{cell:0$}", width(col)));
        cells.join("  ").trim_end().to_owned()
    };
    rows().map(line).join("\n")
}

/// An input, unless it is too long to read.
pub fn readable(input: &[u8]) -> String {
    /// Sixty rows and the size.
    const MOST_LINES: usize = 61;
    let input = String::from_utf8_lossy(input);
    if input.lines().count() > MOST_LINES {
        return format!(
            "The input is too large to show. It begins `{}`.",
            first_line(input.as_bytes())
        );
    }
    shortened(&input)
}

pub fn shortened(text: &str) -> String {
    const LONGEST_LINE: usize = 2000;
    text.lines().map(|line| cut_to(LONGEST_LINE, line)).join("\n")
}

pub fn first_line(input: &[u8]) -> String {
    const LONGEST_LINE: usize = 40;
    let line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
    cut_to(LONGEST_LINE, String::from_utf8_lossy(line).trim_end())
}

fn cut_to(length: usize, line: &str) -> String {
    match line.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

/// The path as the user would type it where they are.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes.as_ref())?;
        draft.persist(path)?;
        io::Result::Ok(())
    };
    write().with_context(|| format!("writing {}", shown(path)))
}
