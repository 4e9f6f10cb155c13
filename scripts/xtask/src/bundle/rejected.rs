//! Gives the line numbers in a failure a file that the user can open.

use crate::defect::{Defect, Fault};
use crate::output::{self, shown};
use crate::programs::command::run_tool;
use crate::workspace::cargo_on;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Package, Target};
use itertools::Itertools;
use std::path::Path;

/// Fails with Cargo's errors, if it has any. They name the user's own lines.
pub fn ask_cargo(root: &Path, problem: &Package, target: &Target) -> Result<(), Fault> {
    let run = run_tool(cargo_on(root, "check", problem, target).arg("--message-format=json"))?;
    let mut errors = String::new();
    for message in Message::parse_stream(&run.stdout[..]) {
        if let Message::CompilerMessage(compiler) = message.context("reading Cargo's messages")?
            && compiler.message.level == DiagnosticLevel::Error
        {
            errors.extend(compiler.message.rendered);
        }
    }
    if !errors.is_empty() {
        return Err(Defect::CargoRejects(errors.trim_end().into()).into());
    }
    Ok(())
}

/// Keeps the bundle's text as `target/rejected/NAME.rs`, if the defect names a line in it. A panic
/// also gets its line in the solution's own file.
pub fn keep(
    root: &Path,
    name: &str,
    target: &Target,
    text: &str,
    mut defect: Defect,
) -> Result<Defect> {
    let path = root.join(format!("target/rejected/{name}.rs"));
    let (Defect::CargoRejects(cause)
    | Defect::Refused(cause)
    | Defect::DoesNotCompile(cause)
    | Defect::FailsRun(cause)) = &mut defect;
    let own_line = cause.split_once("panicked at main.rs:").and_then(|(_, place)| {
        let number: usize = place.split(':').next()?.parse().ok()?;
        find_line(target, text.lines().nth(number.checked_sub(1)?)?)
    });
    // The compiler and a panic put a space before the place, and `dbg!` a bracket.
    for start in [' ', '['] {
        let place = format!("{start}main.rs:");
        if cause.contains(&place) {
            output::write(&path, text)?;
            *cause = cause.replace(&place, &format!("{start}{}:", shown(&path)));
        }
    }
    cause.extend(own_line.map(|place| format!("\nThe first panic is at your {place}.")));
    Ok(defect)
}

/// `None` unless exactly one line of the crate's root reads so.
fn find_line(target: &Target, wanted: &str) -> Option<String> {
    let text = std::fs::read_to_string(&target.src_path).ok()?;
    let index = text.lines().positions(|line| line.trim() == wanted.trim()).exactly_one().ok()?;
    Some(format!("{}:{}", shown(target.src_path.as_ref()), index + 1))
}
