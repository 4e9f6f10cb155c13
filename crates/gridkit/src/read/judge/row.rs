//! Words to cells, and what can be wrong with a row.

use crate::{Cell, Error, Pos};

/// Appends the cells of a word that begins at `place`. `respell` gets each character that is no
/// symbol, and may know a cell for it.
pub fn push_cells<T: Cell>(
    cells: &mut Vec<T>,
    word: &str,
    place: Pos,
    respell: fn(u8) -> Option<T>,
) -> Result<(), Error> {
    // Exact symbols take two loops without a branch, which vectorise.
    let is_symbol = |byte: u8| byte.is_ascii() & T::from_symbol(byte).is_some();
    let is_exact = word.bytes().fold(true, |all, byte| all & is_symbol(byte));
    let first = word.bytes().next().and_then(T::from_symbol);
    if let (true, Some(first)) = (is_exact, first) {
        cells.extend(word.bytes().map(|byte| T::from_symbol(byte).unwrap_or(first)));
        return Ok(());
    }
    for (col, symbol) in (place.col..).zip(word.chars()) {
        let byte = symbol.is_ascii().then_some(symbol as u8);
        match byte.and_then(T::from_symbol).or_else(|| byte.and_then(respell)) {
            Some(cell) => cells.push(cell),
            None => return Err(unknown_symbol::<T>(Pos::new(place.row, col), symbol)),
        }
    }
    Ok(())
}

fn unknown_symbol<T: Cell>(place: Pos, symbol: char) -> Error {
    let known: Vec<char> = T::SYMBOLS.iter().map(|&(symbol, _)| symbol.into()).collect();
    let expected = if known.is_empty() { "ASCII".into() } else { format!("one of {known:?}") };
    Error::new(place, format!("{symbol:?}"), expected)
}

pub fn missing_row(row: usize, size: Pos) -> Error {
    Error::new(format!("row {}", row + 1), "the end of the input", format!("{} rows", size.row))
}

pub fn wrong_length(row: usize, length: usize, size: Pos) -> Error {
    Error::new(format!("row {}", row + 1), format!("length {length}"), size.col)
}
