//! Step 1: pair off the runs of floor, 64 cells at a time.

use crate::board::{Board, Tile};
use gridkit::Axis;

/// The floor, a bit a cell, with walls around it. Cell (row, col) is `(row + 1) * stride + col`.
pub struct Floor {
    pub bits: Vec<u64>,
    /// A power of two.
    pub stride: usize,
    pub start: usize,
}

impl Floor {
    pub fn new(board: &Board) -> Floor {
        let words = (board.grid.width() / 64 + 1).next_power_of_two();
        let mut bits = vec![0; words * (board.grid.height() + 2)];
        for (packed, row) in bits.chunks_mut(words).skip(1).zip(board.grid.rows()) {
            packed.iter_mut().zip(row.chunks(64)).for_each(|(word, tiles)| *word = pack(tiles));
        }
        let stride = 64 * words;
        Floor { bits, stride, start: (board.start.row + 1) * stride + board.start.col }
    }
}

fn pack(tiles: &[Tile]) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(tiles).for_each(|(flag, &tile)| *flag = u8::from(tile != Tile::Wall));
    (0..8).fold(0, |word, byte| {
        let mut eight = [0; 8];
        eight.copy_from_slice(&flags[8 * byte..][..8]);
        // The product gathers the low bits of eight bytes in its top byte.
        word | (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * byte))
    })
}

pub fn bit(words: &[u64], cell: usize) -> usize {
    (words[cell / 64] >> (cell % 64)) as usize & 1
}

/// Cells `first`, `first + step` and so on.
#[derive(Clone, Copy)]
pub struct Run {
    pub axis: Axis,
    pub first: usize,
    pub step: usize,
    pub length: usize,
}

impl Run {
    pub fn cell(self, offset: usize) -> usize {
        self.first + offset * self.step
    }

    pub fn offset(self, cell: usize) -> Option<usize> {
        // The rotation divides, and turns any remainder into a huge number.
        let offset = cell.wrapping_sub(self.first).rotate_right(self.step.trailing_zeros());
        (offset < self.length).then_some(offset)
    }
}

/// The links along one axis.
pub struct Links<'a> {
    floor: &'a Floor,
    axis: Axis,
    /// A cell that counts as a wall here: the start, unless the first move is along this axis.
    gap: usize,
    pub step: usize,
    /// The cells at an even offset in their run. They link right or down, and the others back.
    pub leads: Vec<u64>,
}

impl<'a> Links<'a> {
    pub fn new(floor: &'a Floor, axis: Axis, first: Axis) -> Self {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let gap = if axis == first { 0 } else { floor.start };
        let step = [1, floor.stride][axis as usize];
        let mut links = Links { floor, axis, gap, step, leads: vec![0; floor.bits.len()] };
        for word in floor.stride / 64..floor.bits.len() {
            let mut free = links.open(word) & !links.before(&links.leads, word);
            if axis == Axis::Horizontal {
                // Adding a run's lowest bit clears the run. Do so where that bit is even; of
                // those runs keep the even bits, and of the others the odd bits.
                let begins = free & !(free << 1);
                free &= EVEN ^ free.wrapping_add(begins & EVEN);
            }
            links.leads[word] = free;
        }
        links
    }

    fn open(&self, word: usize) -> u64 {
        self.floor.bits[word] & !(u64::from(word == self.gap / 64) << (self.gap % 64))
    }

    /// For each cell of a word, the bit one step back.
    fn before(&self, bits: &[u64], word: usize) -> u64 {
        match self.axis {
            Axis::Horizontal => (bits[word] << 1) | (bits[word - 1] >> 63),
            Axis::Vertical => bits[word - self.step / 64],
        }
    }

    /// For each cell, the bit at the other end of its link.
    pub fn at_partner(&self, bits: &[u64]) -> Vec<u64> {
        let (row, mut result) = (self.floor.stride / 64, vec![0; bits.len()]);
        for word in row..bits.len() - row {
            let after = match self.axis {
                Axis::Horizontal => (bits[word] >> 1) | (bits[word + 1] << 63),
                Axis::Vertical => bits[word + row],
            };
            let leads = self.leads[word];
            result[word] = (leads & after) | (!leads & self.before(bits, word));
        }
        result
    }

    pub fn partner(&self, cell: usize) -> usize {
        cell - self.step + 2 * self.step * bit(&self.leads, cell)
    }

    /// A run is odd if a wall follows its last lead.
    pub fn odd_runs(&self) -> impl Iterator<Item = Run> + '_ {
        let (axis, step) = (self.axis, self.step);
        let is_open = move |cell: usize| self.open(cell / 64) >> (cell % 64) & 1 == 1;
        (self.floor.stride / 64..self.leads.len())
            .filter(move |&word| self.before(&self.leads, word) & !self.open(word) != 0)
            .flat_map(|word| 64 * word..64 * word + 64)
            .filter(move |&cell| bit(&self.leads, cell - step) == 1 && !is_open(cell))
            .map(move |wall| {
                let length = (1..).take_while(|back| is_open(wall - back * step)).count();
                Run { axis, first: wall - length * step, step, length }
            })
    }
}
