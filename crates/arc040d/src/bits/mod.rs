//! A set of cells that takes one bit for each, so that one operation works on 64 cells at once.
//!
//! The examples in here write a word's bits as cells lie on the board: the lowest on the left.

mod bit;
mod double_step;
mod pack;
mod pairs;

pub use self::bit::{Bit, Step};
pub use self::double_step::DoubleStep;
use gridkit::{Axis, Pos};

const WORD: usize = 64;

/// A set of cells of a square board. An empty row lies above and below the board, and an empty bit
/// ends each row, so every cell has four neighbours to look at.
#[derive(Clone)]
pub struct BitBoard {
    size: usize,
    words_in_row: usize,
    words: Vec<u64>,
}

impl BitBoard {
    /// An empty set.
    pub fn new(size: usize) -> BitBoard {
        let words_in_row = size / WORD + 1;
        BitBoard { size, words_in_row, words: vec![0; words_in_row * (size + 2)] }
    }

    /// The board's side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The bit that stands for a position. It is the same in every set of this size.
    pub fn bit(&self, pos: Pos) -> Bit {
        Bit((pos.row + 1) * self.words_in_row * WORD + pos.col)
    }

    #[cfg(feature = "local")]
    pub fn pos(&self, cell: Bit) -> Pos {
        let row_length = self.words_in_row * WORD;
        Pos::new(cell.0 / row_length - 1, cell.0 % row_length)
    }

    /// The way to the next cell on the right, or below.
    pub fn step(&self, axis: Axis) -> Step {
        match axis {
            Axis::Horizontal => Step(1),
            Axis::Vertical => Step(self.words_in_row * WORD),
        }
    }

    pub fn has(&self, cell: Bit) -> bool {
        self.words[cell.word()] & cell.mask() != 0
    }

    pub fn insert(&mut self, cell: Bit) {
        self.words[cell.word()] |= cell.mask();
    }

    pub fn remove(&mut self, cell: Bit) {
        self.words[cell.word()] &= !cell.mask();
    }

    /// How many cells it holds.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells of this set whose next cell is not in `other`, in reading order.
    pub fn not_followed_by<'a>(
        &'a self,
        other: &'a BitBoard,
        axis: Axis,
    ) -> impl Iterator<Item = Bit> + 'a {
        self.indices()
            .map(move |index| (index, self.words[index] & !other.next_bits(index, axis)))
            .filter(|&(_, found)| found != 0)
            .flat_map(|(index, found)| {
                let cells = (index * WORD..(index + 1) * WORD).map(Bit);
                cells.filter(move |cell| found & cell.mask() != 0)
            })
    }

    /// The words of the board itself, without the empty rows.
    fn indices(&self) -> std::ops::Range<usize> {
        self.words_in_row..self.words.len() - self.words_in_row
    }

    /// For each cell of a word, the bit of the cell before it.
    fn previous_bits(&self, index: usize, axis: Axis) -> u64 {
        match axis {
            Axis::Horizontal => (self.words[index] << 1) | (self.words[index - 1] >> (WORD - 1)),
            Axis::Vertical => self.words[index - self.words_in_row],
        }
    }

    /// For each cell of a word, the bit of the cell after it.
    fn next_bits(&self, index: usize, axis: Axis) -> u64 {
        match axis {
            Axis::Horizontal => (self.words[index] >> 1) | (self.words[index + 1] << (WORD - 1)),
            Axis::Vertical => self.words[index + self.words_in_row],
        }
    }
}
