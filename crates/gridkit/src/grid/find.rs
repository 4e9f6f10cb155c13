//! Cells by their value.

use crate::{Cell, Error, Grid, Pos};

impl<T: Copy + PartialEq> Grid<T> {
    /// Every position that holds `value`, in reading order. Rows without it are ruled out by a
    /// loop that vectorises.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_ {
        let holds_value = move |row: &[T]| row.iter().fold(false, |any, &c| any | (c == value));
        (0..self.height())
            .filter(move |&row| holds_value(self.row(row)))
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
