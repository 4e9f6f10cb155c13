//! A solution on the inputs that are on disk: its samples, and the failures that were saved.

use crate::checker::NeedsAnswer;
use crate::pairs::{self, Pair};
use crate::show::{excerpt, is_short};
use crate::{Checker, Judgement, Rules, Run, Scratch, Usage, saved};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Further failures get a line each.
const MOST_DETAILED: usize = 3;
const PAIR_RULE: &str = "a sample is an .in and an .out of one name";

/// Runs the solution on an input's file.
pub type Solve<'a> = &'a dyn Fn(&Path) -> Result<Run>;

#[derive(Clone, Default)]
pub struct Summary {
    pub samples_passed: usize,
    pub worst: Usage,
    pub warnings: Vec<String>,
    /// Each input that fails.
    pub failures: Vec<(PathBuf, Judgement)>,
    /// The files that half a sample lacks.
    missing: Vec<String>,
}

impl Summary {
    /// The samples of the workspace's problem `name`, and then its saved failures.
    pub fn of_problem(root: &Path, name: &str, rules: &Rules, solve: Solve) -> Result<Summary> {
        let mut summary = Summary::default();
        summary.warnings.extend(rules.warning());
        summary.run_samples(&samples_folder(root, name), rules, solve)?;
        if summary.failures.is_empty() {
            let failure = summary.run_saved(&saved::folder(root, name), rules, solve)?;
            summary.failures.extend(failure);
        }
        Ok(summary)
    }

    /// A missing folder holds no pairs.
    fn run_samples(&mut self, folder: &Path, rules: &Rules, solve: Solve) -> Result<()> {
        let folder = pairs::find(folder)?;
        for other in &folder.others {
            self.warnings.push(format!("{}: not run; {PAIR_RULE}", other.display()));
        }
        for pair in &folder.pairs {
            let Pair { input: Some(input), output: Some(output), .. } = pair else {
                let ending = if pair.input.is_none() { "in" } else { "out" };
                self.missing.push(format!("{}.{ending}", pair.name.display()));
                continue;
            };
            let judgement = self.run_one(input, Some(output), rules, solve)?;
            if judgement.verdict.is_accepted() {
                self.samples_passed += 1;
            } else {
                self.failures.push((input.clone(), judgement));
            }
        }
        Ok(())
    }

    /// Returns the first that still fails.
    pub fn run_saved(
        &mut self,
        folder: &Path,
        rules: &Rules,
        solve: Solve,
    ) -> Result<Option<(PathBuf, Judgement)>> {
        for saved::Saved { input, answer } in saved::newest(folder)? {
            let mut judgement = self.run_one(&input, answer.as_deref(), rules, solve)?;
            if !judgement.verdict.is_accepted() {
                let text = pairs::read(&input)?;
                if is_short(&text) {
                    judgement.details.insert_str(0, &format!("input:    {}\n", excerpt(&text)));
                }
                judgement.details += "\nThis is a saved failure. If the input or its answer was \
                                      wrong, delete the file.";
                return Ok(Some((input, judgement)));
            }
        }
        Ok(None)
    }

    fn run_one(
        &mut self,
        input: &Path,
        answer: Option<&Path>,
        rules: &Rules,
        solve: Solve,
    ) -> Result<Judgement> {
        let name = input.display();
        let scratch = Scratch::new()?;
        let input = decoded(input, &scratch)?;
        let expected = answer.map(pairs::read).transpose()?;
        let run = solve(&input)?;
        let judgement = match rules.judge(&input, &run, expected.as_deref()) {
            Err(error) if error.is::<NeedsAnswer>() => Judgement::of_ending(&run, None),
            judgement => judgement.with_context(|| name.to_string())?,
        };
        self.warnings.extend(judgement.warnings.iter().map(|it| format!("{name}: {it}")));
        self.worst = self.worst.max(run.usage);
        Ok(judgement)
    }

    /// Names every input that fails, or is `None` if all pass.
    pub fn failure(&self) -> Option<String> {
        let mut lines = Vec::new();
        for (index, (input, Judgement { verdict, details, .. })) in self.failures.iter().enumerate()
        {
            lines.push(format!("{}: {verdict}", input.display()));
            if index < MOST_DETAILED {
                lines.push(format!("{details}\n"));
            }
        }
        lines.extend(self.missing.iter().map(|file| format!("{file}: missing; {PAIR_RULE}")));
        (!lines.is_empty()).then(|| lines.join("\n").trim_end().into())
    }
}

pub fn samples_folder(root: &Path, problem: &str) -> PathBuf {
    root.join("judge-samples").join(problem)
}

/// Gives a checker the first whole sample, which it has to accept, with and without the expected
/// answer beside it. Tells whether there is one.
pub fn try_on_a_sample(checker: &Checker, folder: &Path) -> Result<bool> {
    let mut pairs = pairs::find(folder)?.pairs.into_iter();
    let Some((input, output)) = pairs.find_map(|pair| pair.input.zip(pair.output)) else {
        return Ok(false);
    };
    let scratch = Scratch::new()?;
    let file = decoded(&input, &scratch)?;
    let answer = pairs::read(&output)?;
    let tried = checker.must_accept(&file, &answer);
    let tried = tried.and_then(|()| checker.must_judge_by_input(&file, &answer));
    tried.with_context(|| input.display().to_string())?;
    Ok(true)
}

/// A file with the input as a judge would send it.
fn decoded(input: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let path = scratch.path().join("input");
    fs::write(&path, pairs::read(input)?).context("writing a temporary file")?;
    Ok(path)
}
