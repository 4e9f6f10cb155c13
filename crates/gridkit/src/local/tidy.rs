//! Turns pasted text into what a judge would send. This is a step on text, and knows of no reader.

/// A longer text is no heading, and the size is missing.
const MAX_HEADING_LINES: usize = 30;

pub struct Tidied<'a> {
    /// The lines that were dropped from the top.
    pub heading: Vec<&'a str>,
    pub text: String,
}

pub fn tidy(pasted: &str) -> Tidied<'_> {
    let lines = pasted.split(['\r', '\n']).filter(|line| words(line).next().is_some());
    let mut lines = Vec::from_iter(lines);
    let first_number = lines.iter().position(|line| words(line).next().is_some_and(is_number));
    let has_heading = |&count: &usize| {
        count <= MAX_HEADING_LINES && !lines[..count].iter().any(|line| may_hold_size(line))
    };
    let heading = lines.drain(..first_number.filter(has_heading).unwrap_or(0)).collect();
    Tidied { heading, text: lines.into_iter().map(|line| joined(line) + "\n").collect() }
}

/// `None` unless all letters have one case. In a mixed text, the case may mean something.
pub fn in_other_case(text: &str) -> Option<String> {
    let has_lower = text.contains(|c: char| c.is_ascii_lowercase());
    let has_upper = text.contains(|c: char| c.is_ascii_uppercase());
    match (has_lower, has_upper) {
        (true, false) => Some(text.to_ascii_uppercase()),
        (false, true) => Some(text.to_ascii_lowercase()),
        _ => None,
    }
}

/// True of `Input: 3 3`. Without that line, the first row might pass for the size.
fn may_hold_size(line: &str) -> bool {
    words(line).rev().take_while(|word| is_number(word)).count() >= 2
}

/// A line of single symbols loses its spaces. Digits may be numbers, so they stay apart.
fn joined(line: &str) -> String {
    let is_symbol = |word: &str| word.chars().count() == 1 && !is_number(word);
    if words(line).all(is_symbol) { words(line).collect() } else { line.into() }
}

fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(crate::read::input::is_space).filter(|word| !word.is_empty())
}
