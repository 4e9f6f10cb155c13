//! The rectangle, and the cells that stopped it or carried it.

use crate::{Colour, Rectangle};
use gridkit::local::{Explanation, Mark};
use gridkit::{Dir, Grid, Pos};
use itertools::{Itertools, iproduct};

const STEPS_LISTED: usize = 18;

pub fn explain(grid: &Grid<Colour>, winning: &Rectangle) -> Explanation {
    let (size, Pos { row: top, col: left }) = (grid.height(), winning.corner);
    let goal = Pos::new(size - 1, size - 1);
    let mut why = Explanation::new(grid);
    why.key('.', "white");
    why.key('#', "black");
    why.fact(format!("winning: rows {}-{size}, columns {}-{size}", top + 1, left + 1));
    let marks = match winning.corner {
        _ if size == 1 => {
            why.say("The start is the goal.");
            Vec::new()
        }
        Pos { row: 0, col: 0 } => carried(&mut why, grid, &winning.growth, goal),
        corner => held_off(&mut why, corner, goal),
    };
    marks.into_iter().for_each(|(label, mark)| why.mark(label, mark));
    why
}

type Marks = Vec<(&'static str, Mark)>;

/// The side of the rectangle that faces up or left.
fn edge(corner: Pos, goal: Pos, dir: Dir) -> (Pos, Pos) {
    match dir {
        Dir::Up => (corner, Pos::new(corner.row, goal.col)),
        _ => (corner, Pos::new(goal.row, corner.col)),
    }
}

fn held_off(why: &mut Explanation, corner: Pos, goal: Pos) -> Marks {
    let (top, left, size) = (corner.row + 1, corner.col + 1, goal.row + 1);
    let (mut edges, mut names) = (Vec::new(), Vec::new());
    if top > 1 {
        edges.push(edge(corner, goal, Dir::Up));
        names.push(format!("top edge (row {top}, columns {left}-{size})"));
    }
    if left > 1 {
        edges.push(edge(corner, goal, Dir::Left));
        names.push(format!("left edge (column {left}, rows {top}-{size})"));
    }
    why.say(format!(
        "The start, top left, is outside this rectangle. Every way in is onto a white cell of its {}. \
         No cell outside touches two of them, so Mr. X always blocks the one way in.",
        names.iter().join(" or its ")
    ));
    vec![
        ("winning cells", Mark::Area(corner, goal)),
        ("white edge that Mr. X holds", Mark::Strips('o', edges)),
    ]
}

fn carried(why: &mut Explanation, grid: &Grid<Colour>, growth: &[Dir], goal: Pos) -> Marks {
    why.say(
        "The winning cells grow from the goal, a row or column at a time, each won by a black cell \
         beside it. To play, go through the list backward: walk along that row or column toward its \
         black cell, and leave it on the goal's side as soon as you can. Mr. X cannot block both \
         moves, and never the black cell.",
    );
    let (mut corner, mut ups, mut lefts) = (goal, Vec::new(), Vec::new());
    for (step, &dir) in growth.iter().enumerate() {
        let (from, to) = edge(corner, goal, dir);
        let mut cells =
            iproduct!(from.row..=to.row, from.col..=to.col).map(|(row, col)| Pos::new(row, col));
        let black =
            cells.find(|&pos| grid[pos] == Colour::Black).expect("a black cell made it grow");
        let (won, carriers) = match dir {
            Dir::Up => (format!("row {}", corner.row), &mut ups),
            _ => (format!("column {}", corner.col), &mut lefts),
        };
        carriers.push(black);
        corner = grid.step(corner, dir).expect("it grew on the board");
        if step < STEPS_LISTED {
            why.say(format!("  {won} is won by {black}"));
        }
    }
    if growth.len() > STEPS_LISTED {
        why.say(format!("  and {} more, all marked on the board", growth.len() - STEPS_LISTED));
    }
    let both = ups.iter().copied().filter(|pos| lefts.contains(pos)).collect_vec();
    ups.retain(|pos| !both.contains(pos));
    lefts.retain(|pos| !both.contains(pos));
    vec![
        ("winning cells", Mark::Area(corner, goal)),
        ("black cell that wins the row above", Mark::Points('^', ups)),
        ("black cell that wins the column to its left", Mark::Points('<', lefts)),
        ("black cell that wins both", Mark::Points('+', both)),
    ]
}
