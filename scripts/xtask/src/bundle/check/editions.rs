//! Editions before 2024 drop some temporaries later, so a file that passes may panic or hang there.

use crate::bundle::judges::is_portable;
use crate::bundle::pipeline::Bundle;
use crate::bundle::syntax::{Source, each_token};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;

const LINTS: [&str; 2] = ["if_let_rescope", "tail_expr_drop_order"];
/// The lints miss many a guard that these types lend, so any use of them counts.
const LENDERS: [&str; 3] = ["RefCell", "Mutex", "RwLock"];

pub fn lint_flags() -> impl Iterator<Item = String> {
    LINTS.iter().map(|lint| format!("--force-warn={lint}"))
}

/// `warnings` are from an older edition, with the [`lint_flags`].
pub fn drops_later(bundle: &Bundle, warnings: &[Diagnostic]) -> Result<bool> {
    // These were written for the older rules, or are tested under them.
    let safe = bundle.libraries.iter().filter(|it| it.edition < Edition::E2024 || is_portable(it));
    let safe_names = Vec::from_iter(safe.flat_map(|it| &it.targets).map(|it| it.name.as_str()));
    let mut safe_modules = Vec::new();
    let mut suspects = Vec::new();
    each_token(&Source::new(&bundle.text)?.tokens, |token| {
        if token.is_braces() && safe_names.iter().any(|name| token.follows(&["mod", name])) {
            safe_modules.push(token.range());
        } else if LENDERS.iter().any(|name| token.is(name)) {
            suspects.push(token.range().start);
        }
    });

    let is_lint = |it: &&Diagnostic| it.code.as_ref().is_some_and(|it| LINTS.contains(&&*it.code));
    let spans = warnings.iter().filter(is_lint).flat_map(|warning| &warning.spans);
    suspects.extend(spans.filter(|span| span.is_primary).map(|span| span.byte_start as usize));
    Ok(suspects.iter().any(|place| !safe_modules.iter().any(|module| module.contains(place))))
}
