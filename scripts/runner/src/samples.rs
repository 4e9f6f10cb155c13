//! A solution on the inputs that are on disk: its samples, and the failures that were saved.

use crate::pairs::{self, Pair};
use crate::rules::TABLE;
use crate::saved::Saved;
use crate::{Checker, InputFile, Judgement, Rules, RunOn, Usage};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Further failures get a line each.
const MOST_DETAILED: usize = 3;
const PAIR_RULE: &str = "a sample is an .in and an .out of one name";

#[derive(Default)]
pub struct Summary {
    pub samples_passed: usize,
    pub worst: Usage,
    pub warnings: Vec<String>,
    /// The first sample that a judge would reject if it compared line by line.
    pub other_layout: Option<PathBuf>,
    /// Each input that fails.
    pub failures: Vec<(PathBuf, Judgement)>,
    /// The files that half a sample lacks.
    missing: Vec<String>,
}

impl Summary {
    /// Runs every pair in the folder `samples`, which may be missing. If they pass, it runs the
    /// `saved` failures, up to the first that still fails.
    pub fn of(samples: &Path, saved: &[Saved], rules: &Rules, program: RunOn) -> Result<Summary> {
        let mut summary = Summary::default();
        if rules.is_interactive {
            summary.warnings.push("the task is interactive, so the solution was not run".into());
            return Ok(summary);
        }
        summary.warnings.extend(rules.warning());
        summary.run_samples(samples, rules, program)?;
        for saved in saved {
            if summary.failures.is_empty() {
                summary.add(&saved.input, saved.judge(rules, program)?);
            }
        }
        Ok(summary)
    }

    fn run_samples(&mut self, folder: &Path, rules: &Rules, program: RunOn) -> Result<()> {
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
            let judgement = rules.judge_files(program, input, Some(output))?;
            self.samples_passed += usize::from(judgement.verdict.is_accepted());
            if judgement.has_other_layout && rules.leeway.tolerance.is_none() {
                self.other_layout.get_or_insert(input.clone());
            }
            self.add(input, judgement);
        }
        Ok(())
    }

    fn add(&mut self, input: &Path, judgement: Judgement) {
        let name = input.display();
        self.warnings.extend(judgement.warnings.iter().map(|it| format!("{name}: {it}")));
        self.worst = self.worst.max(judgement.run.usage);
        if !judgement.verdict.is_accepted() {
            self.failures.push((input.into(), judgement));
        }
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

/// For a crate that has no sample in this folder.
pub fn no_samples(folder: &str) -> String {
    format!(
        "no sample was run. If the task is interactive, set `interactive = true` under {TABLE}. \
         Otherwise put NAME.in and NAME.out pairs in {folder}"
    )
}

/// Gives a checker the first whole sample, which it has to accept, with and without the expected
/// answer beside it. Tells whether there is one.
pub fn try_on_a_sample(checker: &Checker, folder: &Path) -> Result<bool> {
    let mut pairs = pairs::find(folder)?.pairs.into_iter();
    let Some((input, output)) = pairs.find_map(|pair| pair.input.zip(pair.output)) else {
        return Ok(false);
    };
    let file = InputFile::new(&pairs::read(&input)?)?;
    let answer = pairs::read(&output)?;
    let tried = checker.must_accept(&file.path(), &answer);
    let tried = tried.and_then(|()| checker.must_judge_by_input(&file.path(), &answer));
    tried.with_context(|| input.display().to_string())?;
    Ok(true)
}
