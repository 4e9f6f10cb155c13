//! Both sides' moves, and what follows from them.

use crate::{Board, Moves, Piece};
use gridkit::local::{Explanation, Mark};
use gridkit::{Grid, Pos};
use itertools::Itertools;

const COLUMNS_LISTED: usize = 20;

pub fn explain(board: &Board, &leader: &&str) -> Explanation {
    let Moves { x, y } = board.total;
    let last = board.columns.len() - 1;
    let mut xs = Vec::new();
    let mut ys = Vec::new();
    let mut trails = Vec::new();
    for (col, moves) in board.columns.iter().enumerate() {
        let at = |row| Pos::new(row, col);
        xs.push(at(moves.x));
        ys.push(at(last - moves.y));
        trails.extend((moves.x > 0).then(|| (at(0), at(moves.x - 1))));
        trails.extend((moves.y > 0).then(|| (at(last + 1 - moves.y), at(last))));
    }

    let mut why = Explanation::new(&Grid::filled(last + 1, last + 1, Piece::Empty));
    why.fact(format!("moves: X {x}, Y {y}"));
    let sum = |side: fn(&Moves) -> usize| board.columns.iter().map(side).join(" + ");
    if last < COLUMNS_LISTED {
        why.say(format!("Column by column, X has moved {} and Y {}.", sum(|m| m.x), sum(|m| m.y)));
    }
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
