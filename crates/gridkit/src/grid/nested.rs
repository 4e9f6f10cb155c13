//! What code that was written for a `Vec<Vec<T>>` expects.

use crate::Grid;
use std::ops::Range;

impl<T> Grid<T> {
    /// The rows as slices, as nested `Vec`s give them.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_fn(2, 2, |pos| pos.row + pos.col);
    /// assert!(grid.iter().flatten().eq(&[0, 1, 1, 2]));
    /// ```
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { grid: self, rows: 0..self.height() }
    }

    /// The rows, to write to. It takes O(H) to begin.
    ///
    /// ```
    /// let mut grid = gridkit::Grid::from_fn(2, 2, |pos| pos.row + pos.col);
    /// grid.iter_mut().for_each(|row| row.reverse());
    /// assert_eq!(grid.to_vec(), [[1, 0], [2, 1]]);
    /// ```
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        let mut rows = Vec::with_capacity(self.size.row);
        let mut rest = &mut self.cells[..];
        for _ in 0..self.size.row {
            let (row, below) = rest.split_at_mut(self.size.col);
            rows.push(row);
            rest = below;
        }
        rows.into_iter()
    }

    /// A copy as nested `Vec`s, for a function that takes those. O(HW).
    pub fn to_vec(&self) -> Vec<Vec<T>>
    where
        T: Clone,
    {
        self.rows().map(<[T]>::to_vec).collect()
    }
}

/// It has a name, since an `impl Iterator` would borrow the grid to the end of an `if let`.
#[derive(Clone)]
pub struct Iter<'a, T> {
    grid: &'a Grid<T>,
    rows: Range<usize>,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        self.rows.next().map(|row| self.grid.row(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        self.rows.next_back().map(|row| self.grid.row(row))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
