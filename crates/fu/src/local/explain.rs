//! Both sides' moves, and what follows from them.

use crate::{Board, Moves, Piece};
use gridkit::local::{Explanation, Mark};
use gridkit::{Grid, Pos};
use itertools::Itertools;

const COLUMNS_LISTED: usize = 20;

pub fn explain(board: &Board, moves: &Moves) -> Explanation {
    let &Moves { x, y } = moves;
    let last = board.x_rows.len() - 1;
    let mut xs = Vec::new();
    let mut ys = Vec::new();
    let mut trails = Vec::new();
    for (col, (&x_row, &y_row)) in board.x_rows.iter().zip(&board.y_rows).enumerate() {
        let at = |row| Pos::new(row, col);
        xs.push(at(x_row));
        ys.push(at(y_row));
        trails.extend((x_row > 0).then(|| (at(0), at(x_row - 1))));
        trails.extend((y_row < last).then(|| (at(y_row + 1), at(last))));
    }

    let mut why = Explanation::new(&Grid::filled(last + 1, last + 1, Piece::Empty));
    why.fact(format!("moves: X {x}, Y {y}"));
    if last < COLUMNS_LISTED {
        let x_sum = board.x_rows.iter().join(" + ");
        let y_sum = board.y_rows.iter().map(|row| last - row).join(" + ");
        why.say(format!("Column by column, X has moved {x_sum} and Y {y_sum}."));
    }
    let leader = moves.to_string();
    why.say(match x.abs_diff(y) {
        0 => "The sides take turns and are level, so either could have begun.".into(),
        1 => format!("The sides take turns and {leader} is one move ahead, so {leader} began."),
        lead => format!(
            "{leader} is {lead} moves ahead. Turns cannot give that, so the answer is the leader."
        ),
    });
    why.mark("cells left behind, one for each move", Mark::Strips(':', trails));
    why.mark("X's piece, moving down", Mark::Points('X', xs));
    why.mark("Y's piece, moving up", Mark::Points('Y', ys));
    why
}
