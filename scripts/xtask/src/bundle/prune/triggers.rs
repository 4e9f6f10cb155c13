//! When a piece has to stay although no path leads to it.

use super::outline::Outline;
use super::owners::Owners;
use super::piece::{Id, Kind, Piece};
use super::references::Path;
use super::scopes::Scopes;

pub enum Trigger {
    /// Only a path keeps it.
    Never,
    Always,
    /// Once one of these is kept.
    AnyOf(Vec<Id>),
    /// Once one of each list is kept.
    OneOfEach(Vec<Vec<Id>>),
    /// Once one of these fires.
    Several(Vec<Trigger>),
}

impl Trigger {
    pub fn of<'a>(
        piece: &'a Piece,
        outline: &'a Outline,
        scopes: &Scopes,
        owners: &Owners<'a>,
    ) -> Trigger {
        let with_module = Trigger::AnyOf(vec![piece.module]);
        // An impl is of no use unless each type and trait in its header is kept.
        let owners_in = |header: &'a [Path]| {
            let lists = header.iter().map(|path| owners.in_header(path, piece.module));
            Vec::from_iter(lists.filter(|list| !list.is_empty()))
        };
        let with_header = |header| Trigger::OneOfEach(owners_in(header));
        match &piece.kind {
            _ if !piece.is_in_library => Trigger::Always,
            Kind::Effect => Trigger::Always,
            Kind::Impl { header, is_of_trait: true } => with_header(header),
            Kind::Method => match &outline.pieces[piece.parent].kind {
                Kind::Impl { header, .. } => with_header(header),
                _ => Trigger::AnyOf(vec![piece.parent]),
            },
            Kind::MacroCall(_) => {
                let headers = owners.impls_alone(piece).unwrap_or_default();
                if !headers.is_empty() && headers.iter().all(|it| !owners_in(it).is_empty()) {
                    return Trigger::Several(headers.into_iter().map(with_header).collect());
                }
                // It may declare what its module uses, or write an impl for one of its arguments.
                Trigger::AnyOf([owners.of_macro_call(piece), vec![piece.module]].concat())
            }
            // These may put a trait in scope whose members are unknown here.
            Kind::Glob(_) | Kind::Trait { members: None } => with_module,
            Kind::Import(path) => {
                let targets = scopes.walk(piece.module, path).targets;
                let is_unknown = |&id: &Id| {
                    matches!(
                        outline.pieces[id].kind,
                        Kind::MacroCall(_) | Kind::Trait { members: None }
                    )
                };
                let may_be_foreign_trait = targets.is_empty();
                if may_be_foreign_trait || targets.iter().any(is_unknown) {
                    with_module
                } else {
                    Trigger::Never
                }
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
            Trigger::Several(triggers) => triggers.iter().any(|it| it.fires(kept)),
        }
    }
}
