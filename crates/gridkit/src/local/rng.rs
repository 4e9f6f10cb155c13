//! Random numbers and boards, with the patterns that break solutions made common.

use super::settings::{CHANCE, CORNER, GRID, NUMBERS, ORDER, SIDES, Setting, Settings};
use crate::{Grid, Pos, at};
use std::collections::HashSet;
use std::fmt::Display;
use std::panic::Location;

/// Of each eight seeds in a row, the first four give a square, with each of the `PATTERNS` in turn.
const SEEDS_IN_TURN: u64 = 8;
const PATTERNS: [Pattern; 4] =
    [Pattern::Noise, Pattern::Floor, Pattern::Checkerboard, Pattern::Corridor];

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Noise,
    Floor,
    Checkerboard,
    Corridor,
}

/// The random numbers that a [`Family`](super::Family) draws from, the same on every platform.
///
/// Of any eight seeds in a row, four give [`sides`](Self::sides) of the full height and width, each
/// with another of [`grid`](Self::grid)'s patterns. That holds for an input's first call of each.
///
/// When the scripts search for a solution's worst case, they give each call of these methods a
/// setting, such as "high" or "a corridor".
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
    /// The least that `sides` gives.
    shortest_side: usize,
    /// What the seed has settled for the first calls.
    next_is_square: bool,
    next_pattern: Option<Pattern>,
    /// `None` if all is left to chance.
    pub(super) settings: Option<Settings>,
    /// A grid counts as one draw for each cell.
    pub(super) draws: u64,
    /// A draw beyond this panics. Under a setting, a loop that draws until two numbers differ may
    /// have no other end.
    pub(super) most_draws: u64,
    placed: Placed,
}

/// The cells that `place` has filled in the grid that it got last.
#[derive(Debug, Default)]
struct Placed {
    cells: HashSet<Pos>,
    /// A later call knows that grid again by its size, and by the last symbol that went into it.
    size: (usize, usize),
    last: Option<(Pos, char)>,
}

impl Placed {
    fn is_in(&self, grid: &Grid<char>) -> bool {
        let has_size = self.size == (grid.height(), grid.width());
        has_size && self.last.is_some_and(|(pos, symbol)| grid[pos] == symbol)
    }
}

impl Rng {
    pub(super) fn new(seed: u64, shortest_side: usize) -> Rng {
        let next_pattern = PATTERNS.get((seed % SEEDS_IN_TURN) as usize).copied();
        Rng {
            numbers: fastrand::Rng::with_seed(seed),
            shortest_side,
            next_is_square: next_pattern.is_some(),
            next_pattern,
            settings: None,
            draws: 0,
            most_draws: u64::MAX,
            placed: Placed::default(),
        }
    }

    #[track_caller]
    fn count_draws(&mut self, count: usize) {
        assert!(self.draws < self.most_draws, "this call is drawn without end");
        self.draws += count as u64;
    }

    /// As `below`, but it has no setting, and counts as no draw of the family's.
    fn roll(&mut self, bound: usize) -> usize {
        self.numbers.u64(..bound as u64) as usize
    }

    /// The same for `chance`.
    fn toss(&mut self, percent: usize) -> bool {
        self.roll(100) < percent
    }

    /// A number from 0 to `bound - 1`. Panics if `bound` is 0.
    #[track_caller]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "no number is below 0");
        match self.set_number(0, bound as i128 - 1) {
            Some(number) => number as usize,
            None => self.roll(bound),
        }
    }

    /// True `percent` times in 100.
    #[track_caller]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.count_draws(1);
        let is_open = (1..100).contains(&percent);
        let Some(settings) = self.settings.as_mut().filter(|_| is_open) else {
            return self.toss(percent);
        };
        let call = settings.draw(Location::caller(), CHANCE);
        match call.setting {
            Setting::Never => false,
            Setting::Always => true,
            Setting::ByTurns => call.draws % 2 == 1,
            _ => self.toss(percent),
        }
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
        let number = self.set_number(first, last).unwrap_or_else(|| self.any_between(first, last));
        T::try_from(number).unwrap_or(low)
    }

    /// What the caller's setting gives, or `None` if this draw is left to chance.
    #[track_caller]
    fn set_number(&mut self, low: i128, high: i128) -> Option<i128> {
        self.count_draws(1);
        let call = self.settings.as_mut()?.draw(Location::caller(), NUMBERS);
        call.may_be_negative |= low < 0;
        let draws = i128::from(call.draws);
        let range = high.saturating_sub(low);
        call.numbers_inside = call.numbers_inside.max(range - 1);
        Some(match call.setting {
            Setting::Low => low,
            Setting::FirstLow if draws == 1 => low,
            Setting::High | Setting::FirstLow => high,
            Setting::SquareRoot => low + range.isqrt(),
            Setting::Middle => low + range / 2,
            Setting::AboveLow(steps) => low + range.min(steps),
            Setting::Rising => low + draws % range.saturating_add(1),
            Setting::Falling => high - (draws - 1) % range.saturating_add(1),
            Setting::EitherEnd => [low, high][self.roll(2)],
            Setting::Zero => 0.clamp(low, high),
            _ if draws == 1 => high,
            _ => return None,
        })
    }

    fn any_between(&mut self, low: i128, high: i128) -> i128 {
        match self.roll(8) {
            0 => low,
            1 => high,
            _ => self.numbers.i128(low..=high),
        }
    }

    /// A height and a width, of which the larger is `size`. Often both are, and at times one is as
    /// short as it may be. That is 2, even if `size` is 1, unless the family goes
    /// [`down_to_one`](super::Family::down_to_one). Panics if `size` is 0. O(1).
    #[track_caller]
    pub fn sides(&mut self, size: usize) -> (usize, usize) {
        assert!(size > 0, "no side is between 1 and 0");
        self.count_draws(1);
        self.placed = Placed::default();
        let shortest = self.shortest_side;
        let other = shortest.max(self.any_between(1, size as i128) as usize);
        let size = shortest.max(size);
        if let Some(settings) = &mut self.settings {
            return match settings.draw(Location::caller(), SIDES).setting {
                Setting::Tall => (size, shortest),
                Setting::Wide => (shortest, size),
                _ => (size, size),
            };
        }
        if std::mem::take(&mut self.next_is_square) {
            (size, size)
        } else if self.toss(50) {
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
        self.count_draws(height * width);
        self.placed = Placed::default();
        let symbols = Vec::from_iter(symbols.chars());
        let (&floor, others) = symbols.split_first().expect("a grid needs a symbol");
        let Some(&wall) = others.first() else { return Grid::filled(height, width, floor) };
        let (pattern, density) = self.pattern_and_density();
        Grid::from_fn(height, width, |Pos { row, col }| {
            // A corridor's walls fill every other row, with a gap at each end in turn.
            let gap = if row % 4 == 1 { width - 1 } else { 0 };
            match pattern {
                Pattern::Noise if self.roll(100) < density => others[self.roll(others.len())],
                Pattern::Checkerboard if (row + col) % 2 == 1 => wall,
                Pattern::Corridor if row % 2 == 1 && col != gap => wall,
                _ => floor,
            }
        })
    }

    /// The density is that of noise, in percent.
    #[track_caller]
    fn pattern_and_density(&mut self) -> (Pattern, usize) {
        // Noise comes most often, since it has the most boards to offer.
        let any_pattern =
            if self.toss(75) { Pattern::Noise } else { PATTERNS[self.roll(PATTERNS.len())] };
        let pattern = self.next_pattern.take().unwrap_or(any_pattern);
        let density = 1 + self.roll(100);
        let Some(settings) = &mut self.settings else { return (pattern, density) };
        match settings.draw(Location::caller(), GRID).setting {
            Setting::Walls(density) => (Pattern::Noise, density),
            Setting::Checkerboard => (Pattern::Checkerboard, density),
            Setting::Corridor => (Pattern::Corridor, density),
            _ => (Pattern::Floor, density),
        }
    }

    /// Puts each of `symbols` in a cell of its own, often a corner. A further call on the same grid
    /// keeps off those cells. Panics if there are too few. O(K) for K symbols, unless they nearly
    /// fill the grid.
    #[track_caller]
    pub fn place(&mut self, grid: &mut Grid<char>, symbols: &str) {
        let (height, width) = (grid.height(), grid.width());
        if !self.placed.is_in(grid) {
            self.placed = Placed { size: (height, width), ..Placed::default() };
        }
        let count = self.placed.cells.len() + symbols.chars().count();
        assert!(count <= height * width, "{height} x {width} cells are too few for {symbols:?}");
        self.count_draws(symbols.len());
        for symbol in symbols.chars() {
            let pos = self.free_cell(height, width);
            grid[pos] = symbol;
            self.placed.cells.insert(pos);
            self.placed.last = Some((pos, symbol));
        }
    }

    /// Under settings, the first symbol goes to the corner that is set, and the second opposite it.
    #[track_caller]
    fn free_cell(&mut self, height: usize, width: usize) -> Pos {
        let (top_left, bottom_right) = (at(0, 0), at(height - 1, width - 1));
        if let Some(settings) = &mut self.settings {
            match self.placed.cells.len() {
                0 if settings.draw(Location::caller(), CORNER).setting == Setting::BottomRight => {
                    return bottom_right;
                }
                0 => return top_left,
                1 if self.placed.cells.contains(&top_left) => return bottom_right,
                1 => return top_left,
                _ => {}
            }
        }
        loop {
            let pos = match self.toss(50) {
                true => at(self.roll(2) * (height - 1), self.roll(2) * (width - 1)),
                false => at(self.roll(height), self.roll(width)),
            };
            if !self.placed.cells.contains(&pos) {
                return pos;
            }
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
    #[track_caller]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.count_draws(items.len());
        let caller = Location::caller();
        match self.settings.as_mut().map(|settings| settings.draw(caller, ORDER).setting) {
            Some(Setting::Unshuffled) => {}
            Some(Setting::Reversed) => items.reverse(),
            _ => {
                // fastrand's own shuffle would give another order on a 32-bit machine.
                for last in (1..items.len()).rev() {
                    items.swap(last, self.roll(last + 1));
                }
            }
        }
    }
}
