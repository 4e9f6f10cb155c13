//! Drops what the solution does not use, so that a growing library costs it nothing.
//!
//! A piece goes once nothing that is kept refers to it: `outline` cuts the file into pieces,
//! `scopes` says what a path in them means, and `mark` follows the paths from the solution.
//! `triggers` and `traits` add what is needed without a path. A method stays if kept code calls
//! it, or where that is not known, has its name anywhere.
//!
//! `owners` says which types an impl or a macro call is for, so that it goes with them. With that,
//! a use of ac-library-rs's `Dsu` takes 1,866 bytes, and without it 20,153.
//!
//! Only the compiler knows which arm of a macro matches, whether an import is a trait in use, and
//! whose method a call means. `probe` asks it, and `at_judges` decides how far its answer holds for a judge.

mod at_judges;
mod declarations;
mod mark;
mod outline;
mod owners;
mod piece;
mod probe;
mod references;
mod scopes;
#[cfg(test)]
mod tests;
mod traits;
mod triggers;

use super::syntax::Source;
use anyhow::Result;
use outline::Outline;
pub use probe::LINTS;
use probe::{Compile, Findings};

/// `libraries` names the module that holds them.
pub fn prune(whole: &str, libraries: &str, compile: Compile) -> Result<String> {
    let (source, outline) = outlined(whole, libraries)?;
    let reached = sweep(source, &outline, &Findings::default());

    let (mut source, outline) = outlined(&reached, libraries)?;
    let findings = probe::ask(source.clone(), &outline, libraries, compile)?;
    if findings.pattern_edits.is_empty() {
        return Ok(sweep(source, &outline, &findings));
    }
    findings.pattern_edits.into_iter().for_each(|(old, new)| source.replace(old, new));
    let edited = source.finish();
    let (source, outline) = outlined(&edited, libraries)?;
    let findings = probe::ask(source.clone(), &outline, libraries, compile)?;
    Ok(sweep(source, &outline, &findings))
}

fn outlined<'a>(text: &'a str, libraries: &str) -> Result<(Source<'a>, Outline)> {
    let source = Source::new(text)?;
    let outline = Outline::of(&source.parse()?, libraries);
    Ok((source, outline))
}

fn sweep(mut source: Source, outline: &Outline, findings: &Findings) -> String {
    let kept = mark::kept(outline, findings);
    for (id, piece) in outline.pieces.iter().enumerate() {
        if !kept[id] && kept[piece.parent] {
            source.remove_node(piece.range.clone());
        }
    }
    source.finish()
}
