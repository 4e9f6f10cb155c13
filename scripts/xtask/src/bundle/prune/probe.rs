//! A copy of the file in which the compiler reports every unused import and arm.
//!
//! Its lints pass over exported macros. So in the copy each stands once more at the root,
//! unexported.

use crate::bundle::syntax::{Names, Source, each_token, module_named, range};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

/// Returns a text's warnings, or `None` if it does not compile.
pub type Compile<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<Diagnostic>>>;

/// No lint reports an unused impl, and no name tells whether gridkit's cells of these types are in
/// use. So the probe is tried without them first.
const SPARE_CELLS: [&[&str]; 4] = [&["char", "u8"], &["u8"], &["char"], &[]];

/// The places at which unused pieces begin. There are none if the text does not compile.
pub fn unused(text: &str, libraries: &str, compile: Compile) -> Result<BTreeSet<usize>> {
    let source = Source::new(text)?;
    let Some(libraries) = module_named(&source.tokens, libraries) else { return Ok([].into()) };
    for left_out in SPARE_CELLS.iter().map(|types| cell_impls(&source, types)).unique() {
        let probe = Probe::of(text, &libraries, &left_out)?;
        let Some(warnings) = compile(&probe.text)? else { continue };
        let spans = warnings.iter().flat_map(|warning| &warning.spans);
        let spans = spans.filter(|span| span.is_primary && span.file_name == "main.rs");
        let places = spans.filter_map(|span| probe.in_original(span.byte_start as usize));
        return Ok(places.chain(left_out.iter().map(|it| it.start)).collect());
    }
    Ok([].into())
}

fn cell_impls(source: &Source, types: &[&str]) -> Vec<Range<usize>> {
    let mut impls = Vec::new();
    each_token(&source.tokens, |token| {
        if token.is("impl") && types.iter().any(|name| token.precedes(&["Cell", "for", name])) {
            impls.extend(token.ahead(4).map(|body| token.range().start..body.range().end));
        }
    });
    impls
}

#[derive(Default)]
struct Probe {
    text: String,
    /// In the order of `text`.
    copies: Vec<Copied>,
}

/// A stretch of the probe that comes from the original, byte for byte.
struct Copied {
    start: usize,
    original: Range<usize>,
}

impl Probe {
    fn of(original: &str, libraries: &Range<usize>, left_out: &[Range<usize>]) -> Result<Probe> {
        let mut source = Source::new(original)?;
        let file = source.parse()?;
        let names = Names::of(&file);
        let exported =
            names.exported().filter(|it| libraries.contains(&it.body.start)).collect_vec();

        // These edits move no byte.
        for blank in exported.iter().filter_map(|it| it.export).map(range).chain(left_out.to_vec())
        {
            source.replace(blank.clone(), " ".repeat(blank.len()));
        }
        // The lint also passes over an arm that calls this macro.
        each_token(&source.tokens.clone(), |token| {
            if token.is("compile_error") && libraries.contains(&token.range().start) {
                source.replace(token.range(), "compile_ERROR");
            }
        });
        let text = source.finish();

        // An unexported macro cannot be re-exported as `pub`.
        let mut probe = Probe::default();
        let mut done = 0;
        for item in &names.uses {
            if let syn::Visibility::Public(keyword) = &item.vis {
                probe.copy(&text, done..range(keyword).end);
                probe.text += "(crate)";
                done = range(keyword).end;
            }
        }
        probe.copy(&text, done..text.len());

        for definition in exported {
            let name = &text[range(definition.name)];
            let conditions = definition.conditions.iter().map(|it| &text[it.clone()]).join("");
            let semicolon = if text[definition.body.clone()].starts_with('{') { "" } else { ";" };
            probe.text += &format!("\n{conditions} macro_rules! {name} ");
            probe.copy(&text, definition.body.clone());
            probe.text += &format!("{semicolon} {conditions} pub(crate) use {name};");
        }
        Ok(probe)
    }

    fn copy(&mut self, text: &str, original: Range<usize>) {
        self.copies.push(Copied { start: self.text.len(), original: original.clone() });
        self.text += &text[original];
    }

    fn in_original(&self, position: usize) -> Option<usize> {
        let copy = self.copies.iter().rfind(|copy| copy.start <= position)?;
        let position = copy.original.start + (position - copy.start);
        copy.original.contains(&position).then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_has_no_export() {
        let original =
            "mod l { #[macro_export] macro_rules! m { (a) => {} } pub use crate::m as n; }";
        let probe = Probe::of(original, &(0..original.len()), &[]).unwrap();
        assert_eq!(
            probe.text.split_whitespace().join(" "),
            "mod l { macro_rules! m { (a) => {} } pub(crate) use crate::m as n; } \
             macro_rules! m { (a) => {} } pub(crate) use m;"
        );
        let back = |word| probe.in_original(probe.text.rfind(word).unwrap());
        assert_eq!(back("as n"), original.find("as n"));
        assert_eq!(back("(a)"), original.find("(a)"));
        assert_eq!(back("use m"), None);
    }
}
