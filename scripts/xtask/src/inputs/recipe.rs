//! A generated input, and how to make it again.

use super::quote::call_at;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fmt, fs};

#[derive(Clone)]
pub struct Input {
    pub recipe: Recipe,
    pub text: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Recipe {
    /// `None` for an input from `--generator`.
    pub family: Option<String>,
    /// `None` if that generator takes no size.
    pub size: Option<usize>,
    pub seed: u64,
    /// `None` if all is left to chance.
    pub settings: Option<Settings>,
    /// Whether the task may well have no input of this size.
    pub may_be_too_small: bool,
}

/// What the generator's calls are set to, by gridkit's names, such as `a-corridor`. A call that is
/// left out has its first setting.
pub type Settings = BTreeMap<CallSite, String>;

/// Where a call stands in the generator's source.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallSite {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

impl Recipe {
    /// What makes it on gridkit's command line.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = Vec::new();
        if let Some((family, size)) = self.family.clone().zip(self.size) {
            arguments.extend(["--generate".into(), family, "--size".into(), size.to_string()]);
        }
        arguments.extend(["--seed".into(), self.seed.to_string()]);
        if let Some(settings) = &self.settings {
            arguments.push("--settings".into());
            let words =
                settings.iter().map(|(at, name)| format!("{}:{}:{name}", at.line, at.column));
            arguments.extend(words);
        }
        arguments
    }

    /// Its name, and below that a line for each call with its setting.
    pub fn with_calls(&self) -> String {
        let settings = self.settings.iter().flatten();
        let calls = Vec::from_iter(settings.map(|(site, name)| (site.quoted(), name)));
        let width = calls.iter().map(|(call, _)| call.chars().count()).max().unwrap_or(0);
        let line = |(call, name): &(String, &String)| {
            format!("\n    {call:width$}  {}", name.replace('-', " "))
        };
        format!("{self}{}", String::from_iter(calls.iter().map(line)))
    }
}

impl CallSite {
    fn quoted(&self) -> String {
        let source = fs::read_to_string(&self.file).unwrap_or_default();
        call_at(&source, self.line, self.column).unwrap_or(format!("line {}", self.line))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let family = self.family.as_ref().map(|family| format!("family {family}"));
        let size = self.size.map(|size| format!("size {size}"));
        let seed = self.settings.is_none().then(|| format!("seed {}", self.seed));
        Vec::from_iter([family, size, seed].into_iter().flatten()).join(", ").fmt(f)
    }
}
