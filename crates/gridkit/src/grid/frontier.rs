//! The offers that a search has yet to take.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

/// An offer is kept to sixteen bytes, since the queue spends its time moving them.
#[derive(Clone, Copy)]
pub struct Offer {
    pub cost: u64,
    /// The index of the cell and the state in the search's table.
    pub pair: u32,
    /// The cell's row. The index tells it too, but only by a division.
    pub row: u32,
}

/// A priority queue. What fits at either end of a sorted line goes there, in O(1), and only the
/// rest goes into a heap. If every move has one price or is free, the heap stays empty.
#[derive(Clone, Default)]
pub struct Frontier {
    sorted: VecDeque<Offer>,
    others: BinaryHeap<Offer>,
}

impl Frontier {
    /// Most offers go to the back, so only that case stands in the caller's loop.
    #[inline(always)]
    pub fn push(&mut self, offer: Offer) {
        match self.sorted.back() {
            Some(last) if offer.cost >= last.cost => self.sorted.push_back(offer),
            _ => self.push_before_last(offer),
        }
    }

    #[inline(never)]
    fn push_before_last(&mut self, offer: Offer) {
        match self.sorted.front() {
            Some(first) if offer.cost > first.cost => self.others.push(offer),
            _ => self.sorted.push_front(offer),
        }
    }

    #[inline(always)]
    pub fn pop_cheapest(&mut self) -> Option<Offer> {
        match (self.others.peek(), self.sorted.front()) {
            (None, _) => self.sorted.pop_front(),
            (Some(other), Some(first)) if first.cost <= other.cost => self.sorted.pop_front(),
            (Some(_), _) => self.others.pop(),
        }
    }
}

/// Offers are ordered by cost alone. The cheaper is the greater, since a heap gives that first.
impl Ord for Offer {
    #[inline]
    fn cmp(&self, other: &Offer) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl PartialOrd for Offer {
    #[inline]
    fn partial_cmp(&self, other: &Offer) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Offer {
    fn eq(&self, other: &Offer) -> bool {
        self.cost == other.cost
    }
}

impl Eq for Offer {}
