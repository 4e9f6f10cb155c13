//! Turns `include_str!` and `include_bytes!` into literals.
//!
//! Their paths count from the file where they are expanded. So one in a macro's body waits until
//! the macro's callers are known.

use crate::bundle::syntax::{Cursor, Names, Source, each_token, range};
use crate::output::shown;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use proc_macro2::{Literal, TokenStream};
use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

struct Include {
    call: Range<usize>,
    arguments: TokenStream,
    is_text: bool,
}

pub fn embed_outside_macros(source: &mut Source, file: &syn::File, folder: &Path) -> Result<()> {
    let macros = Names::of(file).macros;
    for include in find(source) {
        if !macros.iter().any(|it| it.body.contains(&include.call.start)) {
            embed(source, include, folder)?;
        }
    }
    Ok(())
}

/// `folders` are those of the crate that calls the macro.
pub fn embed_in_macro(body: &str, folders: &BTreeSet<PathBuf>) -> Result<String> {
    let mut source = Source::new(body)?;
    for include in find(&source) {
        let Ok(folder) = folders.iter().exactly_one() else {
            bail!("`{}` depends on the caller's folder", &body[include.call]);
        };
        embed(&mut source, include, folder)?;
    }
    Ok(source.finish())
}

fn find(source: &Source) -> Vec<Include> {
    let mut includes = Vec::new();
    each_token(&source.tokens, |token| {
        let is_text = token.is("include_str");
        if let Some(arguments) = token.macro_arguments()
            && (is_text || token.is("include_bytes"))
        {
            let call = start_of_path(token)..range(arguments).end;
            includes.push(Include { call, arguments: arguments.stream(), is_text });
        }
    });
    includes
}

/// Steps back over a `::std::`.
fn start_of_path(mut token: Cursor) -> usize {
    for prefix in [&["std", ":", ":"][..], &["core", ":", ":"], &[":", ":"]] {
        token = token.back(prefix.len()).filter(|_| token.follows(prefix)).unwrap_or(token);
    }
    token.range().start
}

fn embed(source: &mut Source, include: Include, folder: &Path) -> Result<()> {
    let first_argument = include.arguments.into_iter().take(1).collect();
    let Ok(path) = syn::parse2::<syn::LitStr>(first_argument) else {
        bail!("`{}` needs a plain string as its path", &source.text[include.call]);
    };
    let path = folder.join(path.value());
    let bytes = fs::read(&path).with_context(|| shown(&path))?;
    let literal = if include.is_text {
        Literal::string(str::from_utf8(&bytes).with_context(|| shown(&path))?)
    } else {
        Literal::byte_string(&bytes)
    };
    source.replace(include.call, literal.to_string());
    Ok(())
}
