//! The cells that a search has reached, and has yet to leave.

use crate::Pos;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A priority queue. What fits at either end of a sorted line goes there, in O(1), and only the
/// rest goes into a heap. With one price for all moves, and maybe free ones, nothing does.
#[derive(Default)]
pub struct Frontier {
    sorted: VecDeque<(u64, Pos)>,
    others: BinaryHeap<Reverse<(u64, Pos)>>,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, cost: u64, pos: Pos) {
        match (self.sorted.front(), self.sorted.back()) {
            (_, Some(last)) if cost >= last.0 => self.sorted.push_back((cost, pos)),
            (Some(first), _) if cost > first.0 => self.others.push(Reverse((cost, pos))),
            _ => self.sorted.push_front((cost, pos)),
        }
    }

    #[inline]
    pub fn pop_cheapest(&mut self) -> Option<(u64, Pos)> {
        match (self.sorted.front(), self.others.peek()) {
            (Some(first), Some(Reverse(other))) if first.0 <= other.0 => self.sorted.pop_front(),
            (_, Some(_)) => self.others.pop().map(|Reverse(other)| other),
            (_, None) => self.sorted.pop_front(),
        }
    }
}
