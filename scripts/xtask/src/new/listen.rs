//! A crate for each task that Competitive Companion sends.

use super::address::{Address, escaped};
use super::template::{Draft, Sample};
use super::{create, names, packages, server};
use crate::output::say;
use crate::workspace::Workspace;
use anyhow::Result;
use serde::Deserialize;
use std::collections::HashMap;

/// The fields that matter here, of those that the extension's README lists.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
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
    let (port, tasks) = server::listen::<Task>(port)?;
    say(format!(
        "Listening on port {port}. Click Competitive Companion on a task's or a contest's page."
    ))?;
    let mut made = Vec::new();
    let mut counts = HashMap::<String, usize>::new();
    let mut titles = HashMap::<String, Vec<String>>::new();
    for mut task in tasks {
        let address = Address::parse(&escaped(&task.url));
        // A page with a whole contest gives its address to each task.
        let on_page = titles.entry(address.page.clone()).or_default();
        if !on_page.contains(&task.name) {
            on_page.push(task.name.clone());
        }
        let place = on_page.iter().take_while(|&title| *title != task.name).count();
        let batch = task.batch.take();
        match name_for(&workspace, &address, place)? {
            Name::Taken(name) => say(format!("{name}: is there already, and stays as it is"))?,
            Name::Free(name) => {
                let summary = summary(&task);
                workspace = create(&workspace.root, &[draft(&name, task)])?;
                say(format!("{name}: {summary}"))?;
                made.push(name);
            }
        }
        let Some(Batch { id, size }) = batch else { break };
        let count = counts.entry(id).or_default();
        *count += 1;
        if *count >= size {
            break;
        }
    }
    Ok(made)
}

enum Name {
    Free(String),
    /// By this very task.
    Taken(String),
}

/// `place` counts the tasks of one address, from 0.
fn name_for(workspace: &Workspace, address: &Address, place: usize) -> Result<Name> {
    let problems = workspace.all_problems();
    let is_same = |homepage: &String| Address::parse(homepage).page == address.page;
    let mut of_address = problems.iter().filter(|it| it.homepage.as_ref().is_some_and(is_same));
    if let Some(problem) = of_address.nth(place) {
        return Ok(Name::Taken(problem.name.to_string()));
    }
    let packages = packages(&workspace.root)?;
    let verdict = |name: String| {
        // A crate without an address was started by hand, surely for this task.
        if place == 0 && problems.iter().any(|it| it.name == name && it.homepage.is_none()) {
            return Some(Name::Taken(name));
        }
        names::check(&workspace.root, &name, &packages).is_ok().then_some(Name::Free(name))
    };
    Ok(address.names().find_map(verdict).expect("the names have no end"))
}

fn draft(name: &str, task: Task) -> Draft {
    Draft {
        name: name.into(),
        homepage: Some(escaped(&task.url)),
        seconds: task.seconds(),
        mebibytes: task.mebibytes(),
        samples: task.tests,
    }
}

fn summary(task: &Task) -> String {
    let seconds = task.seconds().map_or("no time limit given".into(), |it| format!("{it} s"));
    let memory = task.mebibytes().map_or("no memory limit given".into(), |it| format!("{it} MiB"));
    let mut summary =
        format!("{:?}, {} sample(s), {seconds}, {memory}", task.name, task.tests.len());
    if task.interactive == Some(true) {
        summary += "\n  note: it is interactive. Read with a plain `input!`, and bundle with --no-samples.";
    }
    let mut streams = task.input.iter().chain(&task.output);
    if streams.any(|stream| !stream.r#type.starts_with("std")) {
        summary += "\n  note: it uses named files at the judge. Samples here use standard input and output.";
    }
    summary
}

impl Task {
    fn seconds(&self) -> Option<f64> {
        let seconds = self.time_limit? / 1000.0;
        (seconds > 0.0).then_some(seconds.min(gridkit_runner::MOST_SECONDS))
    }

    fn mebibytes(&self) -> Option<f64> {
        let mebibytes = self.memory_limit.filter(|&limit| limit > 0.0)?;
        Some(mebibytes.min(gridkit_runner::MOST_MEBIBYTES))
    }
}
