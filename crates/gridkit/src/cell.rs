//! How a cell is spelled in the input.

/// A type whose values are written as one ASCII character each.
///
/// A local build also accepts an input whose letters are all in the other case.
///
/// ```
/// use gridkit::Cell;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Tile { Floor, Wall }
///
/// impl Cell for Tile {
///     const SYMBOLS: &'static [(u8, Tile)] = &[(b'.', Tile::Floor), (b'#', Tile::Wall)];
/// }
///
/// assert_eq!(Tile::from_symbol(b'#'), Some(Tile::Wall));
/// assert_eq!(Tile::Floor.symbol(), '.');
/// ```
pub trait Cell: Copy + PartialEq + 'static {
    /// Every symbol with its value. A type with too many to list, as `char` is, leaves this empty
    /// and overrides both methods.
    const SYMBOLS: &'static [(u8, Self)];

    /// The value that exactly this byte stands for. It has no early exit, so that a loop over
    /// a row vectorises.
    fn from_symbol(byte: u8) -> Option<Self> {
        let pick = |found, &(known, cell)| if byte == known { Some(cell) } else { found };
        Self::SYMBOLS.iter().fold(None, pick)
    }

    /// The symbol of this value, or `?` if it has none.
    fn symbol(self) -> char {
        let entry = Self::SYMBOLS.iter().find(|&&(_, cell)| cell == self);
        entry.map_or('?', |&(symbol, _)| symbol.into())
    }
}

/// Any visible ASCII character, for boards of letters or digits.
impl Cell for char {
    const SYMBOLS: &'static [(u8, char)] = &[];

    fn from_symbol(byte: u8) -> Option<char> {
        byte.is_ascii_graphic().then_some(byte as char)
    }

    fn symbol(self) -> char {
        self
    }
}

/// The same characters as the bytes that were written, like proconio's `Bytes`. A cell takes one
/// byte, where a `char` takes four. It is never a number: `10 20` may be two rows of digits.
///
/// ```
/// # use gridkit::{Input, Square, at};
/// let read = |source: &mut Input| {
///     proconio::input! { from source, digits: Square<u8> }
///     digits
/// };
/// let (digits, _) = gridkit::parse(&b"2\n12\n34\n"[..], read).unwrap();
/// assert_eq!(digits[at(1, 0)] - b'0', 3);
/// ```
impl Cell for u8 {
    const SYMBOLS: &'static [(u8, u8)] = &[];

    fn from_symbol(byte: u8) -> Option<u8> {
        byte.is_ascii_graphic().then_some(byte)
    }

    fn symbol(self) -> char {
        self.into()
    }
}
