//! Steps 2 and 3: choose the end so that the links form one route.

use crate::board::Board;
use crate::links::{Floor, Links, Run, bit};
use gridkit::Axis;
use std::fmt;

#[cfg_attr(not(feature = "local"), allow(dead_code))]
pub enum Outcome {
    /// The first move's axis, and the last cell's offset in the odd run.
    Possible(Axis, usize),
    /// What stops a horizontal and a vertical first move.
    Impossible([Obstacle; 2]),
}

#[derive(Clone, Copy)]
pub enum Obstacle {
    OddRuns,
    ForcedLoop,
    LoopForEveryEnd,
}

pub fn solve(board: &Board) -> Outcome {
    let floor = Floor::new(board);
    let mut obstacles = [Obstacle::OddRuns; 2];
    for first in [Axis::Horizontal, Axis::Vertical] {
        match find_end(&floor, first) {
            Ok(end) => return Outcome::Possible(first, end),
            Err(obstacle) => obstacles[first as usize] = obstacle,
        }
    }
    Outcome::Impossible(obstacles)
}

fn find_end(floor: &Floor, first: Axis) -> Result<usize, Obstacle> {
    let (links, run) = force(floor, first).ok_or(Obstacle::OddRuns)?;
    let (along, across) = (&links[run.axis as usize], &links[run.axis.other() as usize]);
    let turns = along.at_partner(&across.leads);

    // Follows the forced links to the odd run. Returns the offset there and the number of cells.
    // One look-up gives two moves, and arithmetic picks their sides: a branch would mispredict.
    let follow = |from: usize, axis: Axis| {
        let (mut cell, mut cells) =
            if axis == run.axis { (from, 1_usize) } else { (across.partner(from), 2) };
        loop {
            if let Some(offset) = run.offset(cell) {
                return (offset, cells);
            }
            cell = along.partner(cell) + 2 * across.step * bit(&turns, cell) - across.step;
            cells += 2;
        }
    };

    // Such stretches join the start to the odd run, and the run's other cells two by two.
    let (entry, mut covered) = follow(floor.start, first);
    let mut far_end = vec![entry; run.length];
    for near in 0..run.length {
        if near != entry && far_end[near] == entry {
            let (far, cells) = follow(run.cell(near), run.axis.other());
            (far_end[near], far_end[far]) = (far, near);
            covered += cells;
        }
    }
    if covered < floor.bits.iter().map(|word| word.count_ones() as usize).sum() {
        return Err(Obstacle::ForcedLoop);
    }

    // A stretch is now one hop, so each end is tested in O(N).
    let visits_whole_run = |&end: &usize| {
        let (mut at, mut visited) = (entry, 1);
        while at != end {
            at = far_end[partner_in_run(at, end)];
            visited += 2;
        }
        visited == run.length
    };
    (0..run.length).step_by(2).find(visits_whole_run).ok_or(Obstacle::LoopForEveryEnd)
}

/// The links of both axes, and the odd run. `None` if several runs are odd.
pub fn force(floor: &Floor, first: Axis) -> Option<([Links<'_>; 2], Run)> {
    let links = [Axis::Horizontal, Axis::Vertical].map(|axis| Links::new(floor, axis, first));
    let odd: Vec<Run> = links.iter().flat_map(Links::odd_runs).take(2).collect();
    (odd.len() == 1).then(|| (links, odd[0]))
}

/// Before the end the pairs are 0-1, 2-3 and so on; after it they shift by one.
pub fn partner_in_run(offset: usize, end: usize) -> usize {
    let shift = usize::from(offset > end);
    ((offset - shift) ^ 1) + shift
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if let Outcome::Possible(..) = self { "POSSIBLE" } else { "IMPOSSIBLE" })
    }
}
