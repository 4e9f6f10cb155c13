//! The grid itself.

mod build;
mod components;
mod find;
mod frontier;
mod index;
mod moves;
mod nested;
mod reach;
mod search;
mod show;
mod sums;

pub use self::search::Search;
pub use self::sums::Sums;
use crate::Pos;
use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

/// A rectangle of cells, stored row after row in one allocation.
///
/// A cell is `grid[row][col]`, `grid[(row, col)]` or `grid[pos]`, in O(1). Each axis is checked, so
/// a column past the end panics at the caller's line, and never reads the next row.
///
/// A grid of [`Cell`](crate::Cell)s displays as a judge writes it: a line a row, without the size.
///
/// ```
/// use gridkit::{Grid, Pos};
///
/// let mut grid = Grid::filled(2, 3, '.');
/// grid[1][0] = '#';
/// assert_eq!([grid[(1, 0)], grid[Pos::new(1, 0)]], ['#', '#']);
/// assert_eq!(grid.to_string(), "...\n#..\n");
/// assert_eq!((grid.height(), grid.width()), (2, 3));
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(super) size: Pos,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells `cell` gives, called in reading order. Panics if they are too many.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_fn(2, 2, |pos| 10 * pos.row + pos.col);
    /// assert_eq!(grid.row(1), [10, 11]);
    /// ```
    #[track_caller]
    pub fn from_fn(height: usize, width: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(area(height, width));
        for row in 0..height {
            cells.extend((0..width).map(|col| cell(Pos { row, col })));
        }
        Grid { size: Pos::new(height, width), cells }
    }

    /// A grid with `value` in every cell. Panics if they are too many.
    #[track_caller]
    pub fn filled(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        Grid { size: Pos::new(height, width), cells: vec![value; area(height, width)] }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.row
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.col
    }

    /// The cell at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        pos.is_within(self.size).then(|| &self[pos])
    }

    /// Every position, in reading order. Like the neighbours, it does not borrow the grid.
    ///
    /// ```
    /// let mut grid = gridkit::Grid::filled(2, 2, 0);
    /// for pos in grid.positions() {
    ///     grid[pos] = pos.row + pos.col;
    /// }
    /// assert!(grid.rows().eq([[0, 1], [1, 2]]));
    /// ```
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Pos> + 'static {
        let size = self.size;
        (0..size.row).flat_map(move |row| (0..size.col).map(move |col| Pos { row, col }))
    }

    /// Every position with its cell, in reading order. It never panics, and each takes O(1).
    ///
    /// ```
    /// let grid = gridkit::Grid::from_fn(2, 2, |pos| pos.row + pos.col);
    /// assert_eq!(grid.cells().filter(|&(pos, &cell)| pos.row == 0 && cell > 0).count(), 1);
    /// ```
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = (Pos, &T)> {
        self.positions().map(move |pos| (pos, &self[pos]))
    }

    /// One row. Panics if there is no such row.
    #[track_caller]
    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        if row >= self.height() {
            off_the_grid(format_args!("row {row}"), self.size);
        }
        &self.cells[row * self.width()..][..self.width()]
    }

    /// One row, to write to. Panics if there is no such row. O(1).
    ///
    /// ```
    /// let mut grid = gridkit::Grid::filled(2, 2, '.');
    /// grid.row_mut(1).fill('#');
    /// assert_eq!(grid.to_string(), "..\n##\n");
    /// ```
    #[track_caller]
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        if row >= self.height() {
            off_the_grid(format_args!("row {row}"), self.size);
        }
        let width = self.width();
        &mut self.cells[row * width..][..width]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height()).map(move |row| self.row(row))
    }

    /// One column, from the top. Panics if there is no such column.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_fn(2, 2, |pos| 10 * pos.row + pos.col);
    /// assert!(grid.column(1).eq(&[1, 11]));
    /// assert!(grid.columns().map(|column| column.sum::<usize>()).eq([10, 12]));
    /// ```
    #[track_caller]
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> {
        if col >= self.width() {
            off_the_grid(format_args!("column {col}"), self.size);
        }
        self.rows().map(move |row| &row[col])
    }

    /// The columns, from the left.
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T>> + ExactSizeIterator
    {
        (0..self.width()).map(move |col| self.column(col))
    }

    /// A grid of the same shape, made cell by cell.
    ///
    /// ```
    /// let digits = gridkit::Grid::filled(1, 2, '7').map(|digit| digit.to_digit(10));
    /// assert_eq!(digits.row(0), [Some(7), Some(7)]);
    /// ```
    #[must_use]
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }
}

#[track_caller]
fn area(height: usize, width: usize) -> usize {
    height.checked_mul(width).expect("the grid has too many cells")
}

/// A position's place in reading order. Panics off the grid.
#[track_caller]
#[inline]
fn offset_in(size: Pos, pos: Pos) -> usize {
    if !pos.is_within(size) {
        off_the_grid(pos, size);
    }
    pos.row * size.col + pos.col
}

#[cold]
#[track_caller]
fn off_the_grid(place: impl fmt::Debug, size: Pos) -> ! {
    panic!("{:?} is off the grid of height {} and width {}", place, size.row, size.col)
}

/// Panics if the range is reversed or ends off the grid. `length` is the size along its axis.
#[track_caller]
fn half_open(name: &str, range: impl RangeBounds<usize>, length: usize, size: Pos) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => length,
    };
    if start > length || end > length {
        off_the_grid(format_args!("the range of {name} {start}..{end}"), size);
    }
    if start > end {
        panic!("the range of {} {}..{} is reversed, within 0..{}", name, start, end, length);
    }
    start..end
}
