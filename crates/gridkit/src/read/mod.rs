//! The way from bytes to a board.
//!
//! ```text
//! whole.rs                          a whole input through the problem's `read`
//! board.rs, numbers.rs, plain.rs    what `input!` is asked for
//! size.rs, row.rs                   words to a size and to cells, from any of proconio's sources
//! input.rs                          bytes to words
//! ```

mod board;
pub mod input;
mod numbers;
mod plain;
mod row;
pub mod size;
mod whole;

pub use self::board::{Rectangle, RowByRow, Rows, Square};
pub use self::input::Input;
pub use self::numbers::{Checked, Pos1};
pub use self::plain::{bytes, chars, words};
pub use self::whole::{Parsed, Reader, read_as_judge};
