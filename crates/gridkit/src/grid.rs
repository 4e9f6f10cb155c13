//! The grid itself.

use super::{Cell, Dir, Error, Neighbours, Pos, pos::SHIFTS};
use std::{fmt, ops};

/// A rectangle of cells, stored row after row in one allocation.
///
/// Indexing checks each axis, so a column past the end panics and never reads the next row.
/// A grid of [`Cell`]s displays as a judge writes it: a line a row, without the size.
///
/// ```
/// use gridkit::{Grid, Pos};
///
/// let mut grid = Grid::filled(2, 3, '.');
/// grid[Pos::new(1, 0)] = '#';
/// assert_eq!(grid.to_string(), "...\n#..\n");
/// assert_eq!((grid.height(), grid.width()), (2, 3));
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(super) size: Pos,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells `cell` gives, called in reading order.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_fn(2, 2, |pos| 10 * pos.row + pos.col);
    /// assert_eq!(grid.row(1), [10, 11]);
    /// ```
    pub fn from_fn(height: usize, width: usize, cell: impl FnMut(Pos) -> T) -> Self {
        let size = Pos::new(height, width);
        let mut cells = Vec::with_capacity(height * width);
        cells.extend(positions(size).map(cell));
        Grid { size, cells }
    }

    /// A grid with `value` in every cell.
    pub fn filled(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        Grid::from_fn(height, width, |_| value.clone())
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
        pos.shift((0, 0), self.size).map(|pos| &self[pos])
    }

    /// The next position in a direction, or `None` off the edge.
    ///
    /// ```
    /// # use gridkit::{Dir, Grid, Pos};
    /// let grid = Grid::filled(2, 2, 0);
    /// assert_eq!(grid.step(Pos::new(0, 1), Dir::Down), Some(Pos::new(1, 1)));
    /// assert_eq!(grid.step(Pos::new(0, 1), Dir::Right), None);
    /// ```
    pub fn step(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        pos.shift(SHIFTS[dir as usize], self.size)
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

    /// Every position, in reading order. Like the neighbours, it does not borrow the grid.
    ///
    /// ```
    /// let mut grid = gridkit::Grid::filled(2, 2, 0);
    /// for pos in grid.positions() {
    ///     grid[pos] = pos.row + pos.col;
    /// }
    /// assert!(grid.rows().eq([[0, 1], [1, 2]]));
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Pos> + 'static {
        positions(self.size)
    }

    /// One row. Panics if there is no such row.
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.height(), "no such row");
        &self.cells[row * self.width()..][..self.width()]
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
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> {
        assert!(col < self.width(), "no such column");
        self.rows().map(move |row| &row[col])
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = &T>> {
        (0..self.width()).map(move |col| self.column(col))
    }

    /// A grid of the same shape, made cell by cell.
    ///
    /// ```
    /// let digits = gridkit::Grid::filled(1, 2, '7').map(|digit| digit.to_digit(10));
    /// assert_eq!(digits.row(0), [Some(7), Some(7)]);
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(pos.row < self.height() && pos.col < self.width(), "{:?} is off the grid", pos);
        pos.row * self.width() + pos.col
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Every position that holds `value`, in reading order. Rows without it are ruled out by a
    /// loop that vectorises.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_ {
        (0..self.height())
            .filter(move |&row| self.row(row).iter().fold(false, |any, &c| any | (c == value)))
            .flat_map(move |row| (0..self.width()).map(move |col| Pos { row, col }))
            .filter(move |&pos| self[pos] == value)
    }

    /// The first position that holds `value`.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos};
    /// let grid = Grid::from_fn(2, 2, |pos| pos.row);
    /// assert_eq!(grid.find(1), Some(Pos::new(1, 0)));
    /// assert_eq!(grid.find_all(1).count(), 2);
    /// ```
    pub fn find(&self, value: T) -> Option<Pos> {
        self.find_all(value).next()
    }
}

impl<T: Cell> Grid<T> {
    /// The position of a cell that the input must hold exactly once, such as a start.
    ///
    /// ```
    /// let error = gridkit::Grid::filled(1, 2, 'S').find_one('S').unwrap_err();
    /// assert_eq!(error.to_string(), "row 1, column 2: found a second 'S', expected exactly one");
    /// ```
    pub fn find_one(&self, value: T) -> Result<Pos, Error> {
        let mut all = self.find_all(value);
        let (place, count) = match (all.next(), all.next()) {
            (Some(pos), None) => return Ok(pos),
            (_, Some(second)) => (second.to_string(), "a second"),
            _ => ("the board".into(), "no"),
        };
        Err(Error::new(place, format!("{count} {:?}", value.symbol()), "exactly one"))
    }
}

fn positions(size: Pos) -> impl Iterator<Item = Pos> {
    (0..size.row).flat_map(move |row| (0..size.col).map(move |col| Pos { row, col }))
}

impl<T> ops::Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> ops::IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

impl<T: Cell> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |row: &[T]| row.iter().map(|cell| cell.symbol()).collect::<String>();
        self.rows().try_for_each(|row| writeln!(f, "{}", line(row)))
    }
}
