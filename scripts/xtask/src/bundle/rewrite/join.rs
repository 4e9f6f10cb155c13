//! Puts the file together: a header, the solution, then one module with the libraries.

use crate::bundle::syntax::{Source, each_token, range};
use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;

/// A solution's lints are not meant for its libraries.
const ALLOW: &str = "#[allow(unused, warnings)]";
/// Edition 2024 denies `static_mut_refs`, and Rust 1.70 does not know it.
const ALLOW_UNSAFE: &str =
    "#[allow(unused, warnings, unknown_lints, unsafe_code, static_mut_refs)]";

pub fn header(problem: &Package) -> String {
    let link = problem.homepage.iter().map(|link| format!(": {}", one_line(link))).join("");
    let origin = "Made by scripts/bundle.sh: the solution, then what it uses of its libraries.";
    format!("// {}{link}\n// {origin}\n", problem.name)
}

/// A library as a module, under its credits.
pub fn module(package: &Package, name: &str, text: &str) -> String {
    let mut credits = format!("{} {}", package.name, package.version);
    if !package.authors.is_empty() {
        credits += &format!(", by {}", package.authors.join(", "));
    }
    if let Some(license) = &package.license {
        credits += &format!(", licence {license}");
    }
    let notice = format!("// {}\n// Unused parts and comments were removed.", one_line(&credits));
    format!("{notice}\npub mod {name} {{\n{}\n}} // mod {name}\n", text.trim())
}

pub fn join(header: &str, solution: &str, parent: &str, modules: &[String]) -> Result<String> {
    let solution = soften_forbid(solution)?;
    let solution = solution.trim_start();
    let modules = modules.join("\n");
    Ok(format!("{header}\n{solution}\n{ALLOW}\nmod {parent} {{\n{modules}}} // mod {parent}\n"))
}

/// Only the file's root may take a crate's macros in this way.
pub fn macro_use(import: &str) -> String {
    format!("\n#[macro_use]\nextern crate {import} as _;\n")
}

/// `None` once pruning has taken them all.
pub fn start_of_libraries(text: &str, parent: &str) -> Option<usize> {
    text.rfind(&format!("{ALLOW}\nmod {parent} {{"))
}

/// A file that has no `unsafe` should not hold the word either.
pub fn allow_unsafe(text: &str, parent: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    let Some(start) = start_of_libraries(text, parent) else { return Ok(text.into()) };
    let mut has_unsafe = false;
    each_token(&source.tokens, |token| {
        has_unsafe |= token.is("unsafe") && token.range().start > start
    });
    if has_unsafe {
        source.replace(start..start + ALLOW.len(), ALLOW_UNSAFE);
    }
    Ok(source.finish())
}

/// Text from a manifest must not break out of its comment.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A solution's `#![forbid(…)]` would hit the libraries too, and admits no exception.
fn soften_forbid(solution: &str) -> Result<String> {
    let mut source = Source::new(solution)?;
    for attribute in source.parse()?.attrs {
        if attribute.path().is_ident("forbid") {
            source.replace(range(attribute.path()), "deny");
        }
    }
    Ok(source.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(library: &str) -> String {
        let joined = join("// a\n", "#![forbid(unsafe_code)]\n", "l", &[library.into()]).unwrap();
        allow_unsafe(&joined, "l").unwrap()
    }

    #[test]
    fn unsafe_is_allowed_only_where_a_library_has_it() {
        let start = "// a\n\n#![deny(unsafe_code)]\n\n";
        let safe = "#[allow(unused, warnings)]\nmod l {\nfn f() {}} // mod l\n";
        assert_eq!(file("fn f() {}"), format!("{start}{safe}"));
        assert!(file("unsafe fn f() {}").contains("unsafe_code, static_mut_refs)]\nmod l {"));
    }

    #[test]
    fn a_manifest_s_text_stays_in_its_comment() {
        assert_eq!(one_line("a\nfn main() {}\r"), "a fn main() {} ");
    }
}
