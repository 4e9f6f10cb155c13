//! Gives a failure the user's own files and lines, and the step that mends it.

use super::compile::Tools;
use super::syntax::{Names, Source, extern_crates, mentions};
use crate::command::run_tool;
use crate::defect::{Defect, Fault};
use crate::output::{self, listed, shown};
use crate::workspace::cargo_on;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{DependencyKind, Message, Package, Target};
use gridkit_runner::rust_files_in;
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// The compiler's codes for an import, a path and an `extern crate` that lead nowhere.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

/// Fails with Cargo's errors, if it has any. They name the user's own lines.
pub fn ask_cargo(tools: &Tools, problem: &Package, target: &Target) -> Result<(), Fault> {
    let mut check = cargo_on(&tools.workspace.root, "check", problem, target);
    let run = run_tool(check.arg("--message-format=json"))?;
    let mut errors = String::new();
    let mut unresolved = String::new();
    let mut failing = None;
    for message in Message::parse_stream(&run.stdout[..]) {
        if let Message::CompilerMessage(compiler) = message.context("reading Cargo's messages")?
            && compiler.message.level == DiagnosticLevel::Error
        {
            if compiler.message.code.is_some_and(|it| UNRESOLVED.contains(&it.code.as_str())) {
                unresolved.extend(compiler.message.rendered.clone());
            }
            errors.extend(compiler.message.rendered);
            failing = Some(&tools.workspace.metadata[&compiler.package_id]);
        }
    }
    let Some(package) = failing else { return Ok(()) };
    let advice = about_missing_crates(tools, package, &unresolved).map(Defect::Refused);
    Err(advice.unwrap_or(Defect::CargoRejects(errors.trim_end().into())).into())
}

/// The compiler's own advice has no version, and may have the wrong name.
fn about_missing_crates(tools: &Tools, package: &Package, errors: &str) -> Option<String> {
    let normal = package.dependencies.iter().filter(|line| line.kind == DependencyKind::Normal);
    let present = normal.map(|line| &line.name).collect_vec();
    let offers =
        tools.judges.all.iter().flat_map(|judge| &judge.crates).unique_by(|(name, _)| *name);
    let mut missing = offers.filter(|(name, _)| !present.contains(name)).collect_vec();
    missing.retain(|(name, _)| !lines_that_name(name, package).is_empty());
    if !missing.iter().any(|(name, _)| errors.contains(&format!("`{}`", name_in_code(name)))) {
        return None;
    }
    let names = missing.iter().map(|(name, _)| name.to_string()).collect_vec();
    let versions = missing.iter().map(|(name, offer)| format!("{name}@={}", offer.version()));
    let mut which = format!("-p {}", package.name);
    if !tools.workspace.metadata.workspace_members.contains(&package.id) {
        which =
            format!("--manifest-path {}", shlex::try_quote(package.manifest_path.as_str()).ok()?);
    }
    Some(format!(
        "the Cargo.toml of {} lacks {}. New crates get what scripts/template/Cargo.toml.in lists. \
         For this one, run:\n\n    cargo add {which} {}",
        package.name,
        listed(&names),
        versions.format(" ")
    ))
}

/// The first line of the `users` that imports a crate. One that the `bundle` has too goes first,
/// since the others may be unused.
pub fn place_of_import(import: &Package, users: &[&Package], bundle: &str) -> Option<String> {
    let lines = users.iter().flat_map(|user| lines_that_name(&import.name, user));
    let (place, line) = lines.min_by_key(|(_, line)| !bundle.contains(line))?;
    Some(format!("{place}: {line}"))
}

/// Each line under the package's `src` that names a crate, after its file and its number.
fn lines_that_name(package_name: &str, user: &Package) -> Vec<(String, String)> {
    let name = name_in_code(package_name);
    let mut lines = Vec::new();
    for file in rust_files_in(user.manifest_path.with_file_name("src").as_ref()).sorted() {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let text = text.trim_start_matches('\u{feff}');
        for start in places_of(&name, text).unwrap_or_default() {
            let index = text[..start].matches('\n').count();
            let line = text.lines().nth(index).unwrap_or_default().trim();
            lines.push((format!("{}:{}", shown(&file), index + 1), line.into()));
        }
    }
    lines
}

fn places_of(crate_name: &str, text: &str) -> Option<Vec<usize>> {
    let source = Source::new(text).ok().filter(|_| text.contains(crate_name))?;
    let file = source.parse().ok()?;
    let by_path = mentions(&source, &Names::of(&file), &[crate_name.into()].into());
    let by_extern = extern_crates(&source.tokens).into_iter().filter(|it| it.name == crate_name);
    Some(by_extern.map(|it| it.start).chain(by_path.iter().map(|it| it.range.start)).collect())
}

/// `ac_library`, for the package `ac-library-rs`.
fn name_in_code(package_name: &str) -> String {
    package_name.trim_end_matches("-rs").replace('-', "_")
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
    let text = fs::read_to_string(&target.src_path).ok()?;
    let index = text.lines().positions(|line| line.trim() == wanted.trim()).exactly_one().ok()?;
    Some(format!("{}:{}", shown(target.src_path.as_ref()), index + 1))
}
