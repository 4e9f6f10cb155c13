//! A new crate's files, from `scripts/template`.

use super::task::Task;
use crate::output::{self, shown};
use anyhow::{Context, Result};
use gridkit_runner::{files_in, uninterrupted};
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

/// In each text, `PROBLEM` stands for the name.
const MANIFEST: &str = include_str!("../../../template/Cargo.toml.in");
const SOURCES: [(&str, &str); 4] = [
    ("examples/generate.rs", include_str!("../../../template/examples/generate.rs")),
    ("src/generate.rs", include_str!("../../../template/src/generate.rs")),
    ("src/main.rs", include_str!("../../../template/plain.rs")),
    ("tests/samples.rs", include_str!("../../../template/tests/samples.rs")),
];

#[derive(Default)]
pub struct NewCrate {
    pub name: String,
    /// With nothing in it that needs an escape.
    pub homepage: Option<String>,
    /// Without control characters.
    pub title: String,
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    pub is_interactive: bool,
    pub samples: Vec<Sample>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    output: String,
}

/// The samples' folder and the crate's, counted from the workspace.
pub fn folders(name: &str) -> [PathBuf; 2] {
    ["judge-samples", "crates"].map(|parent| Path::new(parent).join(name))
}

impl NewCrate {
    pub fn task(&self) -> Task {
        Task::of(self.homepage.as_deref().unwrap_or_default(), &self.title)
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        let [samples, home] = folders(&self.name).map(|folder| root.join(folder));
        self.write_samples(&samples)?;
        for (path, text) in SOURCES {
            output::write(&home.join(path), text.replace("PROBLEM", &self.name))?;
        }
        output::write(&home.join("Cargo.toml"), self.with_settings(&self.blank_manifest())?)
    }

    /// Gives a crate without samples those of this one, and its settings if the manifest is still
    /// the template's. Returns a note for the user, or `None` if the crate has samples.
    pub fn complete(&self, root: &Path, manifest: &Path) -> Result<Option<String>> {
        let [samples, _] = folders(&self.name).map(|folder| root.join(folder));
        let old = fs::read_to_string(manifest)?;
        let is_blank = old.parse::<toml::Table>()? == self.blank_manifest().parse()?;
        if files_in(&samples).next().is_some() || (self.samples.is_empty() && !is_blank) {
            return Ok(None);
        }
        let new = self.with_settings(&old).ok().filter(|_| is_blank);
        uninterrupted(|| {
            self.write_samples(&samples)?;
            new.iter().try_for_each(|text| output::write(manifest, text))
        })?;
        let mut note = "\n  note: the crate was there already, and has got the samples".to_owned();
        if new.is_some() {
            note += ", the URL and the limits.";
        } else {
            note += &format!(". In {}, set:", shown(manifest));
            note.extend(self.settings().map(|(key, value)| format!("\n    {key} = {value}")));
        }
        Ok(Some(note))
    }

    fn write_samples(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        for (number, Sample { input, output }) in (1..).zip(&self.samples) {
            output::write(&folder.join(format!("sample-{number}.in")), input)?;
            output::write(&folder.join(format!("sample-{number}.out")), output)?;
        }
        Ok(())
    }

    fn blank_manifest(&self) -> String {
        MANIFEST.replace("PROBLEM", &self.name)
    }

    fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let settings = [
            ("homepage", self.homepage.as_ref().map(|url| format!("\"{url}\""))),
            ("time_limit", self.seconds.map(|seconds| seconds.to_string())),
            ("memory_limit", self.mebibytes.map(|mebibytes| mebibytes.to_string())),
            ("interactive", self.is_interactive.then(|| "true".into())),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// The title goes below the URL, as the crate's description.
    fn with_settings(&self, manifest: &str) -> Result<String> {
        let mut lines = Vec::from_iter(manifest.lines().map(String::from));
        for (key, mut value) in self.settings() {
            if key == "homepage" {
                lines.retain(|line| !line.starts_with("description"));
                value += &format!("\ndescription = {}", serde_json::to_string(&self.title)?);
            }
            let start = format!("{key} =");
            let line = lines.iter_mut().find(|it| it.trim_start_matches("# ").starts_with(&start));
            let missing = || format!("scripts/template/Cargo.toml.in has no line `{start} …`");
            *line.with_context(missing)? = format!("{start} {value}");
        }
        Ok(lines.join("\n") + "\n")
    }
}
