//! Words to a checked grid.

use super::{Cell, Error, Grid, Pos, input::latest_line, report::quote, warn};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;
use std::marker::PhantomData;
use std::mem::replace;

pub(super) const MAX_SIZE: usize = 10_000;

/// Reads `N`, then `N` rows of `N` cells, as a `Result<Grid<T>, Error>`.
///
/// ```
/// # use gridkit::{Input, Square};
/// let read = |source: &mut Input| {
///     proconio::input! { from source, grid: Square<char> }
///     grid
/// };
/// let error = gridkit::parse(&b"2\nab\nc\n"[..], read).unwrap_err();
/// assert_eq!(error.to_string(), "row 2: found length 1, expected 2");
/// ```
pub struct Square<T>(PhantomData<T>);

/// Reads `H W`, then `H` rows of `W` cells, as a `Result<Grid<T>, Error>`. The [crate]'s
/// introduction has an example.
pub struct Rectangle<T>(PhantomData<T>);

/// Reads rows alone, as a `Result<Grid<T>, Error>`, for an input with something else between the
/// size and the board.
///
/// ```
/// # use gridkit::{Checked, Input, Pos1, Rows};
/// let read = |source: &mut Input| {
///     proconio::input! {
///         from source,
///         height: Checked<usize>, width: Checked<usize>, start: Pos1,
///         grid: with Rows::<char>::new(height?, width?),
///     }
///     Ok((start?, grid?))
/// };
/// let ((start, grid), _) = gridkit::parse(&b"1 3\n1 2\nabc\n"[..], read).unwrap();
/// assert_eq!(grid[start], 'b');
/// ```
pub struct Rows<T>(Pos, PhantomData<T>);

impl<T> Rows<T> {
    /// Reading fails unless both sides are from 1 to 10,000.
    pub fn new(height: usize, width: usize) -> Self {
        Rows(Pos::new(height, width), PhantomData)
    }
}

impl<T: Cell> Readable for Square<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_sized(source, 1)
    }
}

impl<T: Cell> Readable for Rectangle<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_sized(source, 2)
    }
}

impl<T: Cell> RuntimeReadable for Rows<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let size = Pos::new(side(&self.0.row.to_string())?, side(&self.0.col.to_string())?);
        read_rows(source, size, None)
    }
}

/// Reads a size of `count` numbers, then the rows. A heading may hold numbers too, so the size
/// must begin its line, or else stand right before a row of that length.
fn read_sized<T: Cell, R: BufRead>(
    source: &mut impl Source<R>,
    count: usize,
) -> Result<Grid<T>, Error> {
    let (mut words, mut first) = (Vec::<String>::new(), None);
    let (mut numbers, mut begin_line, mut line) = (0, true, 0);
    while !begin_line || numbers < count {
        let Some(word) = source.next_token().filter(|_| words.len() < 30) else {
            let found = if words.is_empty() { "nothing".into() } else { quote(&words.join(" ")) };
            let expected = ["the size N", "the size H W"][count - 1];
            return Err(Error::new("start of the input", found, expected));
        };
        if replace(&mut line, latest_line()) != line && !begin_line && is_number(word) {
            (numbers, begin_line) = (0, true);
        }
        if is_number(word) {
            numbers += 1;
        } else if numbers >= count && is_first_row::<T>(word, &words) {
            first = Some(word.to_owned());
            break;
        } else {
            (numbers, begin_line) = (0, false);
        }
        words.push(word.chars().take(99).collect());
    }
    let (heading, size) = words.split_at(words.len() - count);
    if !heading.is_empty() {
        warn(format!("ignored the heading {}", quote(&heading.join(" "))));
    }
    read_rows(source, Pos::new(side(&size[0])?, side(&size[count - 1])?), first.as_deref())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|b| b.is_ascii_digit())
}

/// The end of a heading such as `## Sample 2 ##` is no row.
fn is_first_row<T: Cell>(word: &str, before: &[String]) -> bool {
    let fits = word.len() > 1 && before.last() == Some(&word.len().to_string());
    fits && word != before[0] && word.chars().all(|c| cell::<T>(c).is_some())
}

fn side(word: &str) -> Result<usize, Error> {
    let side = word.parse().ok().filter(|side| (1..=MAX_SIZE).contains(side));
    side.ok_or_else(|| Error::new("the size", quote(word), format!("1 to {MAX_SIZE}")))
}

/// A row is one word, or several on one line; such loose cells run on into the next row only if
/// the whole board is on that line. `first` is a word that was read already.
fn read_rows<T: Cell, R: BufRead>(
    source: &mut impl Source<R>,
    size: Pos,
    mut first: Option<&str>,
) -> Result<Grid<T>, Error> {
    let Pos { row: height, col: width } = size;
    let mut cells = Vec::with_capacity(height * width);
    // The next cell's column, the latest word's line, and where that line's loose cells began.
    let (mut col, mut line, mut begin) = (0, 0, 0);
    let wrong_length = |begin: usize, end: usize| {
        Error::new(format!("row {}", begin / width + 1), format!("length {}", end - begin), width)
    };
    while cells.len() < height * width {
        let word = first.take().or_else(|| source.next_token()).unwrap_or("");
        let previous = replace(&mut line, latest_line());
        let (done, whole) = (cells.len(), word.len() == width);
        if word.is_empty() || whole || line != previous {
            if col > 0 || done - begin > width {
                return Err(wrong_length(begin, done));
            }
            begin = done;
        }
        if word.is_empty() {
            let place = format!("row {}", done / width + 1);
            return Err(Error::new(place, "the end of the input", format!("{height} rows")));
        }
        push_cells(&mut cells, word).map_err(|found| {
            let place = Pos::new(done / width, col + cells.len() - done);
            let symbols: Vec<char> = T::SYMBOLS.iter().map(|entry| entry.0 as char).collect();
            let expected =
                if symbols.is_empty() { "ASCII".into() } else { format!("one of {symbols:?}") };
            Error::new(place, format!("{found:?}"), expected)
        })?;
        col += word.len();
        if col > width || (begin > 0 && cells.len() - begin > width) {
            return Err(wrong_length(begin, cells.len()));
        }
        if col == width {
            col = 0;
        }
        if whole {
            begin = cells.len();
        }
    }
    Ok(Grid { size, cells })
}

/// Appends a word's cells, up to the first unknown character. Exact symbols take two loops without
/// a branch, which vectorise.
fn push_cells<T: Cell>(cells: &mut Vec<T>, word: &str) -> Result<(), char> {
    let exact = word.bytes().fold(true, |all, b| all & T::from_symbol(b).is_some());
    if exact && !T::SYMBOLS.is_empty() {
        cells.extend(word.bytes().map(|b| T::from_symbol(b).unwrap_or(T::SYMBOLS[0].1)));
    } else {
        for c in word.chars() {
            cells.push(cell(c).ok_or(c)?);
        }
    }
    Ok(())
}

fn cell<T: Cell>(c: char) -> Option<T> {
    let cases = [c, c.to_ascii_lowercase(), c.to_ascii_uppercase()];
    cases.iter().find_map(|&c| T::from_symbol(c as u8).filter(|_| c.is_ascii()))
}
