//! The file's own types and traits that an impl belongs to. By Rust's orphan rule, it has one.

use super::declarations::Declarations;
use super::outline::Outline;
use super::piece::{Id, Kind, Piece};
use super::references::Path;
use super::scopes::Scopes;
use std::collections::{BTreeSet, HashMap};

/// In `wrapper!(pub Str = Vec<u8>, derive Eq)`, these are not the new type's name.
const PRELUDE: &str = "pub bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 \
    usize Box Option Result String Vec Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd";

pub struct Owners<'a> {
    pieces: &'a [Piece],
    scopes: &'a Scopes<'a>,
    /// The libraries' pieces by name, whatever their module. A library cannot name the solution's.
    named: HashMap<&'a String, Vec<Id>>,
    /// The macro calls that may declare a type of this name.
    written_by: HashMap<&'a String, Vec<Id>>,
}

/// What a macro call may expand to, going by spelling. That errs towards too much.
struct Expansion<'a> {
    /// Those that may stand in an impl's header.
    words: BTreeSet<&'a String>,
    parts: Vec<&'a Declarations>,
}

impl<'a> Owners<'a> {
    pub fn of(outline: &'a Outline, scopes: &'a Scopes) -> Owners<'a> {
        let pieces = &outline.pieces;
        let mut owners =
            Owners { pieces, scopes, named: HashMap::new(), written_by: HashMap::new() };
        let in_libraries = || pieces.iter().enumerate().filter(|(_, piece)| piece.is_in_library);
        for (id, piece) in in_libraries() {
            if let Some(name) = &piece.name {
                owners.named.entry(name).or_default().push(id);
            }
        }
        for (id, call) in in_libraries().filter(|(_, it)| matches!(it.kind, Kind::MacroCall(_))) {
            for part in owners.expansion(call).parts {
                let mut names = Vec::from_iter(&part.fixed_types);
                if !part.given_types.is_empty() {
                    let arguments = call.references.words.iter();
                    names
                        .extend(arguments.filter(|word| !PRELUDE.split(' ').any(|it| it == *word)));
                }
                for name in names {
                    owners.written_by.entry(name).or_default().push(id);
                }
            }
        }
        owners
    }

    /// The types and traits of which one is meant by a path in an impl's header. None, if it may
    /// mean something from outside the file.
    pub fn in_header(&self, path: &'a Path, module: Id) -> Vec<Id> {
        let mut waiting = vec![(path, module)];
        let mut seen = BTreeSet::new();
        let mut owners = Vec::new();
        while let Some((path, module)) = waiting.pop() {
            let walk = self.scopes.walk(module, path);
            if walk.passed.iter().any(|&id| self.scopes.targets(id).is_empty()) {
                continue;
            }
            for id in walk.targets.into_iter().filter(|&id| seen.insert(id)) {
                let piece = &self.pieces[id];
                match &piece.kind {
                    Kind::Type | Kind::Trait { .. } => owners.push(id),
                    Kind::MacroCall(_) if self.writes_only_own_types(piece) => owners.push(id),
                    Kind::Alias { meaning } => {
                        waiting.extend(meaning.iter().map(|path| (path, piece.module)));
                    }
                    _ => {}
                }
            }
        }
        owners
    }

    /// If the call writes nothing but impls, the paths in the header of each.
    pub fn impls_alone(&self, call: &'a Piece) -> Option<Vec<&'a [Path]>> {
        let parts = self.expansion(call).parts;
        let is_macro = |id: &Id| matches!(self.pieces[*id].kind, Kind::Macro { .. });
        let is_known = |name| self.named.get(name).is_some_and(|ids| ids.iter().any(is_macro));
        let is_plain =
            |part: &&'a Declarations| !part.has_other_items && part.called.iter().all(is_known);
        let headers = parts.iter().flat_map(|part| &part.impl_paths).map(Vec::as_slice);
        parts.iter().all(is_plain).then(|| headers.collect())
    }

    /// All that the call might write an impl for, apart from what it declares itself.
    pub fn of_macro_call(&self, call: &'a Piece) -> Vec<Id> {
        if self.writes_only_own_types(call) {
            return Vec::new();
        }
        let is_type = |id: &&Id| matches!(self.pieces[**id].kind, Kind::Type | Kind::Trait { .. });
        let mut owners = Vec::new();
        for word in self.expansion(call).words {
            owners.extend(self.named.get(word).into_iter().flatten().filter(is_type));
            owners.extend(self.written_by.get(word).into_iter().flatten());
        }
        owners
    }

    fn writes_only_own_types(&self, call: &'a Piece) -> bool {
        let parts = self.expansion(call).parts;
        parts.iter().any(|it| it.has_type()) && !parts.iter().any(|it| it.has_impl_for_other_type())
    }

    /// Looks through macros, aliases and imports.
    fn expansion(&self, call: &'a Piece) -> Expansion<'a> {
        let mut expansion = Expansion { words: BTreeSet::new(), parts: Vec::new() };
        let mut waiting = vec![call];
        while let Some(piece) = waiting.pop() {
            let mut words = Vec::from_iter(&piece.references.words);
            match &piece.kind {
                Kind::MacroCall(declared) => expansion.parts.push(declared),
                Kind::Arm(declared) => {
                    expansion.parts.push(declared);
                    words = declared.header_words().collect();
                }
                Kind::Macro { .. } => {
                    waiting.extend(piece.children.iter().map(|&id| &self.pieces[id]))
                }
                Kind::Import(path) => words.extend(path.last()),
                _ => {}
            }
            for word in words.into_iter().filter(|word| expansion.words.insert(word)) {
                let namesakes =
                    self.named.get(word).into_iter().flatten().map(|&id| &self.pieces[id]);
                let stands_for_more = |it: &&Piece| {
                    matches!(it.kind, Kind::Macro { .. } | Kind::Alias { .. } | Kind::Import(_))
                };
                waiting.extend(namesakes.filter(stands_for_more));
            }
        }
        expansion
    }
}
