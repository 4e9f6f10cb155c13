//! Words to cells, and what can be wrong with a row.

use crate::{Cell, Error, Pos};

/// Appends a row that is one word.
pub fn append<T: Cell>(
    cells: &mut Vec<T>,
    word: Option<&str>,
    index: usize,
    size: Pos,
) -> Result<(), Error> {
    let place = || format!("row {}", index + 1);
    let Some(word) = word else {
        return Err(Error::new(place(), "the end of the input", format!("{} rows", size.row)));
    };
    // Both loops over the word have no branch, so that they vectorise.
    if !word.bytes().fold(true, |all, byte| all & is_symbol::<T>(byte)) {
        return Err(unknown_symbol::<T>(word, index));
    }
    if word.len() != size.col {
        let may_be_spaced = index == 0 && word.len() == 1;
        let hint =
            if may_be_spaced { " (`words` reads cells with spaces between them)" } else { "" };
        let expected = format!("{}{hint}", size.col);
        return Err(Error::new(place(), format!("length {}", word.len()), expected));
    }
    if let Some(first) = word.bytes().next().and_then(T::from_symbol) {
        cells.extend(word.bytes().map(|byte| T::from_symbol(byte).unwrap_or(first)));
    }
    Ok(())
}

fn is_symbol<T: Cell>(byte: u8) -> bool {
    byte.is_ascii() & T::from_symbol(byte).is_some()
}

fn unknown_symbol<T: Cell>(word: &str, row: usize) -> Error {
    let col = word.bytes().take_while(|&byte| is_symbol::<T>(byte)).count();
    let found = word[col..].chars().next().unwrap_or_default();
    let known: Vec<char> = T::SYMBOLS.iter().map(|&(byte, _)| byte.into()).collect();
    let expected = if known.is_empty() { "ASCII".into() } else { format!("one of {known:?}") };
    Error::new(Pos::new(row, col), format!("{found:?}"), expected)
}
