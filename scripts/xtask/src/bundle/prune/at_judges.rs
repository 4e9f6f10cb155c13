//! A judge's compiler may take another side of a `cfg` than ours, and then use what ours did not.

use super::outline::Outline;
use super::piece::{Id, Kind, Piece};
use super::probe::Findings;
use super::scopes::Scopes;
use std::collections::{BTreeMap, BTreeSet};

/// Those of the `unused` pieces that no judge uses either.
pub fn dead(outline: &Outline, scopes: &Scopes, unused: &BTreeSet<usize>) -> BTreeSet<Id> {
    let pieces = &outline.pieces;
    let is_near_macro = |piece: &Piece| match &piece.kind {
        Kind::Macro { .. } | Kind::Arm(_) | Kind::Glob(_) => true,
        Kind::Import(path) => scopes.is_macro(piece.module, path),
        _ => piece.references.paths.iter().any(|path| scopes.is_macro(piece.module, path)),
    };
    let conditional = || pieces.iter().filter(|piece| piece.is_conditional);
    // Under any condition a type may be another, and so a call may need another trait.
    let holds_for_imports = conditional().next().is_none();
    let holds_for_arms = !conditional().any(is_near_macro);

    let holds = |piece: &Piece| match piece.kind {
        Kind::Import(_) | Kind::Glob(_) => holds_for_imports,
        Kind::Arm(_) => holds_for_arms,
        _ => false,
    };
    let is_dead = |it: &Piece| it.is_in_library && unused.contains(&it.range.start) && holds(it);
    (0..pieces.len()).filter(|&id| is_dead(&pieces[id])).collect()
}

/// For each method whose callers are the same at every judge, the pieces that need it.
pub fn callers(outline: &Outline, findings: &Findings) -> BTreeMap<Id, Vec<Id>> {
    let pieces = &outline.pieces;
    if pieces.iter().any(|piece| piece.is_conditional) {
        return BTreeMap::new();
    }
    let mut callers = BTreeMap::new();
    for (&method, calls) in &findings.calls {
        let mut users = Vec::from_iter(calls.iter().map(|it| outline.piece_at(*it)));
        if let Kind::Trait { .. } = pieces[pieces[method].parent].kind {
            users
                .extend((0..pieces.len()).filter(|&id| may_override(&pieces[id], &pieces[method])));
        }
        callers.insert(method, users);
    }
    callers
}

/// An impl can have a method only if its trait does, though that is no call.
fn may_override(piece: &Piece, method: &Piece) -> bool {
    let Some(name) = &method.name else { return true };
    match piece.kind {
        Kind::Method => false,
        Kind::MacroCall(_) => piece.references.words.contains(name),
        _ => piece.references.functions.contains(name),
    }
}
