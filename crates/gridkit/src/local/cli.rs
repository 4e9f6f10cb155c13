//! The command line that every problem shares.

use super::arguments::{Interface, Request, SolveOptions};
use super::paste::{read_file, read_stdin};
use super::{Explanation, Family, save::save, svg};
use crate::run::{answer, exit, print};
use crate::{Error, Reader, warn};
use std::fmt::Display;
use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

/// A problem's command line. With no arguments a solver behaves as on the judge. A wrong flag, or a
/// file that cannot be read or written, gets an `error:` line and status 2.
///
/// | Argument | Effect |
/// |---|---|
/// | `FILE` | Read this file in place of standard input. |
/// | `--explain` | After the answer, print the reason, with a drawing for boards up to 38 × 38. |
/// | `--svg FILE` | Also write the reason as a picture. It replaces an earlier picture, and no other file. |
/// | `--generate FAMILY --size N --seed S` | Print an input. `--help` lists the families. |
/// | `--settings …` | With `--generate`, print an input of the scripts' search for the worst case. A verdict gives the words. |
///
/// ```no_run
/// # use gridkit::{Error, Grid, Input};
/// # fn read(source: &mut Input) -> Result<Grid<char>, Error> {
/// #     proconio::input! { from source, grid: gridkit::Square<char> }
/// #     grid
/// # }
/// # fn solve(grid: &Grid<char>) -> usize { grid.height() }
/// fn main() -> std::process::ExitCode {
///     #[cfg(feature = "local")]
///     if let Some(status) = gridkit::cli!(read, solve).run() {
///         return status;
///     }
///     gridkit::run(read, solve)
/// }
/// ```
pub struct Cli<B, O> {
    interface: Interface,
    read: Reader<B>,
    solve: fn(&B) -> O,
    explain: Option<Explainer<B, O>>,
}

enum Explainer<B, O> {
    OfBoard(fn(&B, &O) -> Explanation),
    OfInput(Reader<(O, Explanation)>),
}

/// [`Cli::new`] with the calling crate's name and version.
#[macro_export]
macro_rules! cli {
    ($read:expr, $solve:expr) => {
        $crate::local::Cli::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"), $read, $solve)
    };
}

impl<B, O: Display> Cli<B, O> {
    /// `read` and `solve` are those that [`run`](crate::run()) gets.
    pub fn new(
        name: &'static str,
        version: &'static str,
        read: Reader<B>,
        solve: fn(&B) -> O,
    ) -> Self {
        let interface = Interface { name, version, can_explain: false, families: &[], max_size: 0 };
        Cli { interface, read, solve, explain: None }
    }

    /// Enables `--explain` and `--svg`.
    #[must_use]
    pub fn explain(self, explain: fn(&B, &O) -> Explanation) -> Self {
        Cli { explain: Some(Explainer::OfBoard(explain)), ..self }
    }

    /// The same, where `read` keeps too little of the board to draw it. For those two flags,
    /// `explain` reads the input in its place, calls the solver and explains the outcome.
    #[must_use]
    pub fn explain_input(self, explain: Reader<(O, Explanation)>) -> Self {
        Cli { explain: Some(Explainer::OfInput(explain)), ..self }
    }

    /// Enables `--generate`, and with it the scripts, which go up to the judge's `max_size`. That is
    /// the default for `--size`, which may go up to 10,000 if that is more.
    #[must_use]
    pub fn generate(self, families: &'static [Family], max_size: usize) -> Self {
        Cli { interface: Interface { families, max_size, ..self.interface }, ..self }
    }

    /// Acts on the program's arguments. With none it does nothing and returns `None`, so that the
    /// caller goes on exactly as on the judge.
    pub fn run(mut self) -> Option<ExitCode> {
        std::env::args_os().nth(1)?;
        self.interface.can_explain = self.explain.is_some();
        Some(exit(self.interface.request().and_then(|request| match request {
            Request::Print(text) => print(&text),
            Request::Solve(solve) => self.solve(&solve),
        })))
    }

    fn solve(&self, request: &SolveOptions) -> Result<(), Error> {
        let &SolveOptions { ref file, ref picture, in_words } = request;
        let file = file.as_ref();
        if !in_words && picture.is_none() {
            let (board, warnings) = read_input(file, self.read)?;
            warnings.into_iter().for_each(warn);
            return print(&answer(&(self.solve)(&board)));
        }

        let ((outcome, why), warnings) = match self.explain {
            None => {
                let name = self.interface.name;
                return Err(Error(format!("{name} has no explanation; `Cli::explain` adds one")));
            }
            Some(Explainer::OfInput(explain)) => read_input(file, explain)?,
            Some(Explainer::OfBoard(explain)) => {
                let (board, warnings) = read_input(file, self.read)?;
                let outcome = (self.solve)(&board);
                let why = explain(&board, &outcome);
                ((outcome, why), warnings)
            }
        };
        if let Some(path) = picture {
            save(path, &svg::render(&outcome.to_string(), &why))?;
        }
        warnings.into_iter().for_each(warn);
        let words = if in_words { why.to_string() } else { String::new() };
        print(&(answer(&outcome) + &words))
    }
}

/// Reads the file, or else standard input.
fn read_input<T>(file: Option<&PathBuf>, read: Reader<T>) -> Result<(T, Vec<String>), Error> {
    let Some(path) = file else { return read_stdin(read) };
    let in_file = |error: &dyn Display| Error(format!("{path:?}: {error}"));
    let file = File::open(path).map_err(|error| in_file(&error))?;
    read_file(&file, read).map_err(|error| in_file(&error))
}
