//! Step 1: pair off the runs of floor.

use crate::bits::{Bit, BitBoard, Step};
use crate::board::Board;
use gridkit::Axis;

/// The forced links and the one odd run, once the first move's axis is chosen.
pub struct Pairing<'a> {
    pub first: Axis,
    horizontal: Links<'a>,
    vertical: Links<'a>,
    pub odd_run: Run,
}

impl<'a> Pairing<'a> {
    /// `None` if several runs are odd.
    pub fn new(board: &'a Board, first: Axis) -> Option<Self> {
        let horizontal = Links::new(board, Axis::Horizontal, first);
        let vertical = Links::new(board, Axis::Vertical, first);
        let odd_runs: Vec<Run> = horizontal.odd_runs().chain(vertical.odd_runs()).take(2).collect();
        match odd_runs[..] {
            [odd_run] => Some(Pairing { first, horizontal, vertical, odd_run }),
            _ => None,
        }
    }

    /// The cells that link to the next one on this axis.
    pub fn leads(&self, axis: Axis) -> &BitBoard {
        match axis {
            Axis::Horizontal => &self.horizontal.leads,
            Axis::Vertical => &self.vertical.leads,
        }
    }

    /// The cell that this one is linked to, on one axis. Along the odd run, that is not forced.
    pub fn partner(&self, cell: Bit, axis: Axis) -> Bit {
        let leads = self.leads(axis);
        cell.moved(leads.step(axis), leads.has(cell))
    }
}

/// The links along one axis.
pub struct Links<'a> {
    axis: Axis,
    /// The cells that need a link on this axis.
    floor: &'a BitBoard,
    /// Those at an even offset in their run. They link to the next cell, and the others back.
    leads: BitBoard,
}

impl<'a> Links<'a> {
    pub fn new(board: &'a Board, axis: Axis, first: Axis) -> Self {
        // The start has one link only.
        let floor = if axis == first { &board.floor } else { &board.floor_without_start };
        let leads = floor.even_offsets(axis);
        Links { axis, floor, leads }
    }

    /// A run has an odd length if its last cell is at an even offset.
    pub fn odd_runs(&self) -> impl Iterator<Item = Run> + '_ {
        let lasts = self.leads.not_followed_by(self.floor, self.axis);
        lasts.map(move |last| self.run_up_to(last))
    }

    fn run_up_to(&self, last: Bit) -> Run {
        let step = self.floor.step(self.axis);
        let mut run = Run { axis: self.axis, step, first: last, length: 1 };
        while self.floor.has(run.first.back(step)) {
            run.first = run.first.back(step);
            run.length += 1;
        }
        run
    }
}

/// A line of floor between two walls.
#[derive(Clone, Copy)]
pub struct Run {
    pub axis: Axis,
    step: Step,
    first: Bit,
    pub length: usize,
}

impl Run {
    pub fn cell(self, offset: usize) -> Bit {
        self.first.ahead(self.step, offset)
    }

    /// `None` if the cell is not in this run.
    pub fn offset_of(self, cell: Bit) -> Option<usize> {
        self.first.steps_to(cell, self.step).filter(|&offset| offset < self.length)
    }
}
