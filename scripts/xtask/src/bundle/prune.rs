//! Drops the library items that nothing names, so that a growing library costs a solution nothing.
//!
//! It goes by spelling alone: any `.row()` keeps every `fn row`. That errs on the side of keeping.

use super::names::imports;
use super::source::{Source, each_token, follows, range, spells};
use anyhow::Result;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::{ImplItem, Item};

/// A piece of code that stays if all its names are spoken, and then speaks its own words.
struct Piece {
    names: Vec<String>,
    words: BTreeSet<String>,
    range: Range<usize>,
}

pub fn prune(libraries: &str, solution: &str) -> Result<String> {
    let (mut source, file) = Source::parse(libraries)?;
    let items = flatten(&file.items);
    let mut droppable: BTreeSet<String> = items.iter().filter_map(|item| name(item)).collect();
    let uses = || {
        items.iter().filter_map(|item| if let Item::Use(item) = item { Some(item) } else { None })
    };
    let original = |path: &[&syn::Ident]| path.last().map(ToString::to_string).unwrap_or_default();
    let aliases = uses().flat_map(imports).filter(|it| droppable.contains(&original(&it.path)));
    let aliases: Vec<String> = aliases.filter_map(|it| Some(it.name?.to_string())).collect();
    droppable.extend(aliases);

    let mut waiting: Vec<Piece> =
        file.items.iter().flat_map(|item| pieces(item, &[], &droppable)).collect();
    let mut spoken = words(&Source::parse(solution)?.0.tokens);
    while let Some(index) =
        waiting.iter().position(|it| it.names.iter().all(|name| spoken.contains(name)))
    {
        spoken.extend(waiting.swap_remove(index).words);
    }
    waiting.iter().for_each(|piece| source.remove_node(piece.range.clone()));
    let is_gone = |place: &Range<usize>| waiting.iter().any(|piece| piece.range == *place);
    // What is left of `use {a::{b}, c}` still names `a`.
    for item in uses().filter(|item| !imports(item).iter().all(|it| is_gone(&it.branch))) {
        spoken.extend(words(item));
    }
    for item in &items {
        let is_hollow = match item {
            Item::Use(item) => imports(item).iter().all(|it| is_gone(&it.branch)),
            Item::Mod(module) if !spoken.contains(&module.ident.to_string()) => {
                members(item).iter().all(|it| matches!(it, Item::Use(_)) || is_gone(&range(it)))
            }
            _ => false,
        };
        if is_hollow {
            source.remove_node(range(item));
        }
    }
    Ok(source.finish())
}

fn flatten(items: &[Item]) -> Vec<&Item> {
    items.iter().flat_map(|item| [vec![item], flatten(members(item))].concat()).collect()
}

fn members(item: &Item) -> &[Item] {
    match item {
        Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => items,
        _ => &[],
    }
}

/// The name of an item that is of no use unless it is named. A trait, an alias or a
/// `#[global_allocator]` may be.
fn name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Fn(item) if item.sig.abi.is_none() => &item.sig.ident,
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Const(item) if item.ident != "_" => &item.ident,
        Item::Static(item) if item.attrs.is_empty() => &item.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        _ => return None,
    };
    Some(name.to_string())
}

fn pieces(item: &Item, siblings: &[Item], droppable: &BTreeSet<String>) -> Vec<Piece> {
    let piece =
        |names, code: &dyn ToTokens| Piece { names, words: words(code), range: range(&code) };
    let if_droppable = |name: Option<&syn::Ident>| {
        Vec::from_iter(name.map(ToString::to_string).filter(|name| droppable.contains(name)))
    };
    match item {
        Item::Use(item) => (imports(item).into_iter())
            .map(|it| {
                let is_std =
                    it.path.first().is_some_and(|&first| first == "std" || first == "core");
                let names = if_droppable(it.name.filter(|&name| !is_std && name != "_"));
                Piece {
                    names,
                    words: it.path.iter().map(ToString::to_string).collect(),
                    range: it.branch,
                }
            })
            .collect(),
        Item::Mod(_) => {
            members(item).iter().flat_map(|it| pieces(it, members(item), droppable)).collect()
        }
        Item::Impl(block) => {
            let owner = if_droppable(owner(block, siblings));
            let (mut rest, mut pieces) = (block.clone(), Vec::new());
            rest.items.retain(|member| match member {
                ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
                | ImplItem::Const(syn::ImplItemConst { ident, .. })
                    if block.trait_.is_none() =>
                {
                    pieces.push(piece([owner.clone(), vec![format!(".{ident}")]].concat(), member));
                    false
                }
                _ => true,
            });
            pieces.push(piece(owner, &rest));
            pieces
        }
        item => vec![piece(Vec::from_iter(name(item)), item)],
    }
}

/// The type that an impl goes with. A trait may be implemented for a namesake from elsewhere or for
/// a parameter, so there only a type declared beside the impl counts.
fn owner<'a>(block: &'a syn::ItemImpl, siblings: &[Item]) -> Option<&'a syn::Ident> {
    let syn::Type::Path(syn::TypePath { path, .. }) = &*block.self_ty else { return None };
    let is_beside = siblings.iter().filter_map(name).any(|name| path.segments[0].ident == name);
    let is_parameter = block.generics.type_params().any(|it| path.is_ident(&it.ident));
    let last = &path.segments.last()?.ident;
    (block.trait_.is_none() || is_beside && !is_parameter).then_some(last)
}

/// Every word of the code, and again as `.word` where it may name a method or an impl's constant.
pub fn words(code: &dyn ToTokens) -> BTreeSet<String> {
    let (mut words, mut in_macro_until) = (BTreeSet::new(), 0);
    each_token(code.to_token_stream(), &mut |tokens, index| match &tokens[index] {
        TokenTree::Group(group)
            if (1..=2).any(|back| index >= back && spells(tokens, index - back, &["!"])) =>
        {
            in_macro_until = in_macro_until.max(range(group).end);
        }
        TokenTree::Ident(word) => {
            let is_called = follows(tokens, index, &["."])
                && (matches!(tokens.get(index + 1), Some(TokenTree::Group(_)))
                    || spells(tokens, index + 1, &[":"]));
            if is_called
                || follows(tokens, index, &[":", ":"])
                || range(word).start < in_macro_until
            {
                words.insert(format!(".{word}"));
            }
            if !is_called
                || follows(tokens, index, &[".", "."])
                || range(word).start < in_macro_until
            {
                words.insert(word.to_string());
            }
        }
        // A format string may name a constant, as in "{LIMIT:WIDTH$}".
        TokenTree::Literal(literal) => {
            let literal = literal.to_string();
            let fields = literal.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
            words.extend(
                fields
                    .flat_map(|field| field.split(is_gap))
                    .map(|word| word.trim_start_matches('0').to_owned()),
            );
        }
        _ => {}
    });
    words
}
