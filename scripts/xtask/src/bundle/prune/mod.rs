//! Drops what the solution does not use, so that a growing library costs it nothing.
//!
//! Only the compiler knows which method a call means and which arm of a macro matches. So methods,
//! arms and imports of foreign traits go on its word alone, which `probe` gets. All else goes once
//! nothing that is kept refers to it: `outline` cuts the file into pieces, `scopes` says what a
//! path in them means, and `mark` follows the paths from the solution.

mod mark;
mod outline;
mod probe;
mod references;
mod scopes;
#[cfg(test)]
mod tests;
mod triggers;

pub use probe::LINTS;

use super::syntax::Source;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use outline::Outline;
use probe::Probe;

/// What is known to be dead.
enum Dead {
    /// What the compiler's warnings point at, in ascending order.
    At(Vec<usize>),
    /// Every method whose name is written nowhere.
    UnnamedMethods,
}

/// `parent` is the module with the libraries. `compile` returns a text's warnings, or `None` if it
/// does not compile.
pub fn prune(
    whole: &str,
    parent: &str,
    compile: impl Fn(&str) -> Result<Option<Vec<Diagnostic>>>,
) -> Result<String> {
    // Dead code keeps arms in use, so each sweep lets the compiler find more.
    let shrink = |mut text: String| {
        let mut compiled = None;
        while compiled.as_ref() != Some(&text) {
            let probe = Probe::of(&text, parent)?;
            let Some(warnings) = compile(&probe.text)? else { break };
            let smaller = sweep(&text, parent, &Dead::At(probe.dead(&warnings)))?;
            compiled = Some(text);
            text = smaller;
        }
        anyhow::Ok(compiled)
    };

    let referenced = sweep(whole, parent, &Dead::At(Vec::new()))?;
    if !referenced.contains(&format!("mod {parent} {{")) {
        return Ok(referenced);
    }
    if let Some(pruned) = shrink(referenced.clone())? {
        return Ok(pruned);
    }
    for text in [referenced.as_str(), whole] {
        if compile(text)?.is_some() {
            return Ok(text.into());
        }
    }
    // An unused method may need what no judge has. Then the compiler has nothing to say until that
    // method is gone.
    let named = sweep(whole, parent, &Dead::UnnamedMethods)?;
    Ok(shrink(named.clone())?.unwrap_or(named))
}

fn sweep(text: &str, parent: &str, dead: &Dead) -> Result<String> {
    let mut source = Source::new(text)?;
    let outline = Outline::of(&source.parse()?, parent);
    let kept = mark::kept(&outline, dead);
    for (id, piece) in outline.pieces.iter().enumerate() {
        if !kept[id] && kept[piece.parent] {
            source.remove_node(piece.range.clone());
        }
    }
    Ok(source.finish())
}
