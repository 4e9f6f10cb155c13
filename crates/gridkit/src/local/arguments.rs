//! What the arguments ask for. Nothing here is generic, so no problem's crate compiles it again.

use super::panics::catch;
use super::settings::Settings;
use super::{Family, Rng};
use crate::Error;
use crate::read::size::MAX_SIDE;
use crate::report::quote;
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, arg, value_parser};
use itertools::Itertools;
use std::path::PathBuf;

/// What a problem's command line offers.
pub struct Interface {
    pub name: &'static str,
    pub version: &'static str,
    pub can_explain: bool,
    pub families: &'static [Family],
    pub max_size: usize,
}

pub enum Request {
    /// Help, or generated input.
    Print(String),
    Solve(SolveOptions),
}

pub struct SolveOptions {
    pub file: Option<PathBuf>,
    pub picture: Option<PathBuf>,
    pub in_words: bool,
}

impl Interface {
    pub fn request(&self) -> Result<Request, Error> {
        match self.command().try_get_matches() {
            Ok(matches) => self.interpret(&matches),
            Err(error) if error.use_stderr() => Err(wrong_call(&error)),
            Err(help) => Ok(Request::Print(help.to_string())),
        }
    }

    fn command(&self) -> Command {
        let families = self.families.iter().map(|f| format!("\n  {:15}{}", f.name, f.probes));
        let (cannot_explain, cannot_generate) = (!self.can_explain, self.families.is_empty());
        Command::new(self.name)
            .version(self.version)
            .allow_negative_numbers(true)
            .about("Reads an input and prints the answer, as on the judge.")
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
                arg!(--settings [SETTING] "Make a worst case again, with the settings that a script printed")
                    .num_args(0..)
                    .hide(cannot_generate),
                // The rest is for the scripts.
                arg!(--count <N>).hide(true),
                arg!(--"most-draws" <N>).hide(true),
                arg!(--describe).hide(true).exclusive(true),
            ])
            .after_help(if cannot_generate {
                String::new()
            } else {
                format!("Families:{}", families.format(""))
            })
    }

    fn interpret(&self, matches: &ArgMatches) -> Result<Request, Error> {
        if matches.get_flag("describe") {
            return Ok(Request::Print(self.description()));
        }
        if let Some(name) = matches.get_one::<String>("generate") {
            return self.generate(self.family(name)?, matches).map(Request::Print);
        }
        let mut for_generating = ["size", "seed", "settings"].into_iter();
        if let Some(flag) = for_generating.find(|flag| matches.contains_id(flag)) {
            return Err(Error::new("the arguments", format!("--{flag} alone"), "--generate too"));
        }
        Ok(Request::Solve(SolveOptions {
            file: matches.get_one("FILE").cloned(),
            picture: matches.get_one("svg").cloned(),
            in_words: matches.get_flag("explain"),
        }))
    }

    /// The judge's largest size, and then each family after its smallest size.
    fn description(&self) -> String {
        let families = self.families.iter().map(|it| format!("{} {}\n", it.min_size, it.name));
        format!("gridkit {}\n{}", self.max_size, families.format(""))
    }

    fn family(&self, name: &str) -> Result<Family, Error> {
        if self.families.is_empty() {
            let name = self.name;
            return Err(Error(format!("{name} has no generator; write one in src/generate.rs")));
        }
        self.families.iter().copied().find(|family| family.name == name).ok_or_else(|| {
            let names = self.families.iter().map(|family| family.name).join(", ");
            Error::new("--generate", quote(name), format!("one of {names}"))
        })
    }

    fn generate(&self, family: Family, matches: &ArgMatches) -> Result<String, Error> {
        let number = |flag: &str, least: u64, most: u64| {
            let Some(text) = matches.get_one::<String>(flag) else { return Ok(None) };
            match text.parse::<u64>() {
                Ok(number) if (least..=most).contains(&number) => Ok(Some(number)),
                _ => {
                    Err(Error::new(format!("--{flag}"), quote(text), format!("{least} to {most}")))
                }
            }
        };
        let size = number("size", family.min_size as u64, MAX_SIDE.max(self.max_size) as u64)?;
        let size = size.map_or(self.max_size, |size| size as usize);
        let seed = number("seed", 0, u64::MAX)?.unwrap_or(0);
        let most_draws = number("most-draws", 0, u64::MAX)?.unwrap_or(u64::MAX);
        let rng = |seed: u64| {
            let mut rng = family.rng(seed);
            if let Some(words) = matches.get_many("settings") {
                rng.settings = Some(Settings::parse(words)?);
                rng.most_draws = most_draws;
            }
            Ok(rng)
        };
        if let Some(count) = number("count", 0, u64::MAX)? {
            let seeds = (0..count).map(|step| seed.wrapping_add(step));
            return seeds.map(|seed| Ok(for_scripts(family, size, rng(seed)?))).collect();
        }
        let mut rng = rng(seed)?;
        let input = (family.make)(size, &mut rng);
        rng.settings.iter().try_for_each(Settings::check_sites)?;
        Ok(input)
    }
}

/// Four fields, each after a NUL: the number of draws, the calls, a panic's message, and the input.
/// Whatever the family itself prints comes out before them, and so shows.
fn for_scripts(family: Family, size: usize, mut rng: Rng) -> String {
    let (input, panic) = match catch(|| (family.make)(size, &mut rng)) {
        Ok(input) => (input, String::new()),
        Err(panic) => (String::new(), panic.to_string()),
    };
    let calls = rng.settings.as_ref().map(Settings::report).unwrap_or_default();
    format!("\0{}\0{calls}\0{panic}\0{input}", rng.draws)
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
