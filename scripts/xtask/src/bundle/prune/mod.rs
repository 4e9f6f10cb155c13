//! Drops what the solution does not use, so that a growing library costs it nothing.
//!
//! Only the compiler knows which method a call means and which arm of a macro matches. So methods,
//! arms and imports of foreign traits go only on its verdict, which `probe` gets. All else goes
//! once nothing that is kept refers to it: `outline` cuts the file into pieces, `scopes` says what
//! a path in them means, and `mark` follows the paths from the solution. `triggers` and `traits`
//! add what is needed without being named.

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
mod writes;

pub use probe::LINTS;

use super::rewrite::join::start_of_libraries;
use super::syntax::Source;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use outline::Outline;
use probe::Probe;

/// What is known to be dead.
enum Dead {
    Unknown,
    /// What the compiler's warnings point at, in ascending order.
    At(Vec<usize>),
    /// Every method whose name is written nowhere.
    UnnamedMethods,
}

pub enum Pruned {
    Smaller(String),
    /// The smaller file did not compile, and the whole does.
    Failed,
}

/// Returns a text's warnings, or `None` if it does not compile.
type Compile<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<Diagnostic>>>;

/// `parent` is the module with the libraries.
pub fn prune(whole: &str, parent: &str, compile: Compile) -> Result<Pruned> {
    let referenced = sweep(whole, parent, &Dead::Unknown)?;
    if start_of_libraries(&referenced, parent).is_none() {
        return Ok(Pruned::Smaller(referenced));
    }
    if let Some(text) = drop_dead_code(referenced.clone(), parent, compile)? {
        return Ok(Pruned::Smaller(text));
    }
    // The probe did not compile. The fault may lie in the probe alone, or in the sweep.
    if compile(&referenced)?.is_some() {
        return Ok(Pruned::Smaller(referenced));
    }
    if compile(whole)?.is_some() {
        return Ok(Pruned::Failed);
    }
    // Or an unused method needs what no judge has. Then the compiler gives no verdict until that
    // method is gone.
    let named = sweep(whole, parent, &Dead::UnnamedMethods)?;
    Ok(Pruned::Smaller(drop_dead_code(named.clone(), parent, compile)?.unwrap_or(named)))
}

/// Dead code keeps arms in use, so each sweep lets the compiler find more. Returns the last text
/// whose probe compiled.
fn drop_dead_code(mut text: String, parent: &str, compile: Compile) -> Result<Option<String>> {
    let mut compiled = None;
    while compiled.as_ref() != Some(&text) {
        let probe = Probe::of(&text, parent)?;
        let Some(warnings) = compile(&probe.text)? else { break };
        let smaller = sweep(&text, parent, &Dead::At(probe.dead(&warnings)))?;
        compiled = Some(text);
        text = smaller;
    }
    Ok(compiled)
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
