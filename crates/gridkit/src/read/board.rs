//! Rows to a board: the ways to ask `input!` for one.

use super::{row, size::Shape};
use crate::{Cell, Error, Grid, Pos};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;
use std::marker::PhantomData;

/// Reads `N`, then `N` rows of `N` cells, as a `Result<Grid<T>, Error>`.
///
/// ```
/// # use gridkit::{Input, Square};
/// let read = |source: &mut Input| {
///     proconio::input! { from source, grid: Square<char> }
///     grid
/// };
/// let error = gridkit::parse(&b"2\nab\nc\n"[..], read).unwrap_err();
/// assert_eq!(error.to_string(), "row 2: found length 1, expected 2");
/// ```
pub struct Square<T>(PhantomData<T>);

impl<T: Cell> Readable for Square<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_grid(source, Shape::Square)
    }
}

/// Reads `H W`, then `H` rows of `W` cells, as a `Result<Grid<T>, Error>`. The [crate]'s
/// introduction has an example.
pub struct Rectangle<T>(PhantomData<T>);

impl<T: Cell> Readable for Rectangle<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_grid(source, Shape::Rectangle)
    }
}

/// Reads rows alone, as a `Result<Grid<T>, Error>`, for an input with something else between the
/// size and the board.
///
/// ```
/// # use gridkit::{Checked, Input, Pos1, Rows};
/// let read = |source: &mut Input| {
///     proconio::input! {
///         from source,
///         height: Checked<usize>, width: Checked<usize>, start: Pos1,
///         grid: with Rows::<char>::new(height?, width?),
///     }
///     Ok((start?, grid?))
/// };
/// let ((start, grid), _) = gridkit::parse(&b"1 3\n1 2\nabc\n"[..], read).unwrap();
/// assert_eq!(grid[start], 'b');
/// ```
pub struct Rows<T>(Shape, PhantomData<T>);

impl<T> Rows<T> {
    /// Reading fails unless that makes 1 to 100,000,000 cells.
    pub fn new(height: usize, width: usize) -> Self {
        Rows(Shape::Given(Pos::new(height, width)), PhantomData)
    }
}

impl<T: Cell> RuntimeReadable for Rows<T> {
    type Output = Result<Grid<T>, Error>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        read_grid(source, self.0)
    }
}

fn read_grid<T: Cell, R: BufRead>(
    source: &mut impl Source<R>,
    shape: Shape,
) -> Result<Grid<T>, Error> {
    let size = shape.read(source)?;
    let mut cells = Vec::new();
    let reserved = cells.try_reserve_exact(size.row * size.col);
    reserved.map_err(|_| Error::new("the size", "more cells than memory holds", "fewer"))?;
    for index in 0..size.row {
        row::append(&mut cells, source.next_token(), index, size)?;
    }
    Ok(Grid { size, cells })
}

/// Reads a board a row at a time, with the checks of [`Square`], [`Rectangle`] and [`Rows`], and
/// holds one row of it.
///
/// `start` makes a value of yours from the height and the width. `add` gets that value and each
/// row, with its index. `input!` gives the value in the end, as a `Result<B, Error>`.
///
/// ```
/// # use gridkit::{Input, RowByRow};
/// let read = |source: &mut Input| {
///     let start = |height, _width| vec![0; height];
///     let add = |walls: &mut Vec<usize>, row, cells: &[char]| {
///         walls[row] = cells.iter().filter(|&&cell| cell == '#').count();
///     };
///     proconio::input! { from source, walls: with RowByRow::rectangle(start, add) }
///     walls
/// };
/// assert_eq!(gridkit::parse(&b"2 3\n.#.\n##.\n"[..], read).unwrap().0, [1, 2]);
/// ```
pub struct RowByRow<T, Start, Add> {
    shape: Shape,
    start: Start,
    add: Add,
    cell: PhantomData<T>,
}

impl<T, B, Start, Add> RowByRow<T, Start, Add>
where
    Start: FnOnce(usize, usize) -> B,
    Add: FnMut(&mut B, usize, &[T]),
{
    /// Reads `N`, then the rows.
    pub fn square(start: Start, add: Add) -> Self {
        RowByRow { shape: Shape::Square, start, add, cell: PhantomData }
    }

    /// Reads `H W`, then the rows.
    pub fn rectangle(start: Start, add: Add) -> Self {
        RowByRow { shape: Shape::Rectangle, start, add, cell: PhantomData }
    }

    /// Reads the rows alone.
    pub fn rows(height: usize, width: usize, start: Start, add: Add) -> Self {
        RowByRow { shape: Shape::Given(Pos::new(height, width)), start, add, cell: PhantomData }
    }
}

impl<T: Cell, B, Start, Add> RuntimeReadable for RowByRow<T, Start, Add>
where
    Start: FnOnce(usize, usize) -> B,
    Add: FnMut(&mut B, usize, &[T]),
{
    type Output = Result<B, Error>;

    fn read<R: BufRead, S: Source<R>>(mut self, source: &mut S) -> Self::Output {
        let size = self.shape.read(source)?;
        let mut board = (self.start)(size.row, size.col);
        let mut cells = Vec::new();
        for index in 0..size.row {
            cells.clear();
            row::append(&mut cells, source.next_token(), index, size)?;
            (self.add)(&mut board, index, &cells);
        }
        Ok(board)
    }
}
