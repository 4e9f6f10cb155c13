//! White space. Nothing here touches the inside of a literal or a block comment.

use super::{Source, each_token};
use anyhow::Result;
use itertools::Itertools;

const LEVEL: &str = "    ";

/// Closes the holes that removed code leaves, and indents with tabs, which take fewer bytes.
pub fn tidy(text: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    for gap in source.gaps() {
        let lines = text[gap.clone()].split('\n').collect_vec();
        let [first, between @ .., last] = &lines[..] else { continue };
        if text[gap.clone()].contains("/*") {
            continue;
        }
        let between = between.iter().map(|&line| if line.trim().is_empty() { "" } else { line });
        let mut lines = between.dedup_by(|a, b| a.is_empty() && b.is_empty()).collect_vec();
        if text[..gap.start].ends_with('{') && lines.first() == Some(&"") {
            lines.remove(0);
        }
        if text[gap.end..].starts_with('}') && lines.last() == Some(&"") {
            lines.pop();
        }
        lines.push(last);
        source.replace(gap, format!("{first}\n{}", lines.into_iter().map(with_tabs).join("\n")));
    }
    // The end of `use a::{b, }`.
    each_token(&source.tokens.clone(), |token| {
        let start = token.range().start;
        if token.is(",") && text[start..].starts_with(", }") && token.is_in_use() {
            source.replace(start..start + ", ".len(), "");
        }
    });
    Ok(source.finish().trim_end().to_owned() + "\n")
}

fn with_tabs(line: &str) -> String {
    let rest = line.trim_start_matches(LEVEL);
    "\t".repeat((line.len() - rest.len()) / LEVEL.len()) + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indentation_changes_outside_literals() {
        let text = "fn f() {\n    // A.\n    \"a\n    b\"\n}";
        assert_eq!(tidy(text).unwrap(), "fn f() {\n\t// A.\n\t\"a\n    b\"\n}\n");
    }

    #[test]
    fn holes_close_outside_literals() {
        let text = "mod a {\n\n  use b::{c, };\n \n\n  m!(\"\n\n\n\");\n\n}\n\n";
        assert_eq!(tidy(text).unwrap(), "mod a {\n  use b::{c};\n\n  m!(\"\n\n\n\");\n}\n");
    }
}
