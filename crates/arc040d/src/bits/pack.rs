//! Packs a row that has one byte for each cell into one bit for each.

use super::{BitBoard, WORD};

impl BitBoard {
    /// Makes a row hold the cells whose tiles pass the test.
    pub fn set_row<T: Copy>(&mut self, row: usize, tiles: &[T], test: impl Fn(T) -> bool) {
        let words = &mut self.words[(row + 1) * self.words_in_row..];
        for (word, tiles) in words.iter_mut().zip(tiles.chunks(WORD)) {
            let mut flags = [0; WORD];
            for (flag, &tile) in flags.iter_mut().zip(tiles) {
                *flag = u8::from(test(tile));
            }
            let mut packed = [0; WORD / 8];
            for (byte, eight_flags) in packed.iter_mut().zip(flags.chunks_exact(8)) {
                *byte = gather_flags(eight_flags);
            }
            *word = u64::from_le_bytes(packed);
        }
    }
}

/// Turns eight bytes, each 0 or 1, into the eight bits of one byte.
///
/// Multiplying adds up shifted copies. Each copy here lies seven bits beyond the last, so no two
/// flags collide, and each copy brings one flag into the top byte. With three flags in fields of
/// three bits:
///
/// ```text
/// moved by 2    ..a ..b ..c
/// moved by 4    ... .a. .b.
/// moved by 6    ... ... a..
/// sum           ..a .ab abc      the last field is the result
/// ```
fn gather_flags(eight_flags: &[u8]) -> u8 {
    const EVERY_SEVENTH_BIT: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    bytes.copy_from_slice(eight_flags);
    let sum = u64::from_le_bytes(bytes).wrapping_mul(EVERY_SEVENTH_BIT);
    let [.., top_byte] = sum.to_le_bytes();
    top_byte
}
