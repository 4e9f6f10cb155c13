//! An interactive solution is never run, so what would make it wait for ever is sought in its text.

use crate::bundle::pipeline::Bundle;
use crate::bundle::syntax::{Source, each_token, modules_in, plain};
use anyhow::Result;

/// The cause, and what to do about it.
pub fn why_it_would_wait(bundle: &Bundle) -> Result<Option<&'static str>> {
    let imports_proconio = bundle.imports.iter().any(|package| package.name == "proconio");
    Ok(if has_fastout(&bundle.text)? {
        Some("#[fastout] holds its questions back. Remove it.")
    } else if bundle.is_pruned && modules_in(&bundle.text, "gridkit")?.contains(&"run".into()) {
        Some("`gridkit::run` reads to the end of the input. Read with a plain `input!`.")
    } else if imports_proconio && first_read(&bundle.text)? == "read_value" {
        Some(
            "the judge's `read_value!` reads to the end of the input if it comes first. \
             Begin with `input!`.",
        )
    } else {
        None
    })
}

/// The name of the first of proconio's macros that the text calls.
fn first_read(text: &str) -> Result<String> {
    let mut reads = Vec::new();
    each_token(&Source::new(text)?.tokens, |token| {
        let is_read = ["input", "input_interactive", "read_value"].iter().any(|it| token.is(it));
        reads.extend(token.word().filter(|_| is_read && token.precedes(&["!"])).map(plain));
    });
    Ok(reads.into_iter().next().unwrap_or_default())
}

/// Under any name, or written out.
fn has_fastout(text: &str) -> Result<bool> {
    let mut names = vec!["fastout".to_owned()];
    let mut attributes = Vec::new();
    each_token(&Source::new(text)?.tokens, |token| {
        let word = token.word().map(ToString::to_string);
        if token.follows(&["fastout", "as"]) {
            names.extend(word);
        } else if token.is_in_attribute() {
            attributes.extend(word);
        }
    });
    Ok(text.contains("struct FastoutBuffer") || names.iter().any(|it| attributes.contains(it)))
}
