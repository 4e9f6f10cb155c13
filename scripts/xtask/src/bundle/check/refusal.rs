//! Why a judge does not take a file, and the causes that show without a run.

use super::{Candidate, machines};
use crate::bundle::judges::Judge;
use crate::bundle::pipeline::Bundle;
use crate::bundle::rejected::place_of_import;
use crate::defect::Defect;
use crate::output::{listed, shown};
use anyhow::Result;
use itertools::Itertools;
use std::path::Path;

pub const TO_SKIP: &str = "To get the file all the same, add --no-samples.";

/// Why a judge, or one of its editions, does not take the file.
pub struct Refusal<'a> {
    pub judge: &'a Judge,
    /// In a few words, for the table.
    pub limit: String,
    /// What the compiler or a run has shown, or what to do about it.
    pub defect: Option<Defect>,
}

impl<'a> Refusal<'a> {
    fn with_advice(judge: &'a Judge, limit: String, advice: String) -> Refusal<'a> {
        Refusal { judge, limit, defect: Some(Defect::Refused(advice)) }
    }

    pub fn of_layout(judge: &'a Judge, sample: &Path) -> Refusal<'a> {
        let advice = format!(
            "{} compares line by line. Print the line breaks and spaces of the answer to {}.",
            judge.name,
            shown(sample)
        );
        Refusal::with_advice(judge, "has other line breaks or spaces than a sample".into(), advice)
    }

    /// For the task's own judge.
    pub fn in_full(&self) -> String {
        let Refusal { judge, limit, defect } = self;
        let cause = format!("the task is from {}, which cannot take the file: {limit}", judge.name);
        [cause.as_str()].into_iter().chain(defect.iter().map(Defect::cause)).join("\n")
    }

    /// The same, so that it ends with a step that the user can take.
    pub fn as_defect(&self) -> Defect {
        match self.defect {
            Some(Defect::Refused(_)) => Defect::Refused(self.in_full()),
            _ => Defect::Refused(format!("{}\n{TO_SKIP}", self.in_full())),
        }
    }
}

impl<'a> Candidate<'a, '_> {
    /// At most one for each judge.
    pub(super) fn refusals_without_a_run(&self) -> Result<Vec<Refusal<'a>>> {
        let signs = machines::signs(&self.bundle.text)?;
        let refusal = |judge: &'a Judge| {
            let other_machine = machines::why_unchecked(&signs, &self.tools.compiler.host, judge);
            let other_machine = other_machine.map(|limit| Refusal { judge, limit, defect: None });
            self.lacks_imports(judge).or(other_machine).or_else(|| too_large(judge, self.bundle))
        };
        Ok(self.tools.judges.all.iter().filter_map(refusal).collect())
    }

    pub(super) fn lacks_imports(&self, judge: &'a Judge) -> Option<Refusal<'a>> {
        let Bundle { text, imports, why_imported, libraries, .. } = self.bundle;
        let lacking = imports.iter().filter(|package| !judge.has(package)).collect_vec();
        if lacking.is_empty() {
            return None;
        }
        let names = listed(&lacking.iter().map(|package| package.name.to_string()).collect_vec());
        let (limit, step) = match why_imported {
            Some(cause) => {
                (format!("imports {names}; {cause}"), "Write the solution without that.")
            }
            None => {
                (format!("imports {names}"), "Remove that, and rewrite or delete what uses it.")
            }
        };
        let users = [&[self.problem], &libraries[..]].concat();
        let places = lacking.iter().flat_map(|import| place_of_import(import, &users, text));
        let advice = places.chain([step.into()]).join("\n");
        Some(Refusal::with_advice(judge, limit, advice))
    }
}

fn too_large<'a>(judge: &'a Judge, bundle: &Bundle) -> Option<Refusal<'a>> {
    let size = bundle.text.len() + bundle.text.lines().count();
    let most = judge.size_limit.as_ref().filter(|most| size > most.bytes)?;
    let advice = format!(
        "The file has {size} bytes as a browser sends it, with CRLF line ends, and {} are allowed. \
         Shorten the solution.",
        most.bytes
    );
    Some(Refusal::with_advice(judge, format!("over {}'s {}", judge.name, most.written), advice))
}
