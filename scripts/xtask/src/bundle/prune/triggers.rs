//! When a piece has to stay although no path leads to it.

use super::outline::{Id, Kind, Outline, Piece};
use super::references::Path;
use super::scopes::Scopes;
use std::collections::{BTreeSet, HashMap};

pub enum Trigger {
    /// Only a path keeps it.
    Never,
    Always,
    /// Once one of these is kept.
    AnyOf(Vec<Id>),
    /// Once one of each list is kept.
    OneOfEach(Vec<Vec<Id>>),
}

impl Trigger {
    pub fn of(piece: &Piece, outline: &Outline, scopes: &Scopes) -> Trigger {
        let finder = TypeFinder { pieces: &outline.pieces, scopes };
        let with_module = Trigger::AnyOf(vec![piece.module]);
        match &piece.kind {
            _ if !piece.is_in_library => Trigger::Always,
            Kind::Effect => Trigger::Always,
            Kind::Impl { header, is_of_trait: true } => finder.needs(header, piece.module),
            Kind::Method => match &outline.pieces[piece.parent].kind {
                Kind::Impl { header, .. } => finder.needs(header, piece.module),
                _ => Trigger::Always,
            },
            // It may declare what its module uses, or an impl for a type that it names.
            Kind::MacroCall(_) if finder.declares_type(piece) => with_module,
            Kind::MacroCall(_) => {
                let mut owners = finder.behind(&piece.references.paths, piece.module);
                owners.push(piece.module);
                Trigger::AnyOf(owners)
            }
            // These may bring in a trait whose members are unknown here.
            Kind::Glob(_) => with_module,
            Kind::Import(path) => {
                let is_known = |&id: &Id| !matches!(outline.pieces[id].kind, Kind::MacroCall(_));
                let targets = scopes.walk(piece.module, path).targets;
                if targets.iter().any(is_known) { Trigger::Never } else { with_module }
            }
            _ => Trigger::Never,
        }
    }

    pub fn fires(&self, kept: &[bool]) -> bool {
        let any_kept = |pieces: &Vec<Id>| pieces.iter().any(|&id| kept[id]);
        match self {
            Trigger::Never => false,
            Trigger::Always => true,
            Trigger::AnyOf(pieces) => any_kept(pieces),
            Trigger::OneOfEach(lists) => lists.iter().all(any_kept),
        }
    }
}

/// Finds the file's own types and traits. Every impl is for one of them, or of one of them.
struct TypeFinder<'a> {
    pieces: &'a [Piece],
    scopes: &'a Scopes<'a>,
}

impl TypeFinder<'_> {
    /// An impl is of no use unless each type and trait in its header is kept.
    fn needs(&self, header: &[Path], module: Id) -> Trigger {
        let lists = header.iter().map(|path| self.behind([path], module));
        Trigger::OneOfEach(lists.filter(|types| !types.is_empty()).collect())
    }

    fn declares_type(&self, call: &Piece) -> bool {
        let Kind::MacroCall(path) = &call.kind else { return false };
        let macros = self.scopes.walk(call.module, path).targets;
        let mut arms = macros.iter().flat_map(|&id| &self.pieces[id].children);
        arms.any(|&arm| self.pieces[arm].references.declares_given_type)
    }

    /// Looks through aliases and macros.
    fn behind<'p>(&'p self, paths: impl IntoIterator<Item = &'p Path>, module: Id) -> Vec<Id> {
        let mut waiting = Vec::from_iter(paths.into_iter().map(|path| (path, module)));
        let mut seen = BTreeSet::new();
        let mut types = Vec::new();
        while let Some((path, module)) = waiting.pop() {
            for id in
                self.scopes.walk(module, path).targets.into_iter().filter(|&id| seen.insert(id))
            {
                let piece = &self.pieces[id];
                match piece.kind {
                    Kind::Type | Kind::Trait { .. } => types.push(id),
                    Kind::MacroCall(_) if self.declares_type(piece) => types.push(id),
                    Kind::Alias => waiting
                        .extend(piece.references.paths.iter().map(|path| (path, piece.module))),
                    Kind::Macro { .. } => {
                        let paths = piece
                            .children
                            .iter()
                            .flat_map(|&arm| &self.pieces[arm].references.paths);
                        waiting.extend(paths.map(|path| (path, module)));
                    }
                    _ => {}
                }
            }
        }
        types
    }
}

/// A trait is used by a member's name, wherever the trait is in scope.
pub struct Traits<'a> {
    by_member: HashMap<&'a str, Vec<Id>>,
    /// Each trait's own name, and those that imports give it.
    names: HashMap<Id, BTreeSet<&'a str>>,
}

impl<'a> Traits<'a> {
    pub fn of(outline: &'a Outline, scopes: &Scopes) -> Traits<'a> {
        let mut traits = Traits { by_member: HashMap::new(), names: HashMap::new() };
        for (id, piece) in outline.pieces.iter().enumerate() {
            if let Kind::Trait { members } = &piece.kind {
                for member in members {
                    traits.by_member.entry(member).or_default().push(id);
                }
            }
            for target in scopes.targets(id) {
                if let Kind::Trait { .. } = outline.pieces[target].kind {
                    traits.names.entry(target).or_default().extend(piece.name.as_deref());
                }
            }
        }
        traits
    }

    pub fn with_member(&self, word: &str) -> &[Id] {
        self.by_member.get(word).map_or(&[], Vec::as_slice)
    }

    /// The declarations and imports that put a trait in a module's scope.
    pub fn ways_into(&self, module: Id, the_trait: Id, scopes: &Scopes) -> Vec<Id> {
        let named = self.names[&the_trait].iter().flat_map(|name| scopes.look_up(module, name));
        named.filter(|&id| scopes.targets(id).contains(&the_trait)).collect()
    }
}
