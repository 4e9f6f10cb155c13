//! Random numbers and boards, with the shapes that break solutions made common.

use super::extremes::{End, Extreme, SHAPES, Shape};
use crate::{Grid, Pos, at};
use std::collections::HashSet;
use std::fmt::Display;
use std::panic::Location;

/// Of each eight seeds in a row, the first four are full: a square, in each of the shapes.
const SEEDS_IN_TURN: u64 = 8;
/// An extreme input leaves one repeated draw in so many to chance.
const FREE_DRAW_ONE_IN: usize = 8;

/// The random numbers that a [`Family`](super::Family) draws from, the same on every platform.
///
/// Of any eight seeds in a row, four give [`sides`](Self::sides) of the full height and width, each
/// with another of [`grid`](Self::grid)'s shapes. That holds for an input's first call of each.
///
/// The scripts also ask each family for its extremes, as `--generate FAMILY --extreme NAME` does.
/// There [`between`](Self::between) gives an end of its range, `sides` and `grid` a chosen shape,
/// and [`place`](Self::place) opposite corners. A call that is repeated does so at least seven times
/// in eight, so a loop that draws until two numbers differ still ends.
///
/// ```
/// let maze = gridkit::local::Family::new("maze", "a start, a goal and a number", |size, rng| {
///     let (h, w) = rng.sides(size);
///     let mut maze = rng.grid(h, w, ".#");
///     rng.place(&mut maze, "SG");
///     format!("{h} {w} {}\n{maze}", rng.between(1, 1_000_000_000_usize))
/// });
/// assert!(maze.generate(5, 0).starts_with("5 5 "));
/// ```
#[derive(Debug)]
pub struct Rng {
    numbers: fastrand::Rng,
    /// What the seed has settled for the first calls.
    next_is_square: bool,
    next_shape: Option<Shape>,
    extreme: Option<Extreme>,
    /// The calls that have been held to the extreme against chance.
    overruled: HashSet<Call>,
    /// The places that call `between`, in the order of their first calls.
    callers: Vec<&'static Location<'static>>,
    /// How many symbols have been placed since the last new grid.
    placed: usize,
}

/// A place in the generator's source, with the range that it asks for.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Call {
    place: &'static Location<'static>,
    range: Option<(i128, i128)>,
}

impl Rng {
    pub(super) fn with_seed(seed: u64) -> Rng {
        let next_shape = SHAPES.get((seed % SEEDS_IN_TURN) as usize).copied();
        Rng { next_is_square: next_shape.is_some(), next_shape, ..Rng::held_to(None, seed) }
    }

    /// Without an extreme, all is left to chance.
    pub(super) fn held_to(extreme: Option<Extreme>, seed: u64) -> Rng {
        Rng {
            numbers: fastrand::Rng::with_seed(seed),
            next_is_square: false,
            next_shape: None,
            extreme,
            overruled: HashSet::new(),
            callers: Vec::new(),
            placed: 0,
        }
    }

    /// What the caller's draw is held to, if anything. A call's first draw is always held.
    #[track_caller]
    fn held(&mut self, range: Option<(i128, i128)>) -> Option<Extreme> {
        let extreme = self.extreme?;
        if self.below(FREE_DRAW_ONE_IN) > 0 {
            return Some(extreme);
        }
        let is_first_time = self.overruled.insert(Call { place: Location::caller(), range });
        is_first_time.then_some(extreme)
    }

    /// A number from 0 to `bound - 1`. Panics if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.numbers.u64(..bound as u64) as usize
    }

    /// True `percent` times in 100.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// An integer of up to 64 bits, with both ends included. Each end comes at least one time in
    /// eight. Panics if `low` is above `high`. O(1).
    #[track_caller]
    pub fn between<T>(&mut self, low: T, high: T) -> T
    where
        T: Copy + Display + TryInto<i128> + TryFrom<i128>,
    {
        let (Ok(first), Ok(last)) = (low.try_into(), high.try_into()) else {
            panic!("{low} or {high} is too large");
        };
        assert!(first <= last, "no number is between {low} and {high}");
        let Some(extreme) = self.held(Some((first, last))) else {
            return T::try_from(self.any_between(first, last)).unwrap_or(low);
        };
        match self.end_for_caller(extreme) {
            End::Low => low,
            End::High => high,
        }
    }

    #[track_caller]
    fn end_for_caller(&mut self, extreme: Extreme) -> End {
        let caller = Location::caller();
        if !self.callers.contains(&caller) {
            self.callers.push(caller);
        }
        let earlier = self.callers.iter().take_while(|&&other| other != caller).count();
        extreme.ends[earlier % 2]
    }

    fn any_between(&mut self, first: i128, last: i128) -> i128 {
        match self.below(8) {
            0 => first,
            1 => last,
            _ => self.numbers.i128(first..=last),
        }
    }

    /// A height and a width, of which the larger is `size`. Often both are, and at times one is 1.
    /// Panics if `size` is 0. O(1).
    #[track_caller]
    pub fn sides(&mut self, size: usize) -> (usize, usize) {
        assert!(size > 0, "no side is between 1 and 0");
        let other = self.any_between(1, size as i128) as usize;
        if let Some(extreme) = self.held(None) {
            return extreme.sides.at(size);
        }
        if std::mem::take(&mut self.next_is_square) {
            (size, size)
        } else if self.chance(50) {
            (size, other)
        } else {
            (other, size)
        }
    }

    /// A board whose floor is the first of `symbols`, and whose wall is the second. By turns it is
    /// noise of any density, which has the further symbols too; all floor; a checkerboard; or one
    /// long corridor. Panics if there is no symbol. O(HW).
    #[track_caller]
    pub fn grid(&mut self, height: usize, width: usize, symbols: &str) -> Grid<char> {
        self.placed = 0;
        let symbols = Vec::from_iter(symbols.chars());
        let (&floor, others) = symbols.split_first().expect("a grid needs a symbol");
        let Some(&wall) = others.first() else { return Grid::filled(height, width, floor) };
        // Noise has the most boards to offer.
        let any_shape =
            if self.chance(75) { Shape::Noise } else { SHAPES[self.below(SHAPES.len())] };
        let shape = self.next_shape.take().unwrap_or(any_shape);
        let shape = self.held(None).map_or(shape, |extreme| extreme.shape);
        let density = 1 + self.below(100);
        Grid::from_fn(height, width, |Pos { row, col }| {
            // A corridor's walls fill every other row, with a gap at each end in turn.
            let gap = if row % 4 == 1 { width - 1 } else { 0 };
            match shape {
                Shape::Noise if self.chance(density) => others[self.below(others.len())],
                Shape::Checkerboard if (row + col) % 2 == 1 => wall,
                Shape::Corridor if row % 2 == 1 && col != gap => wall,
                _ => floor,
            }
        })
    }

    /// Puts each of `symbols` in a cell of its own, often a corner. Panics if there are too few
    /// cells. O(K²) for K symbols, unless they nearly fill the grid.
    #[track_caller]
    pub fn place(&mut self, grid: &mut Grid<char>, symbols: &str) {
        let (height, width) = (grid.height(), grid.width());
        let count = symbols.chars().count();
        assert!(count <= height * width, "{height} x {width} cells are too few for {symbols:?}");
        let mut taken = Vec::new();
        if self.held(None).is_some() && count > 0 {
            let corners = [at(0, 0), at(height - 1, width - 1)];
            taken.extend(corners.into_iter().skip(self.placed).take(count));
        }
        self.placed += count;
        while taken.len() < count {
            let pos = match self.chance(50) {
                true => at(self.below(2) * (height - 1), self.below(2) * (width - 1)),
                false => at(self.below(height), self.below(width)),
            };
            if !taken.contains(&pos) {
                taken.push(pos);
            }
        }
        for (pos, symbol) in taken.into_iter().zip(symbols.chars()) {
            grid[pos] = symbol;
        }
    }

    /// Puts the items in an order of which each is as likely as any other. O(N).
    ///
    /// ```
    /// let family = gridkit::local::Family::new("permutation", "1 to N", |size, rng| {
    ///     let mut numbers = Vec::from_iter(1..=size);
    ///     rng.shuffle(&mut numbers);
    ///     format!("{size}\n{}\n", itertools::join(numbers, " "))
    /// });
    /// assert_ne!(family.generate(9, 0), family.generate(9, 1));
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // fastrand's own shuffle would give another order on a 32-bit machine.
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
