//! A copy of the file in which the compiler reports every unused import and arm, and every call of
//! a library's method.
//!
//! Its lints pass over exported macros, and over arms that call `compile_error!`. So the copy has
//! neither. Each method is deprecated there, with its piece's number as the reason.

use super::outline::Outline;
use super::piece::{Id, Kind, Piece};
use crate::bundle::syntax::{Source, each_token, module_named};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Returns a text's warnings and errors, or `None` if the compiler cannot be asked.
pub type Compile<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<Diagnostic>>>;

/// What `Compile` has to warn of.
pub const LINTS: [&str; 5] = [
    "unused_imports",
    "unused_macros",
    "unused_macro_rules",
    "deprecated",
    "rust_2024_incompatible_pat",
];

/// Places count in the original text.
#[derive(Default)]
pub struct Findings {
    /// Where unused pieces begin.
    pub unused: BTreeSet<usize>,
    /// For each method whose calls are all known, where they are.
    pub calls: BTreeMap<Id, Vec<usize>>,
    /// The compiler's own rewriting of the libraries' patterns that edition 2024 rejects.
    pub pattern_edits: Vec<(Range<usize>, String)>,
}

/// Of a text that does not compile, only the edits are known.
pub fn ask(
    source: Source,
    outline: &Outline,
    libraries: &str,
    compile: Compile,
) -> Result<Findings> {
    let mut findings = Findings::default();
    if !outline.pieces.iter().any(|piece| piece.is_in_library) {
        return Ok(findings);
    }
    let libraries = module_named(&source.tokens, libraries).unwrap_or_default();
    let copy = Probe::of(source, outline, &libraries);
    let Some(diagnostics) = compile(&copy.text)? else { return Ok(findings) };

    for span in diagnostics.iter().flat_map(pattern_edits) {
        let range = copy.in_original(span.byte_start)..copy.in_original(span.byte_end);
        let edit = span.suggested_replacement.clone().filter(|_| libraries.contains(&range.start));
        findings.pattern_edits.extend(edit.map(|new| (range, new)));
    }
    if diagnostics.iter().any(|it| it.level == DiagnosticLevel::Error) {
        return Ok(findings);
    }

    findings.calls.extend(copy.methods.iter().map(|&id| (id, Vec::new())));
    for warning in &diagnostics {
        let spans = warning.spans.iter().filter(|span| span.is_primary);
        // A call in one of std's macros counts as one at the file's beginning.
        let place = |span: &DiagnosticSpan| match span.file_name.as_str() {
            "main.rs" => copy.in_original(span.byte_start),
            _ => 0,
        };
        match warning.code.as_ref().map(|lint| lint.code.as_str()) {
            Some("unused_imports" | "unused_macro_rules") => {
                findings.unused.extend(spans.map(place))
            }
            Some("unused_macros") => {
                let macros = spans.map(|span| &outline.pieces[outline.piece_at(place(span))]);
                let macros = macros.filter(|piece| matches!(piece.kind, Kind::Macro { .. }));
                let arms = macros.flat_map(|piece| &piece.children);
                findings.unused.extend(arms.map(|&arm| outline.pieces[arm].range.start));
            }
            Some("deprecated") => {
                let method = warning.message.rsplit(' ').next().and_then(|id| id.parse().ok());
                if let Some(calls) = method.and_then(|id: Id| findings.calls.get_mut(&id)) {
                    calls.extend(spans.map(place));
                }
            }
            _ => {}
        }
    }
    Ok(findings)
}

/// Under edition 2024 the lint is an error without a name, so it is known by what it suggests.
fn pattern_edits(diagnostic: &Diagnostic) -> Vec<&DiagnosticSpan> {
    let spans = diagnostic.children.iter().flat_map(|child| &child.spans);
    let edits = Vec::from_iter(spans.filter(|span| span.suggested_replacement.is_some()));
    let is_binding_mode = |span: &&DiagnosticSpan| {
        let new = span.suggested_replacement.as_deref().unwrap_or_default();
        new.split(['&', ' ', '(', ')']).all(|word| ["", "ref", "mut"].contains(&word))
    };
    let is_of_lint =
        diagnostic.code.as_ref().is_none_or(|it| it.code.ends_with("incompatible_pat"));
    if is_of_lint && edits.iter().all(is_binding_mode) { edits } else { Vec::new() }
}

struct Probe {
    text: String,
    /// What has been inserted at each place of the original. No other edit moves a byte.
    insertions: BTreeMap<usize, String>,
    methods: Vec<Id>,
}

impl Probe {
    fn of(mut source: Source, outline: &Outline, libraries: &Range<usize>) -> Probe {
        let mut insertions = BTreeMap::new();
        let mut blanks = Vec::new();
        each_token(&source.tokens.clone(), |token| {
            if token.is("pub") && token.precedes(&["use"]) {
                // An unexported macro cannot be re-exported as `pub`.
                insertions.insert(token.range().end, "(crate)".into());
            } else if libraries.contains(&token.range().start) {
                // All that a library imports from the file's root is its exported macros.
                if token.is("crate") && token.ahead(4).is_some_and(|it| it.is("as")) {
                    blanks.extend(token.range_with(2).filter(|_| token.follows(&["pub", "use"])));
                } else if token.is_attribute("macro_export") {
                    blanks.extend(token.range_with(1));
                } else if token.is("compile_error") {
                    source.replace(token.range(), "compile_ERROR");
                }
            }
        });
        for blank in blanks {
            source.replace(blank.clone(), " ".repeat(blank.len()));
        }
        let methods = (0..outline.pieces.len()).filter(|&id| can_deprecate(&outline.pieces[id]));
        let methods = Vec::from_iter(methods);
        for &id in &methods {
            insertions.insert(outline.pieces[id].range.start, format!("#[deprecated = \"{id}\"] "));
        }
        insertions.iter().for_each(|(&place, new)| source.insert(place, new));
        Probe { text: source.finish(), insertions, methods }
    }

    fn in_original(&self, position: u32) -> usize {
        let take_back = |at: usize, (&place, new): (&usize, &String)| match at > place {
            true => at - new.len(),
            false => at,
        };
        self.insertions.iter().fold(position as usize, take_back)
    }
}

fn can_deprecate(piece: &Piece) -> bool {
    let is_method = matches!(piece.kind, Kind::Method) && piece.name.is_some();
    is_method && piece.is_in_library && !piece.references.words.contains("deprecated")
}

#[test]
fn the_copy_has_no_export() {
    let text = "#[macro_export] macro_rules! m { () => {} } pub use crate::m as n; pub use a;";
    let outline = Outline { pieces: Vec::new() };
    let copy = Probe::of(Source::new(text).unwrap(), &outline, &(0..text.len()));
    let expected = "macro_rules! m { () => {} } pub(crate) use m as n; pub(crate) use a;";
    assert_eq!(Vec::from_iter(copy.text.split_whitespace()).join(" "), expected);
    assert_eq!(copy.text.find("a;").map(|at| copy.in_original(at as u32)), text.find("a;"));
}
