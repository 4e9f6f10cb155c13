//! Settles what a macro's body leaves to the crate that calls it: its features, a bare `crate`,
//! and the folder of an included file.
//!
//! One file holds each body once. If its callers would see different things, the body becomes a
//! `compile_error!`, which refuses the bundle only if a call is left after pruning.

use super::homes::Home;
use crate::bundle::gather::{cfg, includes};
use crate::bundle::syntax::{Macro, Names, Source, each_token};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// A crate, as far as it matters here.
pub struct Caller<'a> {
    pub text: &'a str,
    pub home: &'a Home,
    pub features: &'a BTreeSet<String>,
    pub folders: &'a BTreeSet<PathBuf>,
}

/// Returns each crate's new text.
pub fn settle(crates: &[Caller]) -> Result<Vec<String>> {
    let sources: Vec<Source> = crates.iter().map(|it| Source::new(it.text)).try_collect()?;
    let files: Vec<syn::File> = sources.iter().map(Source::parse).try_collect()?;
    let names = files.iter().map(Names::of).collect_vec();
    let calls = Calls::find(&sources, &names);

    let mut texts = Vec::new();
    for (own, mut source) in sources.into_iter().enumerate() {
        for definition in &names[own].macros {
            let mut callers = calls.callers(definition);
            if callers.is_empty() || definition.export.is_none() {
                callers = vec![own];
            }
            let callers = callers.into_iter().map(|index| &crates[index]).collect_vec();
            let body = &source.text[definition.body.clone()];
            let settled = agree(body, definition, &callers);
            let settled = settled.unwrap_or_else(|cause| refusal(definition, body, &cause));
            if settled != body {
                source.replace(definition.body.clone(), settled);
            }
        }
        texts.push(source.finish());
    }
    Ok(texts)
}

fn agree(body: &str, definition: &Macro, callers: &[&Caller]) -> Result<String> {
    let mut versions = Vec::new();
    for caller in callers {
        let mut version = includes::embed_in_macro(body, caller.folders)?;
        if definition.export.is_some() {
            version = cfg::resolve_in_macro(&version, caller.features)?;
            version = point_crate_at(&version, caller.home, callers.len() > 1)?;
        }
        versions.push(version);
    }
    let cause = "its `cfg` or its bare `crate` differs between the crates that call it";
    ensure!(versions.iter().all_equal(), cause);
    Ok(versions.swap_remove(0))
}

/// With several callers a `pub(crate)` stays, and so reaches the whole file.
fn point_crate_at(body: &str, home: &Home, has_other_callers: bool) -> Result<String> {
    let mut source = Source::new(body)?;
    each_token(&source.tokens.clone(), |token| {
        if !token.is("crate") || token.follows(&["$"]) || token.follows(&["extern"]) {
            return;
        }
        if !token.is_crate_visibility() {
            source.replace(token.range(), &home.path);
        } else if home.is_library() && !has_other_callers {
            source.replace(token.range(), format!("in {}", home.path));
        }
    });
    Ok(source.finish())
}

/// Keeps the body's own brackets, on which the need for a `;` depends.
fn refusal(definition: &Macro, body: &str, cause: &anyhow::Error) -> String {
    let message = format!("the macro `{}` cannot be inlined: {cause:#}", definition.name);
    let opening = &body[..1];
    let closing = &body[body.len() - 1..];
    format!("{opening} ($($any:tt)*) => {{ compile_error! {{ {message:?} }} }} {closing}")
}

/// Who calls whom, by spelling. A namesake may add a caller, but none is missed.
struct Calls {
    /// For each crate, the macros that it calls outside its exported ones.
    direct: Vec<BTreeSet<String>>,
    indirect: Vec<Indirect>,
}

/// An alias or an exported macro, through which another macro is called.
struct Indirect {
    through: String,
    called: String,
}

impl Calls {
    fn find(sources: &[Source], names: &[Names]) -> Calls {
        let mut calls = Calls { direct: Vec::new(), indirect: Vec::new() };
        for (source, names) in sources.iter().zip(names) {
            let mut direct = BTreeSet::new();
            each_token(&source.tokens, |token| {
                if token.macro_arguments().is_none() {
                    return;
                }
                let called = token.token().to_string();
                match names.exported().find(|it| it.body.contains(&token.range().start)) {
                    Some(outer) => {
                        calls.indirect.push(Indirect { through: outer.name.to_string(), called })
                    }
                    None => {
                        direct.insert(called);
                    }
                }
            });
            calls.direct.push(direct);
            for import in names.imports() {
                if let (Some(alias), Some(original)) = (import.name, import.path.last()) {
                    calls.indirect.push(Indirect {
                        through: alias.to_string(),
                        called: original.to_string(),
                    });
                }
            }
        }
        calls
    }

    /// Their indices.
    fn callers(&self, definition: &Macro) -> Vec<usize> {
        let mut ways = BTreeSet::from([definition.name.to_string()]);
        while let Some(step) =
            self.indirect.iter().find(|it| ways.contains(&it.called) && !ways.contains(&it.through))
        {
            ways.insert(step.through.clone());
        }
        self.direct.iter().positions(|called| !called.is_disjoint(&ways)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The body of the library's macro `m`. Only the library has the feature `big`.
    fn settled(body: &str, library: &str, solution: &str) -> String {
        let opening = "#[macro_export] macro_rules! m { () => { ";
        let text = format!("{opening}{body} }} }}\n{library}");
        let folders = &["src".into(), "src/a".into()].into();
        let crates = [
            Caller { text: solution, home: &Home::at("crate"), features: &[].into(), folders },
            Caller {
                text: &text,
                home: &Home::at("crate::kit"),
                features: &["big".into()].into(),
                folders,
            },
        ];
        let texts = settle(&crates).unwrap();
        let first_line = texts[1].lines().next().unwrap();
        first_line.trim_start_matches(opening).trim_end_matches(" } }").into()
    }

    #[test]
    fn the_one_caller_decides() {
        let body = "cfg!(feature = \"big\"); pub(crate) use crate::A; $crate::B";
        assert_eq!(
            settled(body, "m!();", ""),
            "cfg!(all()); pub(in crate::kit) use crate::kit::A; $crate::B"
        );
        assert_eq!(settled(body, "", "m!();"), "cfg!(any()); pub(crate) use crate::A; $crate::B");
    }

    #[test]
    fn a_call_through_an_alias_or_another_macro_counts() {
        let library = "pub use m as n; #[macro_export] macro_rules! o { () => { n!() } }";
        assert_eq!(settled("cfg!(feature = \"big\")", library, "o!();"), "cfg!(any())");
    }

    #[test]
    fn callers_must_agree() {
        assert_eq!(settled("cfg!(test)", "m!();", "m!();"), "cfg!(any())");
        for body in ["cfg!(feature = \"big\")", "crate::A", "include_str!(\"a\")"] {
            assert!(settled(body, "m!();", "m!();").contains("the macro `m` cannot be inlined"));
        }
    }
}
