//! A generated input: how to make it again, and where it is saved if a program fails on it.

use crate::output;
use anyhow::Result;
use gridkit_runner::uninterrupted;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

#[derive(Clone, Default)]
pub struct Case {
    /// `None` for an input from `--generator`.
    pub family: Option<String>,
    /// The name of one of gridkit's worst cases.
    pub extreme: Option<String>,
    /// `None` if that generator takes no size.
    pub size: Option<usize>,
    pub seed: u64,
}

impl Case {
    /// Returns the `.in` file. A different pair of the same name is left alone.
    pub fn save(&self, folder: &Path, text: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
        let is_free = |path: &Path, bytes: Option<&[u8]>| {
            !path.exists() || fs::read(path).is_ok_and(|old| Some(&old[..]) == bytes)
        };
        let family = self.family.as_deref().unwrap_or("generated").replace(['/', '\\'], "-");
        let size = self.size.iter().map(|size| format!("-{size}")).join("");
        let last = self.extreme.clone().unwrap_or(self.seed.to_string());
        let first_name = format!("{family}{size}-{last}");
        let mut name = first_name.clone();
        let mut copy = 1;
        loop {
            let input = folder.join(format!("{name}.in"));
            let output = folder.join(format!("{name}.out"));
            if is_free(&input, Some(text)) && is_free(&output, answer) {
                return uninterrupted(|| {
                    if let Some(answer) = answer {
                        output::write(&output, answer)?;
                    }
                    output::write(&input, text)?;
                    Ok(output::shown(&input).into())
                });
            }
            copy += 1;
            name = format!("{first_name}-{copy}");
        }
    }

    /// What makes it on gridkit's command line.
    pub fn arguments(&self) -> Vec<String> {
        let flags = [
            ("--generate", self.family.clone()),
            ("--extreme", self.extreme.clone()),
            ("--size", self.size.map(|size| size.to_string())),
            ("--seed", Some(self.seed.to_string())),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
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
        match &self.extreme {
            Some(extreme) => write!(f, "extreme {extreme}"),
            None => write!(f, "seed {}", self.seed),
        }
    }
}
