//! A call of `rng`, as it stands in the generator's source.

use itertools::Itertools;
use proc_macro2::TokenStream;
use unicode_width::UnicodeWidthChar;

/// The place is that of the method's name, counted from 1 as the compiler does.
pub fn call_at(source: &str, line: usize, column: usize) -> Option<String> {
    let lines_above = source.split_inclusive('\n').take(line - 1);
    let rest = &source[lines_above.map(str::len).sum()..];
    let name = byte_of_column(rest, column)?;
    let start = rest[..name].trim_end_matches(|c: char| c.is_alphanumeric() || "_.".contains(c));
    let mut endings =
        rest[name..].match_indices(')').map(|(end, _)| &rest[start.len()..=name + end]);
    let call = endings.find(|call| call.parse::<TokenStream>().is_ok())?;
    Some(call.lines().map(str::trim).join(" "))
}

fn byte_of_column(line: &str, column: usize) -> Option<usize> {
    const TAB: usize = 4;
    let mut here = 1;
    for (byte, character) in line.char_indices() {
        if here >= column {
            return Some(byte);
        }
        here += if character == '\t' { TAB } else { character.width().unwrap_or(1) };
    }
    None
}

#[test]
fn a_call_is_quoted_whole_whatever_stands_around_it() {
    for (line, column, call) in [
        ("f(rng.between(1, (a + b) / t), rng.below(2))", 7, "rng.between(1, (a + b) / t)"),
        ("f(rng.between(1, 2), rng.below(2))", 26, "rng.below(2)"),
        ("\tlet 幅 = rng.grid(h, w, \").\");", 18, "rng.grid(h, w, \").\")"),
        ("r.between(1,\r\n    size);", 3, "r.between(1, size)"),
    ] {
        assert_eq!(call_at(&format!("// Above.\n{line}"), 2, column).as_deref(), Some(call));
    }
    assert_eq!(call_at("fn shorter() {}", 9, 9), None);
}
