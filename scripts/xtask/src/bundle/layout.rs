//! Comments and white space. Nothing here touches the inside of a literal.

use super::source::{Source, each_token, range, spells};
use anyhow::Result;
use itertools::Itertools;
use syn::visit::Visit;

/// Indents inlined code by `depth` more levels, with tabs: that takes a seventh off its size.
pub fn indent(text: &str, depth: usize) -> Result<String> {
    let indent_line = |line: &str| {
        let rest = line.trim_start_matches("    ");
        "\t".repeat(depth + (line.len() - rest.len()) / 4) + rest
    };
    let indented = map_gaps(&format!("\n{}", text.trim()), |gap| match gap.split_once('\n') {
        Some((first, rest)) if !gap.contains("/*") => {
            format!("{first}\n{}", rest.split('\n').map(indent_line).join("\n"))
        }
        _ => gap.into(),
    })?;
    Ok(indented[1..].into())
}

/// Closes the holes that removed code leaves.
pub fn tidy(text: &str) -> Result<String> {
    let (mut source, _) = Source::parse(text)?;
    for gap in source.gaps().into_iter().filter(|gap| !text[gap.clone()].contains("/*")) {
        let [first, between @ .., last] = &text[gap.clone()].split('\n').collect_vec()[..] else {
            continue;
        };
        let lines = between.iter().map(|&line| if line.trim().is_empty() { "" } else { line });
        let mut lines = lines.dedup_by(|a, b| a.is_empty() && b.is_empty()).collect_vec();
        if text[..gap.start].ends_with('{') && lines.first() == Some(&"") {
            lines.remove(0);
        }
        if text[gap.end..].starts_with('}') && lines.last() == Some(&"") {
            lines.pop();
        }
        source.replace(gap, [&[*first][..], &lines, &[*last]].concat().join("\n"));
    }
    Ok(source.finish().trim_end().to_owned() + "\n")
}

/// Removes a library's docs, and the attributes that only a crate's root may bear.
pub fn strip_docs(text: &str) -> Result<String> {
    struct Docs<'a>(Source<'a>);
    impl Visit<'_> for Docs<'_> {
        fn visit_attribute(&mut self, attribute: &syn::Attribute) {
            if attribute.path().is_ident("doc") {
                self.0.remove(range(attribute));
            }
        }
    }
    let (mut source, file) = Source::parse(text)?;
    for attribute in file.attrs.iter().filter(|attribute| !attribute.path().is_ident("allow")) {
        source.remove(range(attribute));
    }
    // In a macro's body, a doc comment is no attribute yet.
    each_token(source.tokens.clone(), &mut |tokens, index| {
        if spells(tokens, index, &["#"]) && text[range(&tokens[index])].starts_with('/') {
            source.remove(range(&tokens[index]));
        }
    });
    let mut docs = Docs(source);
    docs.visit_file(&file);
    Ok(docs.0.finish())
}

/// Removes the plain comments but the opening one, where a crate states its copyright.
pub fn strip_comments(text: &str) -> Result<String> {
    let (opening, rest) = text.split_at(Source::parse(text)?.0.gaps()[0].end);
    let stripped = map_gaps(rest, |gap| {
        let kept =
            gap.split('\n').enumerate().filter_map(|(index, line)| match line.split_once("//") {
                Some((before, _)) if !gap.contains("/*") => {
                    (index == 0).then_some(before.trim_end())
                }
                _ => Some(line),
            });
        kept.collect_vec().join("\n")
    })?;
    Ok(opening.to_owned() + &stripped)
}

fn map_gaps(text: &str, change: impl Fn(&str) -> String) -> Result<String> {
    let (mut source, _) = Source::parse(text)?;
    for gap in source.gaps().into_iter().filter(|gap| !gap.is_empty()) {
        source.replace(gap.clone(), change(&text[gap]));
    }
    Ok(source.finish())
}
