//! A copy of the file in which the compiler reports all dead code.
//!
//! Its lints pass over names that begin with `_`, and over exported macros. So in the copy those
//! names begin with `Z`, and each such macro stands once more at the root, unexported.

use crate::bundle::rewrite::join::start_of_libraries;
use crate::bundle::syntax::{Names, Source, each_token, range};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

pub const LINTS: [&str; 3] = ["dead_code", "unused_imports", "unused_macro_rules"];

#[derive(Default)]
pub struct Probe {
    pub text: String,
    /// In the order of `text`.
    copies: Vec<Copied>,
}

/// A stretch of the probe that comes from the original, byte for byte.
struct Copied {
    start: usize,
    original: Range<usize>,
}

impl Probe {
    /// `parent` is the module with the libraries.
    pub fn of(original: &str, parent: &str) -> Result<Probe> {
        let mut source = Source::new(original)?;
        let file = source.parse()?;
        let names = Names::of(&file);
        let libraries_start = start_of_libraries(original, parent).unwrap_or(original.len());
        let exported = names.exported().filter(|it| it.body.start > libraries_start).collect_vec();

        // These edits move no byte.
        for export in exported.iter().filter_map(|it| it.export) {
            source.replace(range(export), " ".repeat(range(export).len()));
        }
        for start in underscores(&source) {
            source.replace(start..start + 1, "Z");
        }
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

    /// The places in the original that the lints point at, in ascending order.
    pub fn dead(&self, warnings: &[Diagnostic]) -> Vec<usize> {
        let is_wanted =
            |it: &&Diagnostic| it.code.as_ref().is_some_and(|it| LINTS.contains(&it.code.as_str()));
        let spans = warnings.iter().filter(is_wanted).flat_map(|warning| &warning.spans);
        let spans = spans.filter(|span| span.is_primary && span.file_name == "main.rs");
        spans.filter_map(|span| self.in_original(span.byte_start as usize)).sorted().collect()
    }

    fn in_original(&self, position: usize) -> Option<usize> {
        let copy = self.copies.iter().rfind(|copy| copy.start <= position)?;
        let position = copy.original.start + (position - copy.start);
        copy.original.contains(&position).then_some(position)
    }
}

/// Where the name of a function or a macro of this file begins with `_`, at every mention.
fn underscores(source: &Source) -> Vec<usize> {
    let mut declared = BTreeSet::new();
    let mut mentions = Vec::new();
    each_token(&source.tokens, |token| {
        if let Some(word) = token.word().filter(|word| word.to_string().starts_with('_')) {
            if token.follows(&["fn"]) || token.follows(&["macro_rules", "!"]) {
                declared.insert(word.clone());
            }
            mentions.push(word.clone());
        }
    });
    mentions.iter().filter(|word| declared.contains(word)).map(|word| range(word).start).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_has_no_export_and_no_leading_underscore() {
        let original = "#[allow(unused, warnings)]\nmod l {\n#[macro_export] macro_rules! _m { (a) => {} }\n\
                        pub use crate::_m as m;\nfn _f(_x: u8) {}\n}";
        let probe = Probe::of(original, "l").unwrap();
        assert_eq!(
            probe.text.split_whitespace().join(" "),
            "#[allow(unused, warnings)] mod l { macro_rules! Zm { (a) => {} } pub(crate) use crate::Zm as m; fn Zf(_x: u8) {} } \
             macro_rules! Zm { (a) => {} } pub(crate) use Zm;"
        );
        let back = |word| probe.in_original(probe.text.rfind(word).unwrap());
        assert_eq!(back("Zf"), original.find("_f"));
        assert_eq!(back("(a)"), original.find("(a)"));
        assert_eq!(back("use Zm"), None);
    }
}
