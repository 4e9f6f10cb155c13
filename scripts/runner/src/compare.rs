//! Two answers, word by word, in one pass.

use bstr::ByteSlice;
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

pub enum Comparison {
    /// The same words. `layout` tells of the first gap between them that a strict judge rejects.
    Agree { layout: Option<(Layout, usize)> },
    /// The first two words that differ. At the end of an answer the word is empty.
    Differ { actual: Range<usize>, expected: Range<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    LineBreaks,
    Spaces,
}

/// How a word may differ from the expected one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Leeway {
    /// For a number: absolute, or relative to the expected one.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
}

pub fn compare(actual: &[u8], expected: &[u8], leeway: Leeway) -> Comparison {
    compare_by(actual, expected, |actual, expected| {
        let is_within = |most| error(actual, expected).is_some_and(|error| error <= most);
        leeway.tolerance.is_some_and(is_within)
            || (leeway.ignores_case && actual.eq_ignore_ascii_case(expected))
    })
}

/// The largest error, if they differ in nothing but the last digits of fractions.
pub fn rounding_error(actual: &[u8], expected: &[u8]) -> Option<f64> {
    /// Enough for `0.33` against `0.333333`.
    const ROUNDING: f64 = 0.01;
    let is_fraction = |word: &[u8]| word.iter().any(|byte| b".eE".contains(byte));
    let mut largest = 0.0;
    let comparison = compare_by(actual, expected, |actual, expected| {
        let error = error(actual, expected).unwrap_or(f64::INFINITY);
        largest = error.max(largest);
        (is_fraction(actual) || is_fraction(expected)) && error <= ROUNDING
    });
    matches!(comparison, Comparison::Agree { .. }).then_some(largest)
}

/// Tells texts apart without keeping them. It stands here since this crate is optimised.
pub fn fingerprint(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text);
    hasher.finish()
}

fn compare_by(
    actual: &[u8],
    expected: &[u8],
    mut may_differ: impl FnMut(&[u8], &[u8]) -> bool,
) -> Comparison {
    let mut layout = None;
    if actual == expected {
        return Comparison::Agree { layout };
    }
    let mut actual = Scanner::new(actual);
    let mut expected = Scanner::new(expected);
    loop {
        let (gap, expected_gap) = (actual.advance(), expected.advance());
        if actual.word() != expected.word() && !may_differ(actual.word(), expected.word()) {
            return Comparison::Differ { actual: actual.word, expected: expected.word };
        }
        let is_end = actual.word.is_empty();
        if layout.is_none() && gap != expected_gap {
            let found = if is_end { ending(gap, expected_gap) } else { spacing(gap, expected_gap) };
            layout = found.map(|found| (found, actual.word.start - gap.len()));
        }
        if is_end {
            return Comparison::Agree { layout };
        }
    }
}

struct Scanner<'a> {
    text: &'a [u8],
    word: Range<usize>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a [u8]) -> Self {
        Scanner { text, word: 0..0 }
    }

    fn word(&self) -> &'a [u8] {
        &self.text[self.word.clone()]
    }

    /// Moves to the next word, and returns the white space before it.
    fn advance(&mut self) -> &'a [u8] {
        let gap = self.word.end..self.end_of_run(self.word.end, true);
        self.word = gap.end..self.end_of_run(gap.end, false);
        &self.text[gap]
    }

    fn end_of_run(&self, mut position: usize, of_spaces: bool) -> usize {
        while position < self.text.len() {
            let (next, length) = bstr::decode_utf8(&self.text[position..]);
            if next.is_some_and(char::is_whitespace) != of_spaces {
                break;
            }
            position += length;
        }
        position
    }
}

/// Judges forgive white space at the end of a line, and no other.
fn spacing(actual: &[u8], expected: &[u8]) -> Option<Layout> {
    let breaks = |gap: &[u8]| gap.iter().filter(|&&byte| byte == b'\n').count();
    let is_break = |&byte: &u8| byte == b'\n';
    if breaks(actual) != breaks(expected) {
        Some(Layout::LineBreaks)
    } else if actual.rsplit(is_break).next() != expected.rsplit(is_break).next() {
        Some(Layout::Spaces)
    } else {
        None
    }
}

/// The last line break may be missing, but a blank last line counts in the actual answer.
fn ending(actual: &[u8], expected: &[u8]) -> Option<Layout> {
    let lines = actual.lines().count();
    (lines > 1 && lines != expected.lines().count()).then_some(Layout::LineBreaks)
}

/// The smaller of the absolute and the relative error, if both words are numbers.
fn error(actual: &[u8], expected: &[u8]) -> Option<f64> {
    let number = |word: &[u8]| word.to_str().ok()?.parse::<f64>().ok().filter(|it| it.is_finite());
    let (actual, expected) = (number(actual)?, number(expected)?);
    Some((actual - expected).abs() / expected.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(actual: &str, expected: &str, tolerance: Option<f64>) -> bool {
        let leeway = Leeway { tolerance, ignores_case: false };
        matches!(compare(actual.as_ref(), expected.as_ref(), leeway), Comparison::Agree { .. })
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_for_numbers_alone() {
        for (actual, expected, is_right) in [
            ("1.5", "1.500000000000", true),
            ("Yes 0.0000009", "Yes 0", true),
            ("0.000002", "0", false),
            ("-1000000.9", "-1e6", true),
            ("1000002", "1000000", false),
            ("yes 1", "Yes 1", false),
            ("1 1", "1", false),
            ("NaN", "1", false),
            ("inf", "infinity", false),
        ] {
            assert_eq!(agree(actual, expected, Some(1e-6)), is_right, "{actual}");
        }
        assert!(!agree("1.5", "1.50", None));
    }

    #[test]
    fn only_fractions_have_last_digits() {
        assert!(rounding_error(b"a 0.33 2", b"a 0.333333 2.0").is_some());
        assert_eq!(rounding_error(b"1000001", b"1000000"), None);
        assert_eq!(rounding_error(b"0.4", b"0.333333"), None);
    }

    #[test]
    fn only_white_space_at_the_end_of_a_line_is_forgiven() {
        for (actual, expected, found) in [
            ("1 2 \r\n3", "1 2\n3\n", None),
            ("1\n", "1\n\n", None),
            ("\n", "", None),
            ("1\n2\n", "1 2\n", Some(Layout::LineBreaks)),
            ("1\n\n", "1\n", Some(Layout::LineBreaks)),
            ("\n1\n", "1\n", Some(Layout::LineBreaks)),
            ("1  2\n", "1 2\n", Some(Layout::Spaces)),
            (" 1 2\n", "1 2\n", Some(Layout::Spaces)),
            ("1\n\t2\n", "1\n2\n", Some(Layout::Spaces)),
            ("1 2\n", "1\u{3000}2\n", Some(Layout::Spaces)),
        ] {
            let comparison = compare(actual.as_ref(), expected.as_ref(), Leeway::default());
            let Comparison::Agree { layout } = comparison else { panic!("{actual:?}") };
            assert_eq!(layout.map(|(layout, _)| layout), found, "{actual:?}");
        }
    }
}
