//! The way from bytes to a board, a file for each step.
//!
//! ```text
//! bytes ── text.rs ── words.rs ─┬─ size.rs ── rows.rs ── board.rs
//!                               └─ numbers.rs
//! ```
//!
//! The left half is [`Input`], a proconio source. The right half is what `input!` reads, from that
//! source or any other. proconio passes bare words between them, so `line.rs` adds their lines.

mod board;
mod line;
mod numbers;
mod rows;
mod size;
mod text;
mod words;

pub use self::board::{Rectangle, RowByRow, Rows, Square};
pub use self::numbers::{Checked, Pos1};
pub use self::words::Input;

/// As many cells as fit in 512 MiB, when each is a `char`.
const MAX_CELLS: usize = 100_000_000;
/// The side of the largest square.
pub(crate) const MAX_SIDE: usize = 10_000;
