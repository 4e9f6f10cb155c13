//! Grids, searches and checked input for contest problems.
//!
//! In a contest, read a [`Grid`] with [`chars`], [`bytes`] or [`words`] in a plain `fn main()`, and
//! see [`Search`] for shortest ways.
//!
//! In a solution that you keep, data goes one way: text → [`Grid`] → a pure `solve` → an outcome →
//! printed. The problem writes `read` and `solve`, and [`run`] does the rest.
//!
//! ```
//! use gridkit::{Error, Grid, Input, Rectangle};
//! use proconio::input;
//!
//! fn read(source: &mut Input) -> Result<Grid<char>, Error> {
//!     input! { from source, grid: Rectangle<char> }
//!     grid
//! }
//!
//! let (grid, _warnings) = gridkit::parse(&b"2 3\n.#.\n##.\n"[..], read)?;
//! assert_eq!(grid.find_all('#').count(), 3);
//! # Ok::<(), Error>(())
//! ```
//!
//! All that is outside the features `local` and `testing` goes into submissions, and so compiles
//! on Rust 1.70 under every edition.

#![warn(missing_docs)]

mod cell;
mod grid;
#[cfg(feature = "local")]
pub mod local;
mod pos;
mod read;
mod report;
mod run;
#[cfg(feature = "testing")]
pub mod testing;

pub use self::cell::Cell;
pub use self::grid::{Grid, Search, Sums};
pub use self::pos::{Axis, Dir, Neighbours, Pos, at, bounds};
pub use self::read::{Checked, Input, Pos1, Reader, Rectangle, RowByRow, Rows, Square};
pub use self::read::{bytes, chars, words};
pub use self::report::{Error, check_side, warn};
pub use self::run::{parse, run};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
