//! What a path means in a module. Types, values and macros share one namespace here, and only a
//! type hides what a glob brings, so a path may seem to mean more pieces than it does.

use super::outline::Outline;
use super::piece::{Id, Kind, Piece, ROOT};
use std::collections::{BTreeSet, HashMap};

pub struct Scopes<'a> {
    pieces: &'a [Piece],
    /// By module and name.
    declared: HashMap<(Id, &'a str), Vec<Id>>,
    globs: HashMap<Id, Vec<Id>>,
    /// A macro's scope follows the text and not the modules, so these count everywhere.
    macros: HashMap<&'a str, Vec<Id>>,
    /// What each import or glob leads to in the end. Nothing, if it leads out of the file.
    targets: HashMap<Id, BTreeSet<Id>>,
}

/// The way along one path.
#[derive(Default)]
pub struct Walk {
    /// The declarations and imports that its words name.
    pub passed: Vec<Id>,
    /// What it ends at, seen through imports. A path into a type ends at the type.
    pub targets: Vec<Id>,
}

impl<'a> Scopes<'a> {
    pub fn of(outline: &'a Outline) -> Scopes<'a> {
        let mut scopes = Scopes {
            pieces: &outline.pieces,
            declared: HashMap::new(),
            globs: HashMap::new(),
            macros: HashMap::new(),
            targets: HashMap::new(),
        };
        for (id, piece) in outline.pieces.iter().enumerate() {
            let list = match (&piece.kind, piece.name.as_deref()) {
                (Kind::Glob(_), _) => scopes.globs.entry(piece.module).or_default(),
                (Kind::Method, _) | (_, None) => continue,
                (Kind::Macro { is_exported }, Some(name)) => {
                    if *is_exported {
                        scopes.declared.entry((ROOT, name)).or_default().push(id);
                    }
                    scopes.macros.entry(name).or_default()
                }
                (_, Some(name)) => scopes.declared.entry((piece.module, name)).or_default(),
            };
            list.push(id);
        }
        while scopes.follow_imports() {}
        scopes
    }

    /// One import may lead through another. Returns whether a further round could find more.
    fn follow_imports(&mut self) -> bool {
        let mut found_more = false;
        for (id, piece) in self.pieces.iter().enumerate() {
            if let Kind::Import(path) | Kind::Glob(path) = &piece.kind {
                for target in self.walk(piece.module, path).targets {
                    found_more |= self.targets.entry(id).or_default().insert(target);
                }
            }
        }
        found_more
    }

    /// The piece itself, unless it is an import or a glob.
    pub fn targets(&self, id: Id) -> Vec<Id> {
        match self.pieces[id].kind {
            Kind::Import(_) | Kind::Glob(_) => {
                self.targets.get(&id).into_iter().flatten().copied().collect()
            }
            _ => vec![id],
        }
    }

    pub fn walk(&self, from: Id, path: &[String]) -> Walk {
        let mut walk = Walk { passed: Vec::new(), targets: vec![from] };
        for word in path {
            let (modules, others): (Vec<Id>, _) =
                walk.targets.iter().partition(|&&id| self.is_module(id));
            // A variable or a function may share a module's name, but no path leads through it.
            walk.targets = if modules.is_empty() { others } else { Vec::new() };
            for module in modules {
                match word.as_str() {
                    "crate" => walk.targets.push(ROOT),
                    "self" => walk.targets.push(module),
                    "super" => walk.targets.push(self.pieces[module].module),
                    name => self.step(&mut walk, self.look_up(module, name)),
                }
            }
        }
        if let [name] = path {
            self.step(&mut walk, self.macros.get(name.as_str()).cloned().unwrap_or_default());
        }
        walk
    }

    fn step(&self, walk: &mut Walk, named: Vec<Id>) {
        walk.targets.extend(named.iter().flat_map(|&id| self.targets(id)));
        walk.passed.extend(named);
    }

    /// The declarations and imports of this name, in the module and behind its globs.
    pub fn look_up(&self, module: Id, name: &str) -> Vec<Id> {
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        // Each module to look into, and the one whose glob looks.
        let mut waiting = vec![(module, module)];
        while let Some((module, viewer)) = waiting.pop() {
            let sees_private = self.is_within(viewer, module);
            if !seen.insert((module, sees_private)) {
                continue;
            }
            let is_visible = |id: &&Id| sees_private || !self.pieces[**id].is_private;
            found.extend(
                self.declared.get(&(module, name)).into_iter().flatten().filter(is_visible),
            );
            for &glob in self.globs.get(&module).into_iter().flatten().filter(is_visible) {
                waiting.extend(self.targets(glob).into_iter().map(|target| (target, module)));
            }
        }
        let is_type = |id: Id| matches!(self.pieces[id].kind, Kind::Type | Kind::Alias { .. });
        let is_own = |id: Id| self.pieces[id].module == module;
        if found.iter().any(|&id| is_own(id) && is_type(id) && !self.pieces[id].is_conditional) {
            found.retain(|&id| is_own(id) || !self.targets(id).into_iter().any(is_type));
        }
        found
    }

    pub fn is_macro(&self, from: Id, path: &[String]) -> bool {
        let targets = self.walk(from, path).targets;
        targets.iter().any(|&id| matches!(self.pieces[id].kind, Kind::Macro { .. }))
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self.pieces[id].kind, Kind::Module)
    }

    fn is_within(&self, inner: Id, outer: Id) -> bool {
        inner == outer || (inner != ROOT && self.is_within(self.pieces[inner].module, outer))
    }
}
