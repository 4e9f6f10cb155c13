//! Finds the pieces that stay: the solution, and all that it leads to.

use super::at_judges;
use super::outline::Outline;
use super::owners::Owners;
use super::piece::{Id, Kind, Piece, ROOT};
use super::probe::Findings;
use super::scopes::{Scopes, Walk};
use super::traits::Traits;
use super::triggers::Trigger;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::slice;

/// One flag for each piece.
pub fn kept(outline: &Outline, findings: &Findings) -> Vec<bool> {
    let scopes = Scopes::of(outline);
    let owners = Owners::of(outline, &scopes);
    let triggers = outline.pieces.iter().map(|it| Trigger::of(it, outline, &scopes, &owners));
    let mut marker = Marker {
        pieces: &outline.pieces,
        scopes: &scopes,
        traits: &Traits::of(outline, &scopes),
        dead: at_judges::dead(outline, &scopes, &findings.unused),
        callers: at_judges::callers(outline, findings),
        kept: vec![false; outline.pieces.len()],
        waiting: Vec::new(),
        visited: HashSet::new(),
        words: BTreeSet::new(),
        open_modules: BTreeSet::new(),
    };
    marker.run(&Vec::from_iter(triggers));
    marker.kept
}

struct Marker<'a> {
    pieces: &'a [Piece],
    scopes: &'a Scopes<'a>,
    traits: &'a Traits<'a>,
    dead: BTreeSet<Id>,
    callers: BTreeMap<Id, Vec<Id>>,
    kept: Vec<bool>,
    waiting: Vec<Visit>,
    visited: HashSet<Visit>,
    /// All words of the kept code.
    words: BTreeSet<&'a String>,
    /// Modules at which a path ends. Any word may go on from there.
    open_modules: BTreeSet<Id>,
}

/// A piece, and the module in which its paths count. For an arm, that is the caller's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    id: Id,
    module: Id,
}

impl Marker<'_> {
    fn run(&mut self, triggers: &[Trigger]) {
        let mut tried = HashSet::new();
        loop {
            for (id, trigger) in triggers.iter().enumerate() {
                if trigger.fires(&self.kept) && !self.dead.contains(&id) && !self.is_uncalled(id) {
                    self.keep(id);
                }
            }
            for module in self.open_modules.clone() {
                for word in self.words.clone() {
                    if tried.insert((module, word))
                        && !["crate", "self", "super"].contains(&word.as_str())
                    {
                        self.follow(slice::from_ref(word), module, true);
                        self.use_traits(word, module);
                    }
                }
            }
            if self.waiting.is_empty() {
                return;
            }
            while let Some(visit) = self.waiting.pop() {
                self.visit(visit);
            }
        }
    }

    /// Whether it is a library's method, and no kept code calls it.
    fn is_uncalled(&self, id: Id) -> bool {
        if let Some(callers) = self.callers.get(&id) {
            return !callers.iter().any(|&caller| self.kept[caller]);
        }
        let piece = &self.pieces[id];
        let is_method = piece.is_in_library && matches!(piece.kind, Kind::Method);
        is_method && piece.name.as_ref().is_some_and(|name| !self.words.contains(name))
    }

    fn keep(&mut self, id: Id) {
        self.keep_in(id, self.pieces[id].module);
    }

    fn keep_in(&mut self, id: Id, module: Id) {
        let visit = Visit { id, module };
        if self.visited.insert(visit) {
            self.kept[id] = true;
            self.waiting.push(visit);
            self.keep(self.pieces[id].parent);
        }
    }

    fn visit(&mut self, Visit { id, module }: Visit) {
        let piece = &self.pieces[id];
        match &piece.kind {
            Kind::Import(path) => {
                self.scopes.walk(module, path).passed.into_iter().for_each(|id| self.keep(id));
            }
            Kind::Glob(path) => {
                let Walk { mut passed, targets } = self.scopes.walk(module, path);
                // A function may have its module's name, but no glob looks into a function.
                if targets.iter().any(|&id| self.scopes.is_module(id)) {
                    passed.retain(|&id| !targets.contains(&id) || self.scopes.is_module(id));
                }
                passed.into_iter().for_each(|id| self.keep(id));
            }
            Kind::Macro { .. } => self.keep_arms(id, ROOT),
            _ => {}
        }
        for path in &piece.references.paths {
            self.follow(path, module, piece.references.open_paths.contains(path));
        }
        self.words.extend(&piece.references.words);
        for word in &piece.references.used_words {
            self.use_traits(word, module);
        }
    }

    /// Keeps what a path passes. Unless it is open, a module is kept only for what it holds.
    fn follow(&mut self, path: &[String], module: Id, is_open: bool) {
        let walk = self.scopes.walk(module, path);
        for id in walk.passed {
            // A variable may share its name with an import that the compiler found unused.
            if (is_open || !self.scopes.is_module(id)) && !self.dead.contains(&id) {
                self.keep(id);
            }
        }
        for target in walk.targets {
            match self.pieces[target].kind {
                Kind::Macro { .. } => self.keep_arms(target, module),
                // A lone `self` is a method's receiver.
                Kind::Module if is_open && path != ["self"] => {
                    self.open_modules.insert(target);
                }
                _ => {}
            }
        }
    }

    fn keep_arms(&mut self, definition: Id, caller: Id) {
        let arms = &self.pieces[definition].children;
        for &arm in arms {
            if !self.dead.contains(&arm) {
                self.keep_in(arm, caller);
            }
        }
        // A macro that is never called needs an arm, but nothing that the arm names.
        if let Some(&first) = arms.first().filter(|_| arms.iter().all(|it| self.dead.contains(it)))
        {
            self.kept[first] = true;
        }
    }

    fn use_traits(&mut self, word: &str, module: Id) {
        for id in self.traits.in_scope(word, module, self.scopes) {
            if !self.dead.contains(&id) {
                self.keep(id);
            }
        }
    }
}
