//! A solution's lints are not meant for its libraries, and a library's own are of no use here.

use crate::bundle::syntax::{Source, module_named, range, words};
use anyhow::Result;
use syn::punctuated::Punctuated;

/// A solution's `#![forbid(…)]` would hit the libraries too, and admits no exception.
pub fn soften_forbid(solution: &str) -> Result<String> {
    let mut source = Source::new(solution)?;
    for attribute in source.parse()?.attrs {
        if attribute.path().is_ident("forbid") {
            source.replace(range(attribute.path()), "deny");
        }
    }
    Ok(source.finish())
}

/// A file that has no `unsafe` should not hold the word either.
pub fn allow_in_libraries(text: &str, libraries: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    let Some(module) = module_named(&source.tokens, libraries) else { return Ok(text.into()) };
    let has_unsafe = words(&text[module.clone()])?.contains("unsafe");
    // Edition 2024 denies `static_mut_refs`, and Rust 1.70 does not know it.
    let more = if has_unsafe { ", unknown_lints, unsafe_code, static_mut_refs" } else { "" };
    source.insert(module.start, format!("#[allow(unused, warnings{more})]\n"));
    Ok(source.finish())
}

/// Whether a library can do without this attribute. An `allow` of another lint may lift an error.
pub fn is_needless(attribute: &syn::Attribute) -> bool {
    let is_covered = |lint: &syn::Path| {
        let name = lint.segments[0].ident.to_string();
        ["clippy", "rustdoc", "dead_code"].contains(&name.as_str()) || name.starts_with("unused")
    };
    let lints = attribute.parse_args_with(Punctuated::<_, syn::Token![,]>::parse_terminated);
    match attribute.path().get_ident().map(ToString::to_string).as_deref() {
        Some("deny" | "forbid") => true,
        Some("allow" | "expect" | "warn") => lints.is_ok_and(|lints| lints.iter().all(is_covered)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unsafe_is_allowed_only_where_a_library_has_it() {
        let file = |library| allow_in_libraries(&format!("mod l {{ {library} }}"), "l").unwrap();
        assert_eq!(file("fn f() {}"), "#[allow(unused, warnings)]\nmod l { fn f() {} }");
        assert!(file("unsafe fn f() {}").contains("unsafe_code, static_mut_refs)]\nmod l {"));
    }
}
