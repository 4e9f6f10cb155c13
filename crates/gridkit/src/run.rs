//! A solution's edge: input in, one answer or one error out.

#[cfg(feature = "local")]
use super::local::paste::{read_from, read_stdin};
use super::read::Reader;
#[cfg(not(feature = "local"))]
use super::read::{Parsed, read_as_judge};
use super::{Error, warn};
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::process::ExitCode;

/// The whole of a solution's `main`: reads standard input, solves and prints the outcome.
///
/// The output ends with exactly one newline. Warnings go to standard error. On an error it prints
/// one `error:` line there, nothing on standard output, and returns status 2. At a terminal it does
/// not wait for the end of the input. Elsewhere it does, so it does not suit an interactive task.
///
/// In `read`, write `input! { from source, … }`, or `from &mut *source` to use `source` again. It
/// does not mix with a plain `input!`: each buffers standard input, and takes text from the other.
///
/// | In `read` | Reads, as a `Result` |
/// |---|---|
/// | [`Square<T>`](crate::Square), [`Rectangle<T>`](crate::Rectangle) | `N` or `H W`, then the rows. `T` is `char`, `u8`, or a [`Cell`](crate::Cell) type of yours |
/// | [`Rows`](crate::Rows) | rows alone, when something else follows the size |
/// | [`RowByRow`](crate::RowByRow) | the same into a value of yours, without holding the grid |
/// | [`Checked<usize>`](crate::Checked), [`Pos1`](crate::Pos1) | a number; a row and a column, counted from 1 |
///
/// A judge's old data may break the statement's promises, so a board whose answer is clear gets it.
///
/// | Result | In every build | Only with the feature `local` |
/// |---|---|---|
/// | The answer | words between any white space, so CRLF, blank lines or all on one line; a UTF-8 BOM; a final Ctrl-Z | UTF-16 with a BOM; a row as one line of single symbols with spaces between them |
/// | The answer, and a warning | text after the last row; what `read` [`warn`]s of | up to 30 lines of heading above the first line that begins with a number; all letters in the other case |
/// | An error | no size; no cells or over 100,000,000; too few rows; a row of the wrong length; an unknown character; bytes that are not text | more than 256 MiB; a panic in `read` |
///
/// A local build first reads as a submission does. If that fails, it tidies a copy of the input and
/// calls `read` again, up to three times. That takes a file or a pipe of at most 8 MiB, and no
/// terminal. Digits with spaces between them are numbers, which [`words`](crate::words) reads. A
/// heading must not hold the size, as `Input: 3 3` does. When the samples' test or a script runs the
/// solution, nothing is tidied.
///
/// ```no_run
/// # use gridkit::{Error, Grid, Input, Square};
/// fn read(source: &mut Input) -> Result<Grid<char>, Error> {
///     proconio::input! { from source, grid: Square<char> }
///     grid
/// }
///
/// fn main() -> std::process::ExitCode {
///     gridkit::run(read, |grid| grid.find_all('#').count())
/// }
/// ```
pub fn run<B, O: Display>(read: Reader<B>, solve: fn(&B) -> O) -> ExitCode {
    exit(read_stdin(read).and_then(|(board, warnings)| {
        warnings.into_iter().for_each(warn);
        print(&answer(&solve(&board)))
    }))
}

/// Reads all of `bytes` as [`run`] would, and returns the board with its warnings. The [crate]'s
/// introduction has an example.
pub fn parse<B>(mut bytes: impl Read, read: Reader<B>) -> Result<(B, Vec<String>), Error> {
    read_from(&mut bytes, read, true)
}

#[cfg(not(feature = "local"))]
fn read_stdin<B>(read: Reader<B>) -> Parsed<B> {
    read_from(&mut io::stdin(), read, !io::IsTerminal::is_terminal(&io::stdin()))
}

#[cfg(not(feature = "local"))]
fn read_from<B>(bytes: &mut dyn Read, read: Reader<B>, to_end: bool) -> Parsed<B> {
    read_as_judge(bytes, read, to_end)
}

/// The outcome's text, with exactly one newline at its end.
pub(super) fn answer(outcome: &impl Display) -> String {
    let mut text = outcome.to_string();
    text.truncate(text.trim_end_matches('\n').len());
    text + "\n"
}

pub(super) fn print(text: &str) -> Result<(), Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("writing the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn exit(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(2)
}

#[test]
fn an_answer_ends_with_exactly_one_newline() {
    assert_eq!(answer(&crate::Grid::filled(2, 1, '#')), "#\n#\n");
    assert_eq!(["", "7", "a\n\nb\n\n"].map(|text| answer(&text)), ["\n", "7\n", "a\n\nb\n"]);
}
