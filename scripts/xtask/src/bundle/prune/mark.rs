//! Finds the pieces that stay: the solution, and all that it leads to.

use super::Dead;
use super::outline::Outline;
use super::owners::Owners;
use super::piece::{Id, Kind, Piece};
use super::scopes::Scopes;
use super::traits::Traits;
use super::triggers::Trigger;
use std::collections::{BTreeSet, HashSet};
use std::slice;

/// Where the compiler's verdict may not hold for the judge, whose compiler may take another side
/// of a `cfg`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Doubts {
    /// Under any condition, a type may be another, and so a call may mean another method.
    methods_and_imports: bool,
    /// A condition near a macro may send other tokens to it.
    arms: bool,
}

/// One flag for each piece.
pub fn kept(outline: &Outline, dead: &Dead) -> Vec<bool> {
    let scopes = Scopes::of(outline);
    let traits = Traits::of(outline, &scopes);
    let owners = Owners::of(outline, &scopes);
    let triggers =
        Vec::from_iter(outline.pieces.iter().map(|it| Trigger::of(it, outline, &scopes, &owners)));
    // Only a condition in kept code matters, and doubting the compiler keeps more code.
    let mut doubts = Doubts::default();
    loop {
        let mut marker = Marker {
            pieces: &outline.pieces,
            scopes: &scopes,
            traits: &traits,
            dead,
            doubts,
            found: Found { kept: vec![false; outline.pieces.len()], doubts, ..Found::default() },
        };
        marker.run(&triggers);
        if marker.found.doubts == doubts {
            return marker.found.kept;
        }
        doubts = marker.found.doubts;
    }
}

struct Marker<'a> {
    pieces: &'a [Piece],
    scopes: &'a Scopes<'a>,
    traits: &'a Traits<'a>,
    dead: &'a Dead,
    doubts: Doubts,
    found: Found<'a>,
}

#[derive(Default)]
struct Found<'a> {
    kept: Vec<bool>,
    doubts: Doubts,
    waiting: Vec<Visit>,
    visited: HashSet<Visit>,
    /// All words of the kept code.
    words: BTreeSet<&'a String>,
    /// Those in kept code that the compiler may have passed over. They keep a dead method.
    unchecked_words: HashSet<&'a String>,
    /// Modules at which a path ends, as in `use a::{…}` inside a function or `a::$name` in a macro.
    /// Any word may go on from there.
    open_modules: BTreeSet<Id>,
}

/// A piece, and the module in which its paths count. For an arm, that is the caller's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    id: Id,
    module: Id,
}

impl<'a> Marker<'a> {
    fn run(&mut self, triggers: &[Trigger]) {
        let mut tried = HashSet::new();
        loop {
            for (id, trigger) in triggers.iter().enumerate() {
                if trigger.fires(&self.found.kept) && !self.may_go(id) {
                    self.keep(id);
                }
            }
            for module in self.found.open_modules.clone() {
                for word in self.found.words.clone() {
                    if tried.insert((module, word))
                        && !["crate", "self", "super"].contains(&word.as_str())
                    {
                        self.follow(slice::from_ref(word), module);
                        self.use_traits(word, module, true);
                    }
                }
            }
            if self.found.waiting.is_empty() {
                return;
            }
            while let Some(visit) = self.found.waiting.pop() {
                self.visit(visit);
            }
        }
    }

    fn is_dead(&self, id: Id) -> bool {
        let piece = &self.pieces[id];
        match self.dead {
            Dead::Unknown => false,
            Dead::At(places) => {
                let next = places.partition_point(|&place| place < piece.label.start);
                places.get(next).is_some_and(|place| piece.label.contains(place))
            }
            Dead::UnnamedMethods => matches!(piece.kind, Kind::Method),
        }
    }

    /// Whether the compiler's verdict frees a piece that would otherwise stay.
    fn may_go(&self, id: Id) -> bool {
        let piece = &self.pieces[id];
        if !piece.is_in_library || !self.is_dead(id) {
            return false;
        }
        match piece.kind {
            Kind::Method => {
                piece.name.as_ref().is_some_and(|name| !self.found.unchecked_words.contains(name))
            }
            Kind::Import(_) | Kind::Glob(_) => !self.doubts.methods_and_imports,
            Kind::Arm(_) => !self.doubts.arms,
            _ => false,
        }
    }

    /// Whether the compiler counts all that a piece calls as live. It tells of a dead function or
    /// method, but never of a trait's dead impl, or of what a macro writes.
    fn is_checked(&self, id: Id) -> bool {
        let piece = &self.pieces[id];
        let has_own_verdict = match piece.kind {
            Kind::Plain | Kind::Method => piece.name.is_some(),
            Kind::Type | Kind::Alias { .. } | Kind::Impl { is_of_trait: false, .. } => true,
            _ => false,
        };
        let is_trusted = matches!(self.dead, Dead::At(_)) && !self.doubts.methods_and_imports;
        is_trusted && has_own_verdict && !self.is_dead(id)
    }

    fn keep(&mut self, id: Id) {
        self.keep_in(id, self.pieces[id].module);
    }

    fn keep_in(&mut self, id: Id, module: Id) {
        let visit = Visit { id, module };
        if self.found.visited.insert(visit) {
            self.found.kept[id] = true;
            self.found.waiting.push(visit);
            self.keep(self.pieces[id].parent);
        }
    }

    fn visit(&mut self, Visit { id, module }: Visit) {
        let piece = &self.pieces[id];
        let mut is_near_macro =
            matches!(piece.kind, Kind::Macro { .. } | Kind::Arm(_) | Kind::Glob(_));
        match &piece.kind {
            Kind::Import(path) | Kind::Glob(path) => {
                let walk = self.scopes.walk(module, path);
                is_near_macro |= self.has_macro(&walk.targets);
                walk.passed.into_iter().for_each(|id| self.keep(id));
            }
            Kind::Macro { .. } => self.keep_arms(id, module),
            _ => {}
        }
        for path in &piece.references.paths {
            let targets = self.follow(path, module);
            is_near_macro |= self.has_macro(&targets);
        }

        let is_checked = self.is_checked(id);
        for word in &piece.references.words {
            self.found.words.insert(word);
            if !is_checked {
                self.found.unchecked_words.insert(word);
            }
            self.use_traits(word, module, !is_checked);
        }
        self.found.doubts.methods_and_imports |= piece.is_conditional;
        self.found.doubts.arms |= piece.is_conditional && is_near_macro;
    }

    /// Keeps what a path passes, and returns what it ends at.
    fn follow(&mut self, path: &[String], module: Id) -> Vec<Id> {
        let walk = self.scopes.walk(module, path);
        for id in walk.passed {
            self.keep(id);
        }
        for &target in &walk.targets {
            match self.pieces[target].kind {
                Kind::Macro { .. } => self.keep_arms(target, module),
                // A lone `self` is a method's receiver.
                Kind::Module if path != ["self"] => {
                    self.found.open_modules.insert(target);
                }
                _ => {}
            }
        }
        walk.targets
    }

    fn keep_arms(&mut self, definition: Id, caller: Id) {
        let arms = &self.pieces[definition].children;
        let none_is_used = arms.iter().all(|&arm| self.may_go(arm));
        for &arm in arms {
            if none_is_used || !self.may_go(arm) {
                self.keep_in(arm, caller);
            }
        }
    }

    fn use_traits(&mut self, word: &str, module: Id, even_if_dead: bool) {
        for &the_trait in self.traits.with_member(word) {
            if even_if_dead || !self.is_dead(the_trait) {
                for id in self.traits.bringing_into_scope(module, the_trait, self.scopes) {
                    self.keep(id);
                }
            }
        }
    }

    fn has_macro(&self, targets: &[Id]) -> bool {
        targets.iter().any(|&id| matches!(self.pieces[id].kind, Kind::Macro { .. }))
    }
}
