//! What came of one generated input, and how a failure is saved.

use crate::inputs::generator::Generator;
use crate::inputs::recipe::{Input, Recipe};
use crate::output;
use anyhow::Result;
use gridkit_runner::{Judgement, Run, uninterrupted};
use std::fs;
use std::path::{Path, PathBuf};

pub struct TestResult {
    pub input: Input,
    /// `None` if there is no trusted side, or it has been given up.
    pub trusted: Option<Run>,
    /// Of the tested side's run.
    pub judgement: Judgement,
}

impl TestResult {
    /// The trusted side's.
    pub fn answer(&self) -> Option<&[u8]> {
        let passed = self.trusted.as_ref().filter(|run| run.verdict.is_accepted());
        passed.map(|run| &run.stdout[..])
    }

    /// The trusted side's run, if it gave no answer.
    pub fn trusted_failure(&self) -> Option<&Run> {
        self.trusted.as_ref().filter(|run| !run.verdict.is_accepted())
    }

    pub fn both_pass(&self) -> bool {
        self.trusted_failure().is_none() && self.judgement.verdict.is_accepted()
    }

    /// Saves it, and returns the lines that end its report. `remedy` is for an invalid input.
    pub fn save(
        &self,
        folder: &Path,
        generator: Option<&Generator>,
        remedy: &str,
    ) -> Result<String> {
        let file = self.write_files(folder)?;
        let again = generator
            .map(|it| format!("To make it again: {}\n", it.command_for(&self.input.recipe)));
        Ok(format!(
            "{}If that is no valid input, delete its file and {remedy}.\nSaved as {}{}",
            again.unwrap_or_default(),
            output::shown(&file),
            if self.answer().is_some() { " and .out" } else { "" }
        ))
    }

    /// Returns the `.in` file. A different pair of the same name is left alone.
    fn write_files(&self, folder: &Path) -> Result<PathBuf> {
        let is_free = |path: &Path, bytes: Option<&[u8]>| {
            !path.exists() || fs::read(path).is_ok_and(|old| Some(&old[..]) == bytes)
        };
        let first_name = file_name(&self.input.recipe);
        let mut name = first_name.clone();
        let mut copy = 1;
        loop {
            let input = folder.join(format!("{name}.in"));
            let output = folder.join(format!("{name}.out"));
            if is_free(&input, Some(&self.input.text)) && is_free(&output, self.answer()) {
                return uninterrupted(|| {
                    if let Some(answer) = self.answer() {
                        output::write(&output, answer)?;
                    }
                    output::write(&input, &self.input.text)?;
                    Ok(input)
                });
            }
            copy += 1;
            name = format!("{first_name}-{copy}");
        }
    }
}

/// One that every system takes, whatever the family is called.
fn file_name(recipe: &Recipe) -> String {
    const LONGEST_FAMILY: usize = 40;
    let family = recipe.family.as_deref().unwrap_or("generated");
    let family = family.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let size = recipe.size.map(|size| format!("-{size}")).unwrap_or_default();
    let last = if recipe.settings.is_some() { "worst".into() } else { recipe.seed.to_string() };
    format!("{family:.LONGEST_FAMILY$}{size}-{last}")
}

#[test]
fn a_family_s_name_becomes_one_that_windows_takes() {
    let recipe = Recipe { family: Some("h<w: a/b\\c?".into()), size: Some(5), ..Recipe::default() };
    assert_eq!(file_name(&recipe), "h-w--a-b-c--5-0");
}
