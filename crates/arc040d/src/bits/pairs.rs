//! Finds every second cell of each run of floor, without a loop over the cells.

use super::{BitBoard, WORD};
use gridkit::Axis;

impl BitBoard {
    /// The cells at offsets 0, 2, 4 and so on in their runs. A cell is one of them unless the cell
    /// before it is.
    pub fn even_offsets(&self, axis: Axis) -> BitBoard {
        let mut evens = BitBoard::new(self.size);
        match axis {
            Axis::Horizontal => {
                let mut before = 0;
                for (even, &word) in evens.words.iter_mut().zip(&self.words) {
                    // If the word before ends at an even offset, this one cannot begin at one.
                    *even = even_offsets_in_word(word & !(before >> (WORD - 1)));
                    before = *even;
                }
            }
            Axis::Vertical => {
                for index in self.indices() {
                    evens.words[index] = self.words[index] & !evens.previous_bits(index, axis);
                }
            }
        }
        evens
    }
}

/// The first, third, fifth and so on of each run of ones.
///
/// A run that begins in an even column keeps its even columns, and any other its odd ones. Addition
/// tells them apart, because adding a run's first bit carries through the run and clears it.
///
/// ```text
/// column          01234567
/// runs            111..111
/// even_firsts     1.......
/// sum             ...1.111
/// begin_even      111.....
/// begin_odd       .....111
/// result          1.1..1.1
/// ```
fn even_offsets_in_word(runs: u64) -> u64 {
    const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
    let firsts = runs & !(runs << 1);
    let even_firsts = firsts & EVEN_COLUMNS;
    let sum = runs.wrapping_add(even_firsts);
    let begin_even = runs & !sum;
    let begin_odd = runs & sum;
    (begin_even & EVEN_COLUMNS) | (begin_odd & !EVEN_COLUMNS)
}
