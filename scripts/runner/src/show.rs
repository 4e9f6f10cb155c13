//! Answers as a person can compare them: short, and with nothing invisible.

use bstr::ByteSlice;
use std::ops::Range;

/// A text within both limits is shown whole, if its lines fit the window.
const MOST_BYTES: usize = 600;
const MOST_LINES: usize = 12;
/// Of a longer one, this many lines are shown on each side of the difference.
const CONTEXT_LINES: usize = 2;
/// So many characters of a line or a word are shown. With the labels, that fits a terminal.
const WINDOW: usize = 60;
/// Stands for what was cut off. Three dots would look like floor.
const CUT: &str = "…";
/// Lines up a block under its label, such as `expected: `.
const NEXT_LINE: &str = "\n          ";

/// A word of an answer.
pub struct Spot<'a> {
    pub text: &'a [u8],
    pub word: Range<usize>,
}

/// Both answers, and where they begin to differ.
pub fn difference(actual: &Spot, expected: &Spot) -> String {
    /// In a longer run of equal bytes, a reader would not find the end by eye.
    const EASY_TO_COUNT: usize = 32;
    let pairs = actual.word().char_indices().zip(expected.word().char_indices());
    let equal = pairs.take_while(|(actual, expected)| actual == expected);
    let common = equal.last().map_or(0, |((_, end, _), _)| end);

    let reference = if expected.word.is_empty() { actual } else { expected };
    let mut place = reference.place();
    if common > EASY_TO_COUNT {
        place += &format!(", byte {}", common + 1);
    }
    let is_whole = is_short(actual.text) && is_short(expected.text);
    // An answer of one word that is wrong from its start needs no mark.
    let is_obvious = common == 0 && actual.text.trim_ascii() == actual.word();
    let is_marked = !is_obvious && !actual.word.is_empty();
    format!(
        "expected: {}\nactual:   {}\nThe first difference is at {place}: expected {}, found {}.",
        expected.block(common, is_whole, false),
        actual.block(common, is_whole, is_marked),
        expected.quoted(common),
        actual.quoted(common),
    )
}

/// The beginning of a text.
pub fn excerpt(text: &[u8]) -> String {
    let text = text.trim_ascii();
    if text.is_empty() {
        return "(nothing)".into();
    }
    let lines = text[..text.len().min(MOST_BYTES)].lines().map(visible);
    Vec::from_iter(lines).join(NEXT_LINE) + sign(text.len() > MOST_BYTES)
}

/// The part of standard error that says why a program stopped. That is its end, unless much
/// text follows a panic.
pub fn last_words(stderr: &[u8]) -> String {
    let text = stderr.trim_ascii();
    let last_part = text.len().saturating_sub(MOST_BYTES);
    let start = text.find("panicked at").unwrap_or(last_part).min(last_part);
    format!("{}{}", sign(start > 0), excerpt(&text[start..]))
}

/// Counted from 1.
pub fn line_at(text: &[u8], position: usize) -> usize {
    1 + text[..position].iter().filter(|&&byte| byte == b'\n').count()
}

pub fn is_short(text: &[u8]) -> bool {
    let fits = |line: &[u8]| line.chars().count() <= WINDOW;
    text.len() <= MOST_BYTES && text.lines().count() <= MOST_LINES && text.lines().all(fits)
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
        let start = window_start(self.word()[..offset].chars().count());
        format!("\"{}\"", part(self.word(), start..start + WINDOW))
    }

    /// The whole text, or the numbered lines around the word. All are seen through one window, so
    /// that a grid's columns stay in line.
    fn block(&self, offset: usize, is_whole: bool, is_marked: bool) -> String {
        let text = self.text.trim_ascii_end();
        if text.is_empty() {
            return excerpt(text);
        }
        let own = line_at(self.text, self.word.start);
        let column = self.before().chars().count() + self.word()[..offset].chars().count();
        let start = window_start(column);
        let width = (own + CONTEXT_LINES).to_string().len();
        let label = |number: usize| match number {
            _ if is_whole => String::new(),
            _ if number == own => format!("> {number:width$} | "),
            _ => format!("  {number:width$} | "),
        };

        // A word that is missing has its place just after the text.
        let last_line = text.lines().count();
        let is_near = |number: usize| number.abs_diff(own.min(last_line)) <= CONTEXT_LINES;
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|it| is_whole || is_near(it.0)) {
            let shown = label(number) + &part(line.trim_ascii_end(), start..start + WINDOW);
            lines.push(shown.trim_end().to_owned());
            if is_marked && number == own {
                let left = label(number) + part(line, start..column).trim_end_matches(CUT);
                let indent = " ".repeat(left.chars().count());
                lines.push(format!("{indent}^ column {}", column + 1));
            }
        }
        lines.join(NEXT_LINE)
    }
}

/// Where a window that holds this character begins.
fn window_start(focus: usize) -> usize {
    if focus < WINDOW { 0 } else { focus - WINDOW / 2 }
}

/// Those characters of a line, with a sign at each end that is cut.
fn part(line: &[u8], characters: Range<usize>) -> String {
    let byte_of = |index| line.char_indices().nth(index).map_or(line.len(), |(start, ..)| start);
    let start = byte_of(characters.start);
    let end = byte_of(characters.end);
    format!("{}{}{}", sign(start > 0), visible(&line[start..end]), sign(end < line.len()))
}

fn sign(is_cut: bool) -> &'static str {
    if is_cut { CUT } else { "" }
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
