//! From one cell to others.

use crate::Grid;
use crate::pos::{Dir, Neighbours, Pos, SHIFTS};
use std::collections::VecDeque;

impl<T> Grid<T> {
    /// The next position in a direction, or `None` off the edge.
    ///
    /// ```
    /// # use gridkit::{Dir, Grid, Pos};
    /// let grid = Grid::filled(2, 2, 0);
    /// assert_eq!(grid.step(Pos::new(0, 1), Dir::Down), Some(Pos::new(1, 1)));
    /// assert_eq!(grid.step(Pos::new(0, 1), Dir::Right), None);
    /// ```
    pub fn step(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        pos.moved(SHIFTS[dir as usize], self.size)
    }

    /// The positions that share a side with `centre`, clockwise from above. The iterator
    /// allocates nothing and does not borrow the grid, so a loop over it can write.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos};
    /// let mut grid = Grid::filled(2, 3, '.');
    /// for pos in grid.neighbours(Pos::new(0, 1)) {
    ///     grid[pos] = '#';
    /// }
    /// assert_eq!(grid.to_string(), "#.#\n.#.\n");
    /// ```
    pub fn neighbours(&self, centre: Pos) -> Neighbours {
        let shifts = SHIFTS[..4].iter();
        Neighbours { shifts, ..self.neighbours8(centre) }
    }

    /// The [`neighbours`](Self::neighbours), then the positions that share only a corner.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos};
    /// assert_eq!(Grid::filled(2, 3, 0).neighbours8(Pos::new(0, 1)).count(), 5);
    /// ```
    pub fn neighbours8(&self, centre: Pos) -> Neighbours {
        Neighbours { centre, size: self.size, shifts: SHIFTS.iter() }
    }

    /// The position `down` rows below and `right` columns to the right, or `None` off the grid.
    /// Negative numbers go up and left. O(1).
    ///
    /// ```
    /// # use gridkit::{Grid, at};
    /// let grid = Grid::filled(3, 3, 0);
    /// assert_eq!(grid.shift(at(0, 2), 1, -2), Some(at(1, 0)));
    /// assert_eq!(grid.shift(at(0, 2), -1, -2), None);
    /// ```
    pub fn shift(&self, pos: Pos, down: isize, right: isize) -> Option<Pos> {
        let row = pos.row.checked_add_signed(down)?;
        let col = pos.col.checked_add_signed(right)?;
        Some(Pos { row, col }).filter(|&to| self.is_inside(to))
    }

    /// For each cell, the fewest steps from any of `starts`, or `None` if there is no way. A step
    /// goes to one of the four neighbours for which `can_enter` holds.
    ///
    /// A start is at distance 0 whatever `can_enter` says, and panics if it is off the grid.
    /// O(HW), by breadth-first search.
    ///
    /// ```
    /// # use gridkit::{Grid, at};
    /// let maze = Grid::from_rows(vec![vec!['S', '#', '.'], vec!['.', '.', '.']]).unwrap();
    /// let steps = maze.distances(maze.find_all('S'), |pos| maze[pos] != '#');
    /// assert_eq!(steps.row(0), [Some(0), None, Some(4)]);
    /// ```
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        mut can_enter: impl FnMut(Pos) -> bool,
    ) -> Grid<Option<usize>> {
        let mut distances = Grid::filled(self.height(), self.width(), None);
        let mut queue = VecDeque::new();
        for start in starts {
            distances[start] = Some(0);
            queue.push_back((start, 0));
        }
        while let Some((pos, steps)) = queue.pop_front() {
            for next in self.neighbours(pos) {
                if distances[next].is_none() && can_enter(next) {
                    distances[next] = Some(steps + 1);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances
    }
}
