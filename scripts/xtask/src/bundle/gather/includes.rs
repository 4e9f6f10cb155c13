//! Turns `include_str!` and `include_bytes!` into literals.
//!
//! Their paths count from the file where they are expanded. So one in a macro's body waits until
//! the macro's callers are known.

use crate::bundle::syntax::{Cursor, Macro, Source, each_token, range};
use crate::output::shown;
use anyhow::{Context, Result, bail};
use proc_macro2::Literal;
use std::fs;
use std::path::Path;

/// Skips the bodies of `macros`. `folder` is `None` if it may be one of several.
pub fn embed(source: &mut Source, macros: &[Macro], folder: Option<&Path>) -> Result<()> {
    let mut includes = Vec::new();
    each_token(&source.tokens, |token| {
        if let Some(arguments) = token.macro_arguments()
            && (token.is("include_str") || token.is("include_bytes"))
            && !macros.iter().any(|it| it.body.contains(&token.range().start))
        {
            let call = start_of_path(token)..range(arguments).end;
            includes.push((call, arguments.stream(), token.is("include_str")));
        }
    });
    for (call, arguments, is_text) in includes {
        let written = &source.text[call.clone()];
        let folder =
            folder.with_context(|| format!("`{written}` depends on the caller's folder"))?;
        let Ok(path) = syn::parse2::<syn::LitStr>(arguments.into_iter().take(1).collect()) else {
            bail!("`{written}` needs a plain string as its path");
        };
        let path = folder.join(path.value());
        let bytes = fs::read(&path).with_context(|| shown(&path))?;
        let literal = if is_text {
            Literal::string(str::from_utf8(&bytes).with_context(|| shown(&path))?)
        } else {
            Literal::byte_string(&bytes)
        };
        source.replace(call, literal.to_string());
    }
    Ok(())
}

/// Steps back over a `::std::`.
fn start_of_path(mut token: Cursor) -> usize {
    for prefix in [&["std", ":", ":"][..], &["core", ":", ":"], &[":", ":"]] {
        token = token.back(prefix.len()).filter(|_| token.follows(prefix)).unwrap_or(token);
    }
    token.range().start
}
