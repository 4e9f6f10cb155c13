//! A trait is used by a member's name, wherever the trait is in scope.

use super::outline::Outline;
use super::piece::{Id, Kind};
use super::scopes::Scopes;
use std::collections::{BTreeSet, HashMap};

pub struct Traits<'a> {
    by_member: HashMap<&'a str, Vec<Id>>,
    /// Each trait's own name, and those that imports give it.
    names: HashMap<Id, BTreeSet<&'a str>>,
}

impl<'a> Traits<'a> {
    pub fn of(outline: &'a Outline, scopes: &Scopes) -> Traits<'a> {
        let mut traits = Traits { by_member: HashMap::new(), names: HashMap::new() };
        for (id, piece) in outline.pieces.iter().enumerate() {
            if let Kind::Trait { members: Some(members) } = &piece.kind {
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

    /// The declarations and imports that put a trait with this member in a module's scope.
    pub fn in_scope(&self, member: &str, module: Id, scopes: &Scopes) -> Vec<Id> {
        let mut found = Vec::new();
        for the_trait in self.by_member.get(member).into_iter().flatten() {
            let named = self.names[the_trait].iter().flat_map(|name| scopes.look_up(module, name));
            found.extend(named.filter(|&id| scopes.targets(id).contains(the_trait)));
        }
        found
    }
}
