//! Step 1: pair off the runs of floor, 64 cells at a time.

use crate::board::{Board, Tile};
use gridkit::Axis;

/// The floor, a bit a cell, with a wall around it. Cell (row, col) is `(row + 1) * stride + col`.
pub struct Floor {
    pub bits: Vec<u64>,
    pub stride: usize,
    pub start: usize,
}

impl Floor {
    pub fn new(board: &Board) -> Floor {
        let words = board.grid.width() / 64 + 1;
        let mut bits = vec![0; words * (board.grid.height() + 2)];
        for (packed, row) in bits.chunks_mut(words).skip(1).zip(board.grid.rows()) {
            for (word, tiles) in packed.iter_mut().zip(row.chunks(64)) {
                *word = pack(tiles);
            }
        }
        let stride = 64 * words;
        Floor { bits, stride, start: (board.start.row + 1) * stride + board.start.col }
    }
}

fn pack(tiles: &[Tile]) -> u64 {
    let mut flags = [[0; 8]; 8];
    for (flag, &tile) in flags.iter_mut().flatten().zip(tiles) {
        *flag = u8::from(tile != Tile::Wall);
    }
    // The product gathers the low bits of eight bytes in its top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(flags.map(gather))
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

    pub fn offset(self, cell: usize) -> usize {
        (cell - self.first) / self.step
    }
}

/// The links along one axis.
pub struct Links {
    axis: Axis,
    step: usize,
    /// The cells that take part.
    linked: Vec<u64>,
    /// Of those, the ones at an even offset in their run: they link right or down.
    leads: Vec<u64>,
}

impl Links {
    /// Pairs off each run from its beginning. The start has a link only on the axis `first`.
    pub fn new(floor: &Floor, axis: Axis, first: Axis) -> Links {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let step = if axis == Axis::Horizontal { 1 } else { floor.stride };
        let (linked, leads) = (floor.bits.clone(), vec![0; floor.bits.len()]);
        let mut links = Links { axis, step, linked, leads };
        if axis != first {
            links.unlink(floor.start);
        }
        for word in floor.stride / 64..floor.bits.len() {
            let mut free = links.linked[word] & !links.followers(word);
            if axis == Axis::Horizontal {
                // Adding a run's lowest bit clears it. Do so where that bit is even; of those
                // runs keep the even bits, and of the others the odd bits.
                let begins = free & !(free << 1);
                free &= EVEN ^ free.wrapping_add(begins & EVEN);
            }
            links.leads[word] = free;
        }
        links
    }

    /// The cells of a word that come right after a lead.
    fn followers(&self, word: usize) -> u64 {
        match self.axis {
            Axis::Horizontal => (self.leads[word] << 1) | (self.leads[word - 1] >> 63),
            Axis::Vertical => self.leads[word - self.step / 64],
        }
    }

    /// A run is odd if a wall follows its last lead.
    pub fn odd_runs(&self) -> impl Iterator<Item = Run> + '_ {
        let (axis, step) = (self.axis, self.step);
        (1 + step / 64..self.leads.len())
            .map(move |word| (word, self.followers(word) & !self.linked[word]))
            .filter(|&(_, walls)| walls != 0)
            .flat_map(|(word, walls)| {
                (64 * word..).take(64).filter(move |&c| bit(&[walls], c % 64) == 1)
            })
            .map(move |wall| {
                let length = (1..).take_while(|n| bit(&self.linked, wall - n * step) == 1).count();
                Run { axis, first: wall - length * step, step, length }
            })
    }

    pub fn unlink(&mut self, cell: usize) {
        self.linked[cell / 64] &= !(1 << (cell % 64));
    }

    /// The other end of a cell's link. Arithmetic picks the side: a branch would be mispredicted.
    pub fn partner(&self, cell: usize) -> Option<usize> {
        let jump = (2 * self.step) & bit(&self.leads, cell).wrapping_neg();
        (bit(&self.linked, cell) == 1).then(|| cell - self.step + jump)
    }
}

fn bit(words: &[u64], cell: usize) -> usize {
    (words[cell / 64] >> (cell % 64)) as usize & 1
}
