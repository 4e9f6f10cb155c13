//! A crate for each task that Competitive Companion sends.

use super::existing::Existing;
use super::task::Task;
use super::template::{NewCrate, Sample};
use super::{create, names, packages, server};
use crate::output::say;
use crate::url::escaped;
use crate::workspace::Workspace;
use anyhow::Result;
use serde::Deserialize;
use std::collections::HashMap;

/// The fields that matter here, of those that the extension's README lists.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Post {
    name: String,
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// Judges write MB and mean MiB.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
}

#[derive(Deserialize)]
struct Batch {
    id: String,
    size: usize,
}

/// Returns the names that it made, once a batch is complete.
pub fn run(mut workspace: Workspace, port: u16) -> Result<Vec<String>> {
    let (port, posts) = server::listen::<Post>(port)?;
    say(format!(
        "Listening on port {port}. Click Competitive Companion on a task's or a contest's page."
    ))?;
    let mut made = Vec::new();
    let mut counts = HashMap::<String, usize>::new();
    let mut existing = Existing::default();
    for mut post in posts {
        let Batch { id, size } = post.batch.take().unwrap_or(Batch { id: String::new(), size: 1 });
        let count = counts.entry(id).or_default();
        *count += 1;
        let mut summary = post.summary();
        let mut new_crate = post.into_crate();
        if let Some(problem) = existing.crate_for(&workspace, &new_crate) {
            new_crate.name = problem.name.to_string();
            if let Some(note) =
                new_crate.complete(&workspace.root, problem.manifest_path.as_ref())?
            {
                summary += &note;
                workspace = Workspace::load(&workspace.root)?;
            } else {
                summary = "is there already, and stays as it is".into();
            }
        } else {
            new_crate.name = free_name(&workspace, &new_crate.task())?;
            workspace = create(&workspace.root, std::slice::from_ref(&new_crate))?;
            made.push(new_crate.name.clone());
        }
        say(format!("[{count} of {size}] {}: {summary}", new_crate.name))?;
        if *count >= size {
            break;
        }
    }
    Ok(made)
}

fn free_name(workspace: &Workspace, task: &Task) -> Result<String> {
    let packages = packages(&workspace.root)?;
    let is_free = |name: &String| names::check(&workspace.root, name, &packages).is_ok();
    Ok(task.names().find(is_free).expect("the names have no end"))
}

impl Post {
    fn into_crate(self) -> NewCrate {
        NewCrate {
            name: String::new(),
            homepage: Some(escaped(&self.url)),
            title: self.name.replace(char::is_control, " "),
            seconds: self.seconds(),
            mebibytes: self.mebibytes(),
            is_interactive: self.interactive == Some(true),
            samples: self.tests,
        }
    }

    fn summary(&self) -> String {
        let seconds = self.seconds().map_or("no time limit given".into(), |it| format!("{it} s"));
        let memory =
            self.mebibytes().map_or("no memory limit given".into(), |it| format!("{it} MiB"));
        let mut summary =
            format!("{:?}, {} sample(s), {seconds}, {memory}", self.name, self.tests.len());
        if self.interactive == Some(true) {
            summary += "\n  note: it is interactive, so it will not be run here. Read with a plain `input!`, and leave out #[fastout].";
        }
        let mut streams = self.input.iter().chain(&self.output);
        if streams.any(|stream| !stream.r#type.starts_with("std")) {
            summary += "\n  note: it uses named files at the judge. Samples here use standard input and output.";
        }
        summary
    }

    fn seconds(&self) -> Option<f64> {
        let seconds = self.time_limit? / 1000.0;
        (seconds > 0.0).then_some(seconds.min(gridkit_runner::MOST_SECONDS))
    }

    fn mebibytes(&self) -> Option<f64> {
        let mebibytes = self.memory_limit.filter(|&limit| limit > 0.0)?;
        Some(mebibytes.min(gridkit_runner::MOST_MEBIBYTES))
    }
}
