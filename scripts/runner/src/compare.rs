//! Two answers, word by word.

use std::iter::zip;

/// Whether they have the same words. With a tolerance, numbers may differ by that, absolutely or
/// relative to the expected one.
pub fn agree(actual: &str, expected: &str, tolerance: Option<f64>) -> bool {
    each_word(actual, expected, |actual, expected| {
        tolerance.is_some_and(|tolerance| is_close(actual, expected, tolerance))
    })
}

/// Whether they differ in nothing but the last digits of fractions.
pub fn differ_in_last_digits(actual: &str, expected: &str) -> bool {
    /// Enough for `0.33` against `0.333333`.
    const ROUNDING: f64 = 0.01;
    each_word(actual, expected, |actual, expected| {
        let is_fraction = |word: &str| word.contains(['.', 'e', 'E']);
        (is_fraction(actual) || is_fraction(expected)) && is_close(actual, expected, ROUNDING)
    })
}

/// Whether each line has as many words in both. A blank last line counts in the actual answer.
pub fn break_lines_alike(actual: &str, expected: &str) -> bool {
    let words_by_line = |text: &str| {
        let counts: Vec<_> = text.lines().map(|line| line.split_whitespace().count()).collect();
        if counts.is_empty() { vec![0] } else { counts }
    };
    let actual = words_by_line(actual);
    actual == words_by_line(expected) || actual == words_by_line(expected.trim_end())
}

fn each_word(actual: &str, expected: &str, may_differ: impl Fn(&str, &str) -> bool) -> bool {
    let (actual, expected) = (actual.split_whitespace(), expected.split_whitespace());
    actual.clone().count() == expected.clone().count()
        && zip(actual, expected).all(|(a, b)| a == b || may_differ(a, b))
}

fn is_close(actual: &str, expected: &str, tolerance: f64) -> bool {
    let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(actual), Some(expected)) = (number(actual), number(expected)) else { return false };
    (actual - expected).abs() <= tolerance * expected.abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(differ_in_last_digits("a 0.33 2", "a 0.333333 2.0"));
        assert!(!differ_in_last_digits("1000001", "1000000"));
        assert!(!differ_in_last_digits("0.4", "0.333333"));
    }

    #[test]
    fn line_ends_and_spaces_are_no_line_breaks() {
        for (actual, expected, is_alike) in [
            ("1  2 \r\n3", "1 2\n3\n", true),
            ("1\n", "1\n\n", true),
            ("\n", "", true),
            ("1\n2\n", "1 2\n", false),
            ("1\n\n", "1\n", false),
        ] {
            assert_eq!(break_lines_alike(actual, expected), is_alike, "{actual:?}");
        }
    }
}
