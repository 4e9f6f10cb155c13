//! Follow the forced links, and walk no cell twice.
//!
//! The two pairings differ only at the start and along their odd runs. Call those cells *stops*,
//! and the way from one stop to the next a *leg*. A leg that passes any other cell is the same in
//! both pairings, so the second takes it from memory.

use crate::bits::{BitBoard, Cell, DoubleStep};
use crate::board::Board;
use crate::links::Pairing;
use gridkit::Axis;

/// What the walks of both pairings share.
pub struct Trails {
    stops: BitBoard,
    legs: Vec<Leg>,
}

/// A stop, and the axis of one of its links.
#[derive(Clone, Copy, PartialEq)]
struct Exit {
    stop: Cell,
    axis: Axis,
}

#[derive(Clone, Copy)]
struct Leg {
    from: Exit,
    to: Exit,
    moves: usize,
}

impl Trails {
    pub fn new(board: &Board, pairings: &[Option<Pairing>]) -> Trails {
        let mut stops = BitBoard::new(board.floor.size());
        stops.insert(board.start);
        for run in pairings.iter().flatten().map(|pairing| pairing.odd_run) {
            for offset in 0..run.length {
                stops.insert(run.cell(offset));
            }
        }
        Trails { stops, legs: Vec::new() }
    }

    /// A leg that was walked before, in either direction. There are O(N) of them.
    fn recall(&self, from: Exit) -> Option<Leg> {
        let leg = self.legs.iter().find(|leg| leg.from == from || leg.to == from)?;
        let to = if leg.from == from { leg.to } else { leg.from };
        Some(Leg { from, to, moves: leg.moves })
    }
}

/// Walks the links of one pairing.
pub struct Walker<'a> {
    pairing: &'a Pairing<'a>,
    double_step: DoubleStep<'a>,
    trails: &'a mut Trails,
}

impl<'a> Walker<'a> {
    pub fn new(pairing: &'a Pairing, trails: &'a mut Trails) -> Self {
        let double_step = DoubleStep::new(&pairing.horizontal.leads, &pairing.vertical.leads);
        Walker { pairing, double_step, trails }
    }

    /// Follows the stretch that leaves a stop on this axis. Returns its far end's offset in the odd
    /// run, and the number of its cells.
    pub fn walk_to_odd_run(&mut self, stop: Cell, axis: Axis) -> (usize, usize) {
        let mut from = Exit { stop, axis };
        let mut cells = 1;
        loop {
            let Leg { to, moves, .. } = self.leg(from);
            cells += moves;
            if let Some(offset) = self.pairing.odd_run.offset_of(to.stop) {
                return (offset, cells);
            }
            from = Exit { stop: to.stop, axis: to.axis.other() };
        }
    }

    fn leg(&mut self, from: Exit) -> Leg {
        let next = self.pairing.partner(from.stop, from.axis);
        if self.trails.stops.has(next) {
            return Leg { from, to: Exit { stop: next, axis: from.axis }, moves: 1 };
        }
        if let Some(leg) = self.trails.recall(from) {
            return leg;
        }
        let leg = match from.axis {
            Axis::Horizontal => self.finish_leg(from, from.stop, 0),
            Axis::Vertical => self.finish_leg(from, next, 1),
        };
        self.trails.legs.push(leg);
        leg
    }

    /// Goes on from a cell that `moves` moves have reached. The next move is horizontal.
    fn finish_leg(&self, from: Exit, mut cell: Cell, mut moves: usize) -> Leg {
        let stops = &self.trails.stops;
        loop {
            let (beside, beyond) = self.double_step.from(cell);
            if stops.has(beside) {
                let to = Exit { stop: beside, axis: Axis::Horizontal };
                return Leg { from, to, moves: moves + 1 };
            }
            moves += 2;
            if stops.has(beyond) {
                return Leg { from, to: Exit { stop: beyond, axis: Axis::Vertical }, moves };
            }
            cell = beyond;
        }
    }
}
