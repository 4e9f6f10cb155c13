//! Decides `cfg` on features, tests and debug builds. Conditions on the target stay for the judge's
//! compiler.

use crate::bundle::syntax::conditions::{self, FALSE, TRUE, extent, split_at_commas};
use crate::bundle::syntax::{Names, Source, range};
use anyhow::Result;
use cargo_metadata::cargo_platform::{Cfg, CfgExpr};
use itertools::Itertools;
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};

/// Judges build with optimisation, so this `cfg` is false, unless it is among a crate's features.
pub const DEBUG: &str = "debug_assertions";

/// Leaves the bodies of exported macros alone, since they see their callers' features.
pub fn resolve(text: &str, features: &BTreeSet<String>) -> Result<String> {
    if !text.contains("cfg") && !text.contains("test") {
        return Ok(text.into());
    }
    let mut source = Source::new(text)?;
    let file = source.parse()?;
    decide_all(&mut source, features, &Names::of(&file));
    CloseTuples(&mut source).visit_file(&file);

    // A `cfg_attr` may reveal further attributes.
    let mut text = source.finish();
    loop {
        let smaller = remove_decided(&text)?;
        if smaller == text || !text.contains("cfg_attr") {
            return Ok(smaller);
        }
        text = smaller;
    }
}

/// Only rewrites conditions. So in a macro's body dead code stays, under `cfg(any())`.
pub fn decide_all(source: &mut Source, features: &BTreeSet<String>, skipped: &Names) {
    for (place, text) in conditions::find(&source.tokens) {
        if !skipped.is_in_exported(place.start)
            && let Ok(condition) = text.parse()
        {
            source.replace(place, decide(condition, features).to_string());
        }
    }
}

fn decide(condition: CfgExpr, features: &BTreeSet<String>) -> CfgExpr {
    use CfgExpr::{All, Any, False, Not, True, Value};
    let known = |truth| if truth { All(Vec::new()) } else { Any(Vec::new()) };
    // `neutral` is the value that changes nothing in the list.
    let decide_list = |parts: Vec<CfgExpr>, neutral: bool, list: fn(_) -> CfgExpr| {
        let parts = parts.into_iter().map(|part| decide(part, features));
        let parts = parts.filter(|part| *part != known(neutral)).collect_vec();
        if parts.contains(&known(!neutral)) { known(!neutral) } else { list(parts) }
    };
    match condition {
        True | False => known(condition == True),
        Value(Cfg::KeyPair(key, name)) if key == "feature" => known(features.contains(&name)),
        Value(Cfg::Name(name)) if name == DEBUG => known(features.contains(DEBUG)),
        Value(Cfg::Name(name)) if ["test", "doc", "doctest"].contains(&name.as_str()) => {
            known(false)
        }
        Value(_) => condition,
        Not(part) => match decide(*part, features) {
            All(parts) if parts.is_empty() => known(false),
            Any(parts) if parts.is_empty() => known(true),
            open => Not(open.into()),
        },
        All(parts) => decide_list(parts, true, All),
        Any(parts) => decide_list(parts, false, Any),
    }
}

/// Adds the comma that keeps `(#[cfg(test)] 1, 2)` a tuple once it has lost a member.
struct CloseTuples<'a, 'text>(&'a mut Source<'text>);

impl Visit<'_> for CloseTuples<'_, '_> {
    fn visit_expr_tuple(&mut self, tuple: &syn::ExprTuple) {
        let has_attribute = |member| self.0.text[range(member)].starts_with('#');
        if !tuple.elems.trailing_punct() && tuple.elems.iter().any(has_attribute) {
            self.0.insert(range(&tuple.elems).end, ",");
        }
        visit::visit_expr_tuple(self, tuple);
    }
}

/// Removes the code under a false condition, and the attribute of a true one.
fn remove_decided(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let file = source.parse()?;
    let mut remover = Remover { source, node: None };
    remover.visit_file(&file);
    Ok(remover.source.finish())
}

struct Remover<'text, 'ast> {
    source: Source<'text>,
    /// The innermost node that an attribute can belong to, or `None` for the file.
    node: Option<&'ast dyn ToTokens>,
}

macro_rules! track_nodes {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            let outer = self.node.replace(node);
            visit::$method(self, node);
            self.node = outer;
        }
    )*};
}

impl<'ast> Visit<'ast> for Remover<'_, 'ast> {
    track_nodes!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem, visit_stmt: Stmt, visit_expr: Expr, visit_arm: Arm,
        visit_field: Field, visit_field_value: FieldValue, visit_field_pat: FieldPat,
        visit_variant: Variant, visit_fn_arg: FnArg, visit_named_arg: NamedArg, visit_pat: Pat,
        visit_generic_param: GenericParam
    );

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        let text = self.source.text;
        let lists = attribute.meta.require_list().into_iter();
        let arguments = lists.flat_map(|list| split_at_commas(list.tokens.clone()));
        let arguments = arguments.map(|argument| &text[extent(&argument)]).collect_vec();
        let name = attribute.path().get_ident().map(ToString::to_string).unwrap_or_default();
        match (name.as_str(), &arguments[..]) {
            ("test", []) | ("cfg", [FALSE]) => {
                self.source.remove_node(self.node.map_or(0..text.len(), range));
            }
            ("cfg", [TRUE]) | ("cfg_attr", [FALSE, ..]) => self.source.remove(range(attribute)),
            ("cfg_attr", [TRUE, revealed @ ..]) => {
                let opening = if let syn::AttrStyle::Outer = attribute.style { "#" } else { "#!" };
                let mut attributes = revealed.iter().map(|inside| format!("{opening}[{inside}]"));
                self.source.replace(range(attribute), attributes.join(" "));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(before: &str, after: &str) {
        assert_eq!(resolve(before, &["on".into()].into()).unwrap(), after);
    }

    #[test]
    fn code_under_a_false_condition_goes_with_its_comment() {
        check(
            "use a;\n// Why.\n#[cfg(feature = \"off\")]\nfn f() {}\n#[test]\nfn g() {}\n",
            "use a;\n",
        );
        check("enum E { #[cfg(test)] A, B }", "enum E { B }");
        check("fn f() {\n    #[cfg(debug_assertions)]\n    eprintln!();\n}", "fn f() {\n}");
        check("#![cfg(test)]\nfn f() {}", "");
    }

    #[test]
    fn a_true_condition_leaves_its_code_and_attributes() {
        check("#[cfg(all(feature = \"on\", not(test)))]\nfn f() {}", "fn f() {}");
        check(
            "#[cfg_attr(not(doc), inline, cfg_attr(true, cold))] fn f() {}",
            "#[inline] #[cold] fn f() {}",
        );
    }

    #[test]
    fn a_condition_on_the_target_stays() {
        check("#[cfg(any(test, not(unix)))] fn f() {}", "#[cfg(any(not(unix)))] fn f() {}");
        check("#[cfg(any(unix, feature = \"on\"))]\nfn f() {}", "fn f() {}");
    }

    #[test]
    fn a_tuple_stays_a_tuple() {
        check("const A: T = (#[cfg(test)] 1, 2);", "const A: T = (2,);");
        check("const A: T = (1, #[cfg(test)] 2);", "const A: T = (1, );");
    }

    #[test]
    fn only_an_exported_macro_waits_for_its_callers() {
        check(
            "macro_rules! m { () => { cfg!(test) } }",
            "macro_rules! m { () => { cfg!(any()) } }",
        );
        let exported = "#[macro_export] macro_rules! m { () => { cfg!(feature = \"on\") } }";
        check(exported, exported);
    }
}
