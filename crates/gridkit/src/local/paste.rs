//! Input as a person saves or pastes it: UTF-16, a heading, spaced cells, the other letter case.
//!
//! It is first read as a submission would read it, and only if that fails is a copy tidied and read
//! again. So what a submission accepts is read the same here.

use super::panics::catch;
use super::tidy::{Tidied, in_other_case, tidy};
use crate::read::{Parsed, read_as_judge};
use crate::report::quote;
use crate::{Error, Input, Reader, warn};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};

const MIB: usize = 1024 * 1024;
/// Room for the largest board with a line break after each cell. More is taken for endless input.
const MAX_INPUT: usize = 256 * MIB;
/// Room for a board of 2000 x 2000 with spaces between its cells.
const MAX_COPY: usize = 8 * MIB;
/// The samples' test and the scripts set this variable for a solution that they run.
const AS_JUDGE: &str = "GRIDKIT_AS_JUDGE";

pub fn read_stdin<B>(read: Reader<B>) -> Parsed<B> {
    if std::env::var_os(AS_JUDGE).is_some() {
        return read_as_judge(&mut io::stdin(), read, true);
    }
    let stdin = same_file::Handle::stdin();
    match stdin.as_ref().map(same_file::Handle::as_file) {
        Ok(file) if can_read_twice(file) => read_file(file, read),
        _ => read_from(&mut io::stdin(), read, !io::stdin().is_terminal()),
    }
}

/// Keeping a copy would slow a solver down by half. So a file is first read without one.
pub fn read_file<B>(mut file: &File, read: Reader<B>) -> Parsed<B> {
    if can_read_twice(file) {
        if let Ok(board) = read_copying(&mut file, read, true, 0) {
            return Ok(board);
        }
        file.rewind().map_err(|error| Error(format!("reading the input: {error}")))?;
    }
    read_from(&mut file, read, true)
}

/// On Windows a pipe looks like a file too, and a seek on it seems to succeed.
fn can_read_twice(mut file: &File) -> bool {
    let is_file = cfg!(unix) && file.metadata().is_ok_and(|it| it.is_file());
    is_file && file.stream_position().is_ok_and(|at| at == 0)
}

/// `to_end` is false for a terminal, which gets its answer after the last row.
pub fn read_from<B>(bytes: &mut dyn Read, read: Reader<B>, to_end: bool) -> Parsed<B> {
    read_copying(bytes, read, to_end, MAX_COPY)
}

fn read_copying<B>(bytes: &mut dyn Read, read: Reader<B>, to_end: bool, most: usize) -> Parsed<B> {
    let mut limited = bytes.take(MAX_INPUT as u64 + 1);
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(&mut limited);
    let mut copying = Copying { text, copy: Vec::new(), most };
    let read_first = |input: &mut Input| catch(|| read(input))?;
    let mut outcome = read_as_judge(&mut copying, read_first, to_end);

    if let Err(error) = outcome {
        outcome = match to_end.then(|| copying.copy_the_rest()) {
            Some(Ok(())) if copying.copy.len() <= most => read_tidied(&copying.copy, read, error),
            Some(Err(_)) => Err(error),
            _ => Err(untidied(error)),
        };
    } else if to_end {
        // The board stands, whatever is wrong with the rest, unless there is too much of it.
        let _ = io::copy(&mut limited, &mut io::sink());
    }
    if limited.limit() == 0 {
        return Err(Error::new("the input", format!("more than {} MiB", MAX_INPUT / MIB), "less"));
    }
    outcome
}

/// `error` is that of the text as it came.
fn read_tidied<B>(copy: &[u8], read: Reader<B>, error: Error) -> Parsed<B> {
    if copy.contains(&0) {
        return Err(Error::new("the input", "NUL bytes", "UTF-8, or UTF-16 with a BOM"));
    }
    let pasted = String::from_utf8_lossy(copy);
    let Tidied { heading, text } = tidy(&pasted);
    let read_after_heading = |input: &mut Input| {
        heading.iter().for_each(|line| warn(format!("ignored the heading {}", quote(line.trim()))));
        let board = read(input)?;
        if let Some(line) = heading.last()
            && input.peek().is_some_and(|next| next.is_ascii_digit())
        {
            let found = format!("numbers after the last row, and {} above", quote(line.trim()));
            return Err(Error::new("the input", found, "the size at the start of a line"));
        }
        Ok(board)
    };
    let has_panicked = Cell::new(false);
    let attempt = |text: &str| {
        let read = |input: &mut Input| {
            catch(|| read_after_heading(input)).inspect_err(|_| has_panicked.set(true))?
        };
        read_as_judge(&mut text.as_bytes(), read, true)
    };
    let mut outcome = attempt(&text);
    // A panic may be a bug in `read`, which another letter case must not hide.
    if outcome.is_err()
        && !has_panicked.get()
        && let Some(Ok((board, mut warnings))) = in_other_case(&text).map(|text| attempt(&text))
    {
        warnings.push("read all letters in the other case, which a judge would not".into());
        outcome = Ok((board, warnings));
    }
    // Bytes that are not text were replaced above, so the first error is the true one.
    if str::from_utf8(copy).is_ok() { outcome } else { outcome.or(Err(error)) }
}

fn untidied(error: Error) -> Error {
    Error(format!(
        "{error} (at a terminal, or over {} MiB, the input must be as a judge sends it: no \
         heading, no spaces between cells, and the right letter case)",
        MAX_COPY / MIB
    ))
}

/// Keeps the beginning of what is read from it.
struct Copying<R> {
    text: R,
    copy: Vec<u8>,
    /// The copy ends soon after so many bytes.
    most: usize,
}

impl<R: Read> Copying<R> {
    /// Goes one byte past the limit, which shows that the copy is not whole.
    fn copy_the_rest(&mut self) -> io::Result<()> {
        let room = (self.most + 1).saturating_sub(self.copy.len());
        self.text.by_ref().take(room as u64).read_to_end(&mut self.copy).map(drop)
    }
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        if self.copy.len() <= self.most {
            self.copy.extend_from_slice(&buffer[..count]);
        }
        Ok(count)
    }
}
