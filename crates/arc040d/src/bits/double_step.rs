//! The walk makes two moves at a time, so that the processor can look both up at once.

use super::{Bit, BitBoard, Step};
use gridkit::Axis;

/// Makes a move on one axis, and then a move on the other.
///
/// A walk is slow because each look-up waits for the cell that the last one gave. So every cell
/// gets a copy of its partner's bit for the second move, and both look-ups can begin at once.
///
/// ```text
/// links           a-b c-d      the first move is horizontal
/// first_ahead     1 0 1 0
/// second_ahead    1 0 0 0
/// then_ahead      0 1 0 0      from b, the walk goes left to a and then down
/// ```
pub struct DoubleStep<'a> {
    first_step: Step,
    second_step: Step,
    first_ahead: &'a BitBoard,
    then_ahead: BitBoard,
}

impl<'a> DoubleStep<'a> {
    /// Each set holds the cells that go right or down in that move. The others go left or up.
    pub fn new(first_axis: Axis, first_ahead: &'a BitBoard, second_ahead: &BitBoard) -> Self {
        let mut then_ahead = BitBoard::new(first_ahead.size);
        for index in first_ahead.indices() {
            let ahead = first_ahead.words[index];
            let from_next = ahead & second_ahead.next_bits(index, first_axis);
            let from_previous = !ahead & second_ahead.previous_bits(index, first_axis);
            then_ahead.words[index] = from_next | from_previous;
        }
        let first_step = first_ahead.step(first_axis);
        let second_step = first_ahead.step(first_axis.other());
        DoubleStep { first_step, second_step, first_ahead, then_ahead }
    }

    /// The cell after both moves.
    pub fn follow_links(&self, cell: Bit) -> Bit {
        let halfway = cell.moved(self.first_step, self.first_ahead.has(cell));
        halfway.moved(self.second_step, self.then_ahead.has(cell))
    }
}
