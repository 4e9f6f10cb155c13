//! Decides `cfg` on features and tests. Conditions on the target stay for the judge's compiler.

use super::names::Names;
use super::source::{Source, each_token, follows, is_attribute, range, spells};
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::visit::{self, Visit};

// Spellings of true and false that every compiler accepts.
const TRUE: &str = "all()";
const FALSE: &str = "any()";

/// An exported macro's body sees the features of the crate that calls it.
#[derive(Clone, Copy)]
pub struct Enabled<'a> {
    pub own: &'a BTreeSet<String>,
    pub callers: &'a BTreeSet<String>,
}

pub fn resolve(text: &str, features: Enabled) -> Result<String> {
    let mut text = simplify_conditions(text, features)?;
    // A `cfg_attr` may reveal further attributes.
    loop {
        let (source, file) = Source::parse(&text)?;
        let mut sweep = Sweep { source, node: 0..text.len() };
        sweep.visit_file(&file);
        match sweep.source.finish() {
            swept if swept == text => return Ok(text),
            swept => text = swept,
        }
    }
}

/// Works on tokens, so it reaches into macros too.
fn simplify_conditions(text: &str, features: Enabled) -> Result<String> {
    let (mut source, file) = Source::parse(text)?;
    let names = Names::of(&file);
    let mut attribute = 0..0;
    each_token(source.tokens.clone(), &mut |tokens, index| {
        let TokenTree::Group(group) = &tokens[index] else { return };
        if is_attribute(tokens, index) {
            attribute = range(group);
        }
        let in_attribute = attribute.contains(&range(group).start);
        let named = |name| in_attribute && follows(tokens, index, &[name]);
        if (named("cfg") || named("cfg_attr") || follows(tokens, index, &["cfg", "!"]))
            && let Some(condition) = arguments(group.stream()).first()
        {
            let is_exported = names.exported_at(range(group).start).is_some();
            let features = if is_exported { features.callers } else { features.own };
            source.replace(extent(condition), simplify(condition, text, features));
        }
    });
    Ok(source.finish())
}

fn simplify(condition: &[TokenTree], text: &str, features: &BTreeSet<String>) -> String {
    let known = |truth| String::from(if truth { TRUE } else { FALSE });
    match condition {
        [TokenTree::Ident(name)] if name == "true" => known(true),
        [TokenTree::Ident(name)]
            if ["false", "test", "doc", "doctest"].iter().any(|n| name == n) =>
        {
            known(false)
        }
        [_, _, TokenTree::Literal(name)] if spells(condition, 0, &["feature", "="]) => known(
            matches!(syn::Lit::new(name.clone()), syn::Lit::Str(name) if features.contains(&name.value())),
        ),
        [TokenTree::Ident(name), TokenTree::Group(list)] if !list.to_string().contains('$') => {
            let parts = arguments(list.stream());
            let parts = parts.iter().map(|part| simplify(part, text, features)).collect_vec();
            let (neutral, decisive) = if name == "all" { (TRUE, FALSE) } else { (FALSE, TRUE) };
            match &parts[..] {
                [part] if name == "not" && [TRUE, FALSE].contains(&&**part) => known(part == FALSE),
                _ if parts.iter().any(|part| part == decisive) => decisive.into(),
                _ => format!("{name}({})", parts.iter().filter(|&part| part != neutral).join(", ")),
            }
        }
        _ => text[extent(condition)].into(),
    }
}

fn arguments(list: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list.into_iter().collect_vec();
    let parts = tokens.split(|token| matches!(token, TokenTree::Punct(p) if p.as_char() == ','));
    parts.filter(|part| !part.is_empty()).map(Vec::from).collect()
}

fn extent(tokens: &[TokenTree]) -> Range<usize> {
    range(&tokens[0]).start..range(&tokens[tokens.len() - 1]).end
}

/// Removes the code under a false condition, and the attribute of a true one.
struct Sweep<'a> {
    source: Source<'a>,
    /// The innermost node that an attribute can belong to.
    node: Range<usize>,
}

macro_rules! track_nodes {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            let outer = std::mem::replace(&mut self.node, range(node));
            visit::$method(self, node);
            self.node = outer;
        }
    )*};
}

impl Visit<'_> for Sweep<'_> {
    track_nodes!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem, visit_stmt: Stmt, visit_expr: Expr, visit_arm: Arm,
        visit_field: Field, visit_field_value: FieldValue, visit_field_pat: FieldPat,
        visit_variant: Variant, visit_fn_arg: FnArg, visit_named_arg: NamedArg, visit_pat: Pat,
        visit_generic_param: GenericParam
    );

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let text = self.source.text;
        let list = attribute.meta.require_list().map(|list| arguments(list.tokens.clone()));
        let parts = list.iter().flatten().map(|part| &text[extent(part)]).collect_vec();
        let name = attribute.path().get_ident().map(ToString::to_string).unwrap_or_default();
        match (name.as_str(), &parts[..]) {
            ("test", []) | ("cfg", [FALSE]) => self.source.remove_node(self.node.clone()),
            ("cfg", [TRUE]) | ("cfg_attr", [FALSE, ..]) => self.source.remove(range(attribute)),
            ("cfg_attr", [TRUE, rest @ ..]) => {
                let opening = if let syn::AttrStyle::Outer = attribute.style { "#" } else { "#!" };
                let mut attributes = rest.iter().map(|part| format!("{opening}[{part}]"));
                self.source.replace(range(attribute), attributes.join(" "));
            }
            _ => {}
        }
    }
}
