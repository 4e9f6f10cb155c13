//! The command line that every problem shares.

use super::{Explanation, Family, save::save, svg};
use crate::read::MAX_SIDE;
use crate::report::quote;
use crate::run::{answer, exit, print, read_stdin};
use crate::{Error, Reader, parse, warn};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, arg, value_parser};
use itertools::Itertools;
use std::fmt::Display;
use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

/// A problem's command line: `FILE`, `--help` and `--version`, and whichever of `--explain`,
/// `--svg` and `--generate` it has the parts for.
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
    name: &'static str,
    version: &'static str,
    read: Reader<B>,
    solve: fn(&B) -> O,
    explain: Option<Explainer<B, O>>,
    families: &'static [Family],
    max_size: usize,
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
        Cli { name, version, read, solve, explain: None, families: &[], max_size: 0 }
    }

    /// Enables `--explain` and `--svg`.
    pub fn explain(self, explain: fn(&B, &O) -> Explanation) -> Self {
        Cli { explain: Some(Explainer::OfBoard(explain)), ..self }
    }

    /// The same, where `read` keeps too little of the board to draw it. For those two flags,
    /// `explain` reads the input in its place, calls the solver and explains the outcome.
    pub fn explain_input(self, explain: Reader<(O, Explanation)>) -> Self {
        Cli { explain: Some(Explainer::OfInput(explain)), ..self }
    }

    /// Enables `--generate`, and with it `stress.sh` and `bench.sh`, which go up to the judge's
    /// `max_size`.
    pub fn generate(self, families: &'static [Family], max_size: usize) -> Self {
        Cli { families, max_size, ..self }
    }

    /// Acts on the program's arguments. With none it does nothing and returns `None`, so that the
    /// caller goes on exactly as on the judge.
    pub fn run(self) -> Option<ExitCode> {
        std::env::args_os().nth(1)?;
        Some(exit(match self.command().try_get_matches() {
            Ok(matches) => self.act(&matches),
            Err(error) if error.use_stderr() => Err(wrong_call(&error)),
            Err(help) => print(&help.to_string()),
        }))
    }

    fn command(&self) -> Command {
        let families = self.families.iter().map(|f| format!("\n  {:15}{}", f.name, f.probes));
        let (cannot_explain, cannot_generate) = (self.explain.is_none(), self.families.is_empty());
        Command::new(self.name)
            .version(self.version)
            .allow_negative_numbers(true)
            .about("Reads a board and prints the answer, as on the judge.")
            .args([
                arg!([FILE] "Read this file in place of standard input")
                    .value_parser(value_parser!(PathBuf)),
                arg!(--explain "After the answer, print the reason for it").hide(cannot_explain),
                arg!(--svg <FILE> "Also write the board and the reason as a picture")
                    .value_parser(value_parser!(PathBuf))
                    .hide(cannot_explain),
                arg!(--generate <FAMILY> "Print an input; the same arguments give the same bytes")
                    .conflicts_with_all(["FILE", "explain", "svg"])
                    .hide(cannot_generate),
                arg!(--size <N> "Its size [default: the judge's largest]").hide(cannot_generate),
                arg!(--seed <S> "Its seed [default: 0]").hide(cannot_generate),
                // The rest is for the scripts.
                arg!(--describe).hide(true).exclusive(true),
                arg!(--"try-size-1").hide(true),
            ])
            .after_help(if cannot_generate {
                String::new()
            } else {
                format!("Families:{}", families.format(""))
            })
    }

    fn act(&self, matches: &ArgMatches) -> Result<(), Error> {
        let option = |name| matches.get_one::<String>(name).map(String::as_str);
        if matches.get_flag("describe") {
            return print(&self.description());
        }
        match (option("generate"), option("size"), option("seed")) {
            (Some(name), size, seed) => {
                let family = self.family(name)?;
                let tries_1 = matches.get_flag("try-size-1");
                let family = if tries_1 { family.down_to_one() } else { family };
                print(&self.board(family, size, seed)?)
            }
            (None, None, None) => self.solve(matches),
            _ => Err(Error::new("the arguments", "--size or --seed alone", "--generate too")),
        }
    }

    /// The judge's largest size, then each family after its smallest.
    fn description(&self) -> String {
        let families = self.families.iter().map(|it| format!("{} {}\n", it.min_size, it.name));
        format!("gridkit {}\n{}", self.max_size, families.format(""))
    }

    fn family(&self, name: &str) -> Result<Family, Error> {
        if self.families.is_empty() {
            return Err(self.lacks("generator"));
        }
        self.families.iter().copied().find(|family| family.name == name).ok_or_else(|| {
            let names = self.families.iter().map(|family| family.name).join(", ");
            Error::new("--generate", quote(name), format!("one of {names}"))
        })
    }

    fn board(
        &self,
        family: Family,
        size: Option<&str>,
        seed: Option<&str>,
    ) -> Result<String, Error> {
        let number = |flag, text: &str, least, most| {
            let number = text.parse::<u64>().ok().filter(|n| (least..=most).contains(n));
            number.ok_or_else(|| Error::new(flag, quote(text), format!("{least} to {most}")))
        };
        let size = size.map_or(self.max_size.to_string(), String::from);
        let size = number("--size", &size, family.min_size as u64, MAX_SIDE as u64)?;
        Ok(family.generate(size as usize, number("--seed", seed.unwrap_or("0"), 0, u64::MAX)?))
    }

    fn solve(&self, matches: &ArgMatches) -> Result<(), Error> {
        let file = matches.get_one::<PathBuf>("FILE");
        let picture = matches.get_one::<PathBuf>("svg");
        let in_words = matches.get_flag("explain");
        if !in_words && picture.is_none() {
            let (board, warnings) = read_input(file, self.read)?;
            warnings.into_iter().for_each(warn);
            return print(&answer(&(self.solve)(&board)));
        }

        let ((outcome, why), warnings) = match self.explain {
            None => return Err(self.lacks("explanation")),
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

    fn lacks(&self, part: &str) -> Error {
        Error(format!("{} has no {part}; gridkit's README shows how to add one", self.name))
    }
}

/// Reads the file, or else standard input.
fn read_input<T>(file: Option<&PathBuf>, read: Reader<T>) -> Result<(T, Vec<String>), Error> {
    let Some(path) = file else { return read_stdin(read) };
    let in_file = |error: &dyn Display| Error(format!("{path:?}: {error}"));
    let file = File::open(path).map_err(|error| in_file(&error))?;
    parse(file, read).map_err(|error| in_file(&error))
}

/// clap's report, cut down to one line with the argument escaped.
fn wrong_call(error: &clap::Error) -> Error {
    let argument =
        quote(&error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default());
    let found = match error.kind() {
        ErrorKind::UnknownArgument => format!("the unknown argument {argument}"),
        ErrorKind::InvalidValue => format!("{argument} without its value"),
        ErrorKind::TooManyValues => format!("{argument} with a value"),
        ErrorKind::ArgumentConflict => {
            format!("{argument} twice or with an argument that it excludes")
        }
        kind => kind.to_string(),
    };
    Error::new("the arguments", found, "what --help lists")
}
