//! What can be reached, and how, in one call. None of these recurses.

use crate::{Dir, Grid, Pos};

impl<T> Grid<T> {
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
    #[track_caller]
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        mut can_enter: impl FnMut(Pos) -> bool,
    ) -> Grid<Option<usize>> {
        let mut distances = Grid::filled(self.height(), self.width(), None);
        // The inner loop asks this smaller table, which stays in the processor's cache.
        let mut is_reached = Grid::filled(self.height(), self.width(), false);
        let mut ring = Vec::new();
        for start in starts {
            is_reached[start] = true;
            ring.push(start);
        }
        // Each ring holds the cells that are one step further than those of the last.
        let mut next_ring = Vec::new();
        let mut steps = 0;
        while !ring.is_empty() {
            for pos in ring.drain(..) {
                distances[pos] = Some(steps);
                for next in self.neighbours(pos) {
                    if !is_reached[next] && can_enter(next) {
                        is_reached[next] = true;
                        next_ring.push(next);
                    }
                }
            }
            std::mem::swap(&mut ring, &mut next_ring);
            steps += 1;
        }
        distances
    }

    /// The steps of one shortest way, by the rules of [`distances`](Self::distances), or `None` if
    /// there is no way. Panics if either end is off the grid. O(HW).
    ///
    /// ```
    /// # use gridkit::{Grid, at};
    /// let maze = Grid::from_rows(vec![vec!['S', '#', 'G'], vec!['.', '.', '.']]).unwrap();
    /// let route = maze.route(at(0, 0), at(0, 2), |pos| maze[pos] != '#').unwrap();
    /// assert_eq!(route.iter().map(|dir| dir.letter()).collect::<String>(), "DRRU");
    /// ```
    #[track_caller]
    pub fn route(
        &self,
        from: Pos,
        to: Pos,
        can_enter: impl FnMut(Pos) -> bool,
    ) -> Option<Vec<Dir>> {
        let distances = self.distances([from], can_enter);
        let mut route = Vec::new();
        let mut pos = to;
        // Each cell but the start has a neighbour that is one step nearer.
        for nearer in (0..distances[to]?).rev() {
            let mut ways_back =
                Dir::ALL.iter().filter_map(|&dir| Some((dir, self.step(pos, dir)?)));
            let (back, before) = ways_back.find(|&(_, near)| distances[near] == Some(nearer))?;
            route.push(back.opposite());
            pos = before;
        }
        route.reverse();
        Some(route)
    }

    /// For each cell, the cost of the cheapest way from any of `starts`, or `None` if there is no
    /// way below `u64::MAX`. `moves(pos)` gives the cells that one move reaches, each with its cost.
    ///
    /// `moves` is called once for each cell that is reached, cheapest first, so it may use up a
    /// teleporter. A start or a move off the grid panics.
    ///
    /// O(HW + M log M) for M moves, by Dijkstra's algorithm. That falls to O(HW + M) if all moves
    /// cost the same, or nothing.
    ///
    /// ```
    /// # use gridkit::{Grid, at};
    /// let tolls = Grid::from_rows(vec![vec![0, 9, 1], vec![1, 1, 1]]).unwrap();
    /// let costs = tolls.costs([at(0, 0)], |pos| tolls.neighbours(pos).map(|to| (to, tolls[to])));
    /// assert_eq!(costs.row(0), [Some(0), Some(9), Some(4)]);
    /// ```
    #[track_caller]
    pub fn costs<Moves: IntoIterator<Item = (Pos, u64)>>(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        mut moves: impl FnMut(Pos) -> Moves,
    ) -> Grid<Option<u64>> {
        let mut best = Grid::filled(self.height(), self.width(), None);
        let mut search = self.search(1);
        for start in starts {
            search.push(start, 0, 0);
        }
        while let Some((pos, _, cost)) = search.pop() {
            best[pos] = Some(cost);
            for (next, price) in moves(pos) {
                search.push(next, 0, cost.saturating_add(price));
            }
        }
        best
    }
}
