//! The cheapest-first search, as a loop that the caller writes.

use super::frontier::{Frontier, Offer};
use super::offset_in;
use crate::{Grid, Pos};

/// The cost of a pair without an offer.
const NO_WAY: u64 = u64::MAX;
/// An `Offer` has 32 bits for each index. So many pairs take 32 GiB.
const MAX_PAIRS: usize = u32::MAX as usize;

/// A search over pairs of a cell and a state, such as a direction or the keys in hand.
///
/// One loop serves for breadth-first search, 0-1 search and Dijkstra's. An offer takes O(1) if all
/// moves cost the same or nothing, and else O(log M) among M offers. Beside those, the search
/// holds 8 bytes for each cell and state.
///
/// ```
/// # use gridkit::{Grid, at};
/// let maze = Grid::from_rows(vec![vec!['S', '#', '.', '#', 'G']]).unwrap();
/// let mut search = maze.search(2); // State 1: the one wall that may be broken has been.
/// search.push(at(0, 0), 0, 0);
/// while let Some((pos, broken, steps)) = search.pop() {
///     for next in maze.neighbours(pos) {
///         let broken = broken + (maze[next] == '#') as usize;
///         if broken < 2 {
///             search.push(next, broken, steps + 1);
///         }
///     }
/// }
/// assert_eq!(search.cost(at(0, 2), 1), Some(2));
/// assert_eq!(search.cost(at(0, 4), 1), None);
/// ```
#[derive(Clone)]
pub struct Search {
    size: Pos,
    states: usize,
    /// The cheapest offer for each pair. A cell's states lie side by side.
    cheapest: Vec<u64>,
    /// In a box, so that the compiler can keep the other fields in registers during a search.
    frontier: Box<Frontier>,
}

impl<T> Grid<T> {
    /// A [`Search`] without any offer, over every cell in each of the states `0..states`. It does
    /// not borrow the grid. Panics if that makes over `u32::MAX` pairs. O(HW × states).
    #[must_use]
    #[track_caller]
    #[inline(always)]
    pub fn search(&self, states: usize) -> Search {
        let cells = self.cells.len();
        let pairs = cells.saturating_mul(states);
        if pairs > MAX_PAIRS {
            panic!("{} cells in {} states make over {} pairs", cells, states, MAX_PAIRS);
        }
        let cheapest = vec![NO_WAY; pairs];
        Search { size: self.size, states, cheapest, frontier: Box::default() }
    }
}

impl Search {
    /// Offers a total cost for a pair. It counts only if it is the pair's cheapest so far.
    ///
    /// `u64::MAX` means "no way" and never counts, so `saturating_add` is safe for prices. A cost
    /// below the last one popped counts like any other, and its pair may then come again.
    ///
    /// Panics if `pos` is off the grid or `state` is out of range.
    #[track_caller]
    #[inline(always)]
    pub fn push(&mut self, pos: Pos, state: usize, cost: u64) {
        let pair = self.pair(pos, state);
        if cost < self.cheapest[pair] {
            self.cheapest[pair] = cost;
            self.frontier.push(Offer { cost, pair: pair as u32, row: pos.row as u32 });
        }
    }

    /// Takes the cheapest offer that no cheaper one for its pair has replaced, as the position,
    /// the state and the cost. While costs do not fall, each pair comes once, at its least cost.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Pos, usize, u64)> {
        loop {
            let Offer { cost, pair, row } = self.frontier.pop_cheapest()?;
            if cost == self.cheapest[pair as usize] {
                let cell = (pair / self.states as u32) as usize;
                let state = (pair % self.states as u32) as usize;
                let col = cell - row as usize * self.size.col;
                return Some((Pos::new(row as usize, col), state, cost));
            }
        }
    }

    /// The pair's cheapest offer so far, popped or not. Panics as [`push`](Self::push) does. O(1).
    #[track_caller]
    #[inline]
    pub fn cost(&self, pos: Pos, state: usize) -> Option<u64> {
        let cost = self.cheapest[self.pair(pos, state)];
        (cost != NO_WAY).then_some(cost)
    }

    #[track_caller]
    #[inline]
    fn pair(&self, pos: Pos, state: usize) -> usize {
        if state >= self.states {
            no_such_state(state, self.states);
        }
        offset_in(self.size, pos) * self.states + state
    }
}

#[cold]
#[track_caller]
fn no_such_state(state: usize, states: usize) -> ! {
    panic!("state {} is out of the search's range 0..{}", state, states)
}
