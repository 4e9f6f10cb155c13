//! Whether a task has a crate already.

use super::task::Task;
use super::template::NewCrate;
use crate::workspace::Workspace;
use cargo_metadata::Package;
use gridkit_runner::{files_in, samples_folder};
use itertools::Itertools;
use std::collections::HashMap;
use std::fs;

#[derive(Default)]
pub struct Existing {
    /// The titles of the tasks that crates have been taken for, since a crate may not state its own.
    titles: HashMap<String, String>,
}

impl Existing {
    pub fn crate_for<'a>(
        &mut self,
        workspace: &'a Workspace,
        sent: &NewCrate,
    ) -> Option<&'a Package> {
        let problems = workspace.all_problems();
        let task = sent.task();
        let name = task.names().next()?;
        // A crate without a URL was started by hand, surely for the task of its name.
        let by_hand = problems.iter().find(|it| it.name == name && it.homepage.is_none());
        let problem =
            problems.iter().find(|it| self.is_for(sent, &task, it, workspace)).or(by_hand)?;
        self.titles.insert(problem.name.to_string(), sent.title.clone());
        Some(problem)
    }

    fn is_for(
        &self,
        sent: &NewCrate,
        task: &Task,
        problem: &Package,
        workspace: &Workspace,
    ) -> bool {
        let Some(url) = &problem.homepage else { return false };
        let title = self.titles.get(problem.name.as_str()).or(problem.description.as_ref());
        let stored = Task::of(url, title.map_or("", String::as_str));
        if !task.may_be(&stored) {
            return false;
        }
        let has_letters = task.is_exact() && stored.letter.is_some();
        if stored.is_exact() || has_letters || title == Some(&sent.title) {
            return true;
        }
        if title.is_some() && task.letter.is_none() {
            return false;
        }
        // The page may be a whole contest's, or the title in another language. The samples tell.
        let files = files_in(&samples_folder(&workspace.root, &problem.name));
        let texts = files.flat_map(fs::read_to_string).collect_vec();
        let has_only_url = title.is_none() && (texts.is_empty() || task.letter.is_none());
        sent.samples.iter().any(|sample| texts.contains(&sample.input))
            || (has_only_url && sent.homepage.as_ref() == Some(url))
    }
}
