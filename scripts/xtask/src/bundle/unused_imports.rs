//! A contestant's template imports many crates, and a solution uses few. The others must not cost it
//! its judge, so the imports that the compiler finds unused are removed.

use super::syntax::{Import, Source, attribute, each_token, imports, module_named, range};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::visit::Visit;

pub const LINTS: [&str; 2] = ["unused_imports", "unused_extern_crates"];

/// The compiler takes a `pub use` outside the `libraries` for used, although no other crate can see it.
pub fn without_exports(text: &str, libraries: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    let libraries = module_named(&source.tokens, libraries).unwrap_or_default();
    each_token(&source.tokens.clone(), |token| {
        if token.is("pub") && token.precedes(&["use"]) && !libraries.contains(&token.range().start)
        {
            source.insert(token.range().end, "(crate)");
        }
    });
    Ok(source.finish())
}

/// Takes out those imports of the `crates` that the `warnings` call unused.
pub fn remove(text: &str, crates: &BTreeSet<&str>, warnings: &[Diagnostic]) -> Result<String> {
    let unused = warnings.iter().filter(|warning| warning.message.starts_with("unused "));
    let spans = unused.flat_map(|warning| &warning.spans).filter(|span| span.is_primary);
    let places = spans.map(|span| span.byte_start as usize).collect();
    let source = Source::new(text)?;
    let file = source.parse()?;
    let mut remover = Remover { source, crates, places };
    remover.visit_file(&file);
    Ok(remover.source.finish())
}

struct Remover<'a> {
    source: Source<'a>,
    crates: &'a BTreeSet<&'a str>,
    /// Where the warnings point.
    places: Vec<usize>,
}

impl Remover<'_> {
    fn is_unused(&self, crate_name: &syn::Ident, code: Range<usize>) -> bool {
        let has_warning = self.places.iter().any(|place| code.contains(place));
        has_warning && self.crates.contains(crate_name.to_string().as_str())
    }
}

impl Visit<'_> for Remover<'_> {
    /// The whole `use`, and each member of a list in it, goes if no import inside it stays.
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let imports = imports(item);
        let place = |import: &Import| import.branches.last().map_or(range(item), range);
        let stays = |it: &&Import| !it.path.first().is_some_and(|of| self.is_unused(of, place(it)));
        let staying = Vec::from_iter(imports.iter().filter(stays).map(place));
        let members = imports.iter().flat_map(|import| &import.branches).map(range);
        for part in members.chain([range(item)]) {
            if !staying.iter().any(|import| part.contains(&import.start)) {
                self.source.remove_node(part);
            }
        }
    }

    /// The compiler calls the crate unused only once its `#[macro_use]` is gone.
    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        let part = attribute(&item.attrs, "macro_use").map_or(range(item), range);
        if self.is_unused(&item.ident, part.clone()) {
            self.source.remove_node(part);
        }
    }
}
