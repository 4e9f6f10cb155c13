//! White space. Nothing here touches the inside of a literal or a block comment.

use crate::bundle::syntax::{Source, each_token};
use anyhow::Result;
use itertools::Itertools;

const LEVEL: &str = "    ";

/// Indents by one more level.
pub fn indent(text: &str) -> Result<String> {
    change_lines(text, |line| format!("{LEVEL}{line}"))
}

/// That takes about a seventh off the size.
pub fn with_tabs(text: &str) -> Result<String> {
    change_lines(text, |line| {
        let rest = line.trim_start_matches(LEVEL);
        "\t".repeat((line.len() - rest.len()) / LEVEL.len()) + rest
    })
}

/// `change` gets the part of each line that lies before its first token.
fn change_lines(text: &str, change: impl Fn(&str) -> String) -> Result<String> {
    let text = format!("\n{}", text.trim());
    let mut source = Source::new(&text)?;
    for gap in source.gaps() {
        if let Some((first, rest)) = text[gap.clone()].split_once('\n')
            && !text[gap.clone()].contains("/*")
        {
            source.replace(gap, format!("{first}\n{}", rest.split('\n').map(&change).join("\n")));
        }
    }
    Ok(source.finish()[1..].into())
}

/// Closes the holes that removed code leaves.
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
        lines.insert(0, first);
        lines.push(last);
        source.replace(gap, lines.join("\n"));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indentation_changes_outside_literals() {
        let text = "fn f() {\n    // A.\n    \"a\n    b\"\n}";
        let indented = "    fn f() {\n        // A.\n        \"a\n    b\"\n    }";
        assert_eq!(indent(text).unwrap(), indented);
        assert_eq!(with_tabs(text).unwrap(), "fn f() {\n\t// A.\n\t\"a\n    b\"\n}");
    }

    #[test]
    fn holes_close_outside_literals() {
        let text = "mod a {\n\n  use b::{c, };\n \n\n  m!(\"\n\n\n\");\n\n}\n\n";
        assert_eq!(tidy(text).unwrap(), "mod a {\n  use b::{c};\n\n  m!(\"\n\n\n\");\n}\n");
    }
}
