//! A board on which the two solutions differ: shown, and saved as a sample.

use super::boards::Case;
use super::{Args, Side};
use crate::output::{self, say, shown};
use crate::solver::Solver;
use crate::workspace::Workspace;
use anyhow::Result;
use gridkit_runner::Failure;
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// Sixty rows and the size.
const MOST_LINES_SHOWN: usize = 61;
const LONGEST_LINE_SHOWN: usize = 2000;

pub struct Difference<'a> {
    pub case: Case,
    pub board: &'a Path,
    pub expected: Vec<u8>,
    pub failure: Failure,
    pub trusted: &'a Side,
    pub tested: &'a Side,
}

impl Difference<'_> {
    pub fn report(&self, workspace: &Workspace, args: &Args, solver: &Solver) -> Result<()> {
        let board = fs::read(self.board)?;
        let saved = self.save(&workspace.root.join("target/stress").join(&args.problem), &board)?;

        say(format!("\n{} on {}\n", self.failure.kind, self.case))?;
        let board = String::from_utf8_lossy(&board);
        if board.lines().count() <= MOST_LINES_SHOWN {
            say(shortened(&board) + "\n")?;
        } else {
            say("The board is too large to show.\n")?;
        }
        say(&self.failure.details)?;
        let (trusted, tested) = (&self.trusted.name, &self.tested.name);
        say(format!("\nThe expected answer is from {trusted}, and the actual one from {tested}."))?;
        if !args.reference {
            say("If the command is the one to trust, run this again with --reference.")?;
        }
        if let Some(why) = solver.explanation(&saved)? {
            say(format!("\nThe crate explains its own answer:\n{}", shortened(&why)))?;
        }
        say(format!("\nThe .out holds the answer from {trusted}."))?;
        say(format!("Saved as {} and .out", shown(&saved)))
    }

    /// Returns the `.in` file. A different pair of the same name is left alone.
    fn save(&self, folder: &Path, board: &[u8]) -> Result<PathBuf> {
        let is_free = |path: &Path, bytes: &[u8]| {
            !path.exists() || fs::read(path).is_ok_and(|old| old == bytes)
        };
        let Case { family, size, seed } = &self.case;
        let family = family.as_deref().unwrap_or("generated");
        let first_name = format!("{}-{size}-{seed}", family.replace(['/', '\\'], "-"));
        let mut name = first_name.clone();
        let mut copy = 1;
        loop {
            let input = folder.join(format!("{name}.in"));
            let output = folder.join(format!("{name}.out"));
            if is_free(&input, board) && is_free(&output, &self.expected) {
                output::write(&output, &self.expected)?;
                output::write(&input, board)?;
                return Ok(input);
            }
            copy += 1;
            name = format!("{first_name}-{copy}");
        }
    }
}

fn shortened(text: &str) -> String {
    let shorten = |line: &str| match line.char_indices().nth(LONGEST_LINE_SHOWN) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    };
    text.lines().map(shorten).join("\n")
}
