//! A generated input, and how to make it again.

use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt;

pub struct Input {
    pub case: Case,
    pub text: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Case {
    /// `None` for an input from `--generator`.
    pub family: Option<String>,
    /// `None` if that generator takes no size.
    pub size: Option<usize>,
    pub seed: u64,
    /// `None` if all is left to chance.
    pub settings: Option<Settings>,
}

/// What the generator's calls are set to, by gridkit's names, such as `a-corridor`.
pub type Settings = BTreeMap<CallSite, String>;

/// Where a call stands in the generator's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallSite {
    pub line: u32,
    pub column: u32,
}

impl Case {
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
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(family) = &self.family {
            write!(f, "family {family}, ")?;
        }
        if let Some(size) = self.size {
            write!(f, "size {size}, ")?;
        }
        match self.settings.as_ref().filter(|settings| !settings.is_empty()) {
            Some(settings) => write!(f, "with {}", in_words(settings)),
            None => write!(f, "seed {}", self.seed),
        }
    }
}

/// Such as "line 7 low then high, line 8 a corridor", where line 7 has two calls.
fn in_words(settings: &Settings) -> String {
    let lines = settings.iter().chunk_by(|(site, _)| site.line);
    let mut lines = lines.into_iter().map(|(line, calls)| {
        format!("line {line} {}", calls.map(|(_, name)| name.replace('-', " ")).join(" then "))
    });
    lines.join(", ")
}
