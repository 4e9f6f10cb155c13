//! Answers as a person can compare them: short, and with nothing invisible.

use bstr::ByteSlice;
use std::ops::Range;

/// A text within both limits is shown whole.
const MOST_BYTES: usize = 600;
const MOST_LINES: usize = 12;
/// Of a longer one, this many lines are shown on each side of the difference.
const CONTEXT_LINES: usize = 2;
/// And of a long line or word, this many bytes.
const CONTEXT_BYTES: usize = 32;
/// Lines up a block under its label, such as `expected: `.
const NEXT_LINE: &str = "\n          ";

/// A word of an answer.
pub struct Spot<'a> {
    pub text: &'a [u8],
    pub word: Range<usize>,
}

/// Both answers, and where they begin to differ.
pub fn difference(actual: &Spot, expected: &Spot) -> String {
    let pairs = actual.word().iter().zip(expected.word());
    let common = pairs.take_while(|(actual, expected)| actual == expected).count();
    let are_short = is_short(actual.text) && is_short(expected.text);
    let block =
        |spot: &Spot| if are_short { excerpt(spot.text) } else { spot.lines_around(common) };

    let reference = if expected.word.is_empty() { actual } else { expected };
    let mut place = reference.place();
    if common > CONTEXT_BYTES {
        place += &format!(", byte {}", common + 1);
    }
    let (wanted, found) = (expected.quoted(common), actual.quoted(common));
    let blocks = format!("expected: {}\nactual:   {}", block(expected), block(actual));
    format!("{blocks}\nThe first difference is at {place}: expected {wanted}, found {found}.")
}

/// The beginning of a text.
pub fn excerpt(text: &[u8]) -> String {
    let text = text.trim_ascii();
    if text.is_empty() {
        return "(nothing)".into();
    }
    let lines = text[..text.len().min(MOST_BYTES)].lines().map(visible);
    let more = if text.len() > MOST_BYTES { "..." } else { "" };
    Vec::from_iter(lines).join(NEXT_LINE) + more
}

/// Counted from 1.
pub fn line_at(text: &[u8], position: usize) -> usize {
    1 + text[..position].iter().filter(|&&byte| byte == b'\n').count()
}

fn is_short(text: &[u8]) -> bool {
    text.len() <= MOST_BYTES && text.lines().count() <= MOST_LINES
}

impl Spot<'_> {
    fn word(&self) -> &[u8] {
        &self.text[self.word.clone()]
    }

    /// The line's bytes before the word.
    fn before(&self) -> &[u8] {
        self.text[..self.word.start].rsplit(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    fn place(&self) -> String {
        let words_before = self.before().fields_with(char::is_whitespace).count();
        format!("line {}, word {}", line_at(self.text, self.word.start), words_before + 1)
    }

    /// `offset` is where in the word the difference lies.
    fn quoted(&self, offset: usize) -> String {
        if self.word.is_empty() {
            return "the end of the output".into();
        }
        format!("\"{}\"", around(self.word(), offset))
    }

    fn lines_around(&self, offset: usize) -> String {
        let own = line_at(self.text, self.word.start);
        let column = self.before().len() + offset;
        let first = own.saturating_sub(CONTEXT_LINES).max(1);
        let last = own + CONTEXT_LINES;
        let width = last.to_string().len();
        let numbered = (1..=last).zip(self.text.split(|&byte| byte == b'\n'));
        let mut lines = Vec::new();
        for (number, line) in numbered.skip(first - 1) {
            let (mark, focus) = if number == own { ('>', column) } else { (' ', 0) };
            let shown = around(line.trim_ascii_end(), focus);
            lines.push(format!("{mark} {number:width$} | {shown}").trim_end().to_owned());
        }
        lines.join(NEXT_LINE)
    }
}

/// The part near `focus`, in whole characters.
fn around(text: &[u8], focus: usize) -> String {
    let is_inside_character =
        |position: usize| text.get(position).is_some_and(|it| it >> 6 == 0b10);
    let boundary = |position: usize| {
        let mut nearby = (position.saturating_sub(3)..=position).rev();
        nearby.find(|&position| !is_inside_character(position)).unwrap_or(position)
    };
    let start = boundary(focus.min(text.len()).saturating_sub(CONTEXT_BYTES));
    let end = boundary(text.len().min(start + 2 * CONTEXT_BYTES));
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&text[start..end]), dots(end < text.len()))
}

/// Escapes what a terminal would hide or obey, and bytes that are not text.
fn visible(line: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in line.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}
