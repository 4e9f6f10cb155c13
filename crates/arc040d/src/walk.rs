//! Follows forced links from one cell until they meet the odd run again. Step 3 calls that a stretch.

use crate::bits::{Bit, BitBoard, DoubleStep};
use crate::links::Pairing;
use gridkit::Axis;

pub struct Stretch {
    /// The offset at which it meets the odd run.
    pub far_end: usize,
    pub cells: usize,
}

/// Walks the links of one pairing.
pub struct Walker<'a> {
    pairing: &'a Pairing<'a>,
    double_step: DoubleStep<'a>,
    in_odd_run: BitBoard,
}

impl<'a> Walker<'a> {
    pub fn new(pairing: &'a Pairing) -> Self {
        let run = pairing.odd_run;
        let along = pairing.leads(run.axis);
        let across = pairing.leads(run.axis.other());
        let double_step = DoubleStep::new(run.axis, along, across);
        let mut in_odd_run = BitBoard::new(along.size());
        for offset in 0..run.length {
            in_odd_run.insert(run.cell(offset));
        }
        Walker { pairing, double_step, in_odd_run }
    }

    /// Follows the stretch that leaves a cell on this axis.
    ///
    /// A move on the odd run's own axis stays in its run, so only a move across can enter the odd
    /// run. The walk therefore goes two moves at a time: along, and then across.
    pub fn walk_to_odd_run(&self, mut cell: Bit, axis: Axis) -> Stretch {
        let run = self.pairing.odd_run;
        let mut cells = 1;
        if axis != run.axis {
            cell = self.pairing.partner(cell, axis);
            cells += 1;
        }
        while !self.in_odd_run.has(cell) {
            cell = self.double_step.follow_links(cell);
            cells += 2;
        }
        let far_end = run.offset_of(cell).expect("the walk stops in the odd run");
        Stretch { far_end, cells }
    }
}
