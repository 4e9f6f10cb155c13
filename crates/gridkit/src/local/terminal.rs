//! An explanation as text.

use super::explanation::{Explanation, Figure, Mark, wrap};
use crate::{Dir, Grid, Pos};
use itertools::{Itertools, iproduct};
use std::fmt;

const LINE_WIDTH: usize = 80;
/// A cell takes two columns, and the row numbers take four.
const MOST_CELLS: usize = (LINE_WIDTH - 4) / 2;

/// Line characters, indexed by the sides that they touch: bit `dir as usize` for each.
const SINGLE: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";
const DOUBLE: &str = " ║═╚║║╔╠═╝═╩╗╣╦╬";

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fits = self.board.height().max(self.board.width()) <= MOST_CELLS;
        self.facts.iter().try_for_each(|fact| writeln!(f, "{fact}"))?;
        for (index, figure) in self.figures.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            for paragraph in &figure.paragraphs {
                writeln!(f, "{}", wrap(paragraph, LINE_WIDTH).join("\n"))?;
            }
            if fits {
                draw(f, &self.board, figure)?;
            }
        }
        if !fits {
            writeln!(f, "\nThe board is too large for a terminal; --svg FILE draws it.")?;
        }
        Ok(())
    }
}

fn draw(f: &mut fmt::Formatter, board: &Grid<u8>, figure: &Figure) -> fmt::Result {
    let mut canvas = Grid::filled(board.height(), 2 * board.width() + 1, ' ');
    board.positions().for_each(|pos| canvas[spot(pos)] = board[pos].into());
    let legend: Vec<String> = (figure.marks.iter())
        .map(|(label, mark)| format!("{} {label}", paint(&mut canvas, mark)))
        .collect();

    let digits = (1..=board.width()).map(|col| col % 10).join(" ");
    writeln!(f, "\n    {digits}")?;
    for (number, row) in (1..).zip(canvas.rows()) {
        writeln!(f, "{number:3}{}", String::from_iter(row).trim_end())?;
    }
    if !legend.is_empty() {
        writeln!(f, "\n    {}", legend.join("\n    "))?;
    }
    Ok(())
}

/// A cell's place on the canvas, which has a gap on each side of it.
fn spot(cell: Pos) -> Pos {
    Pos::new(cell.row, 2 * cell.col + 1)
}

fn gap_before(cell: Pos) -> Pos {
    Pos::new(cell.row, spot(cell).col - 1)
}

fn gap_after(cell: Pos) -> Pos {
    Pos::new(cell.row, spot(cell).col + 1)
}

/// Returns the mark's sample for the legend.
fn paint(canvas: &mut Grid<char>, mark: &Mark) -> String {
    match mark {
        Mark::Route(cells) => line(canvas, cells.iter().copied().tuple_windows(), SINGLE),
        Mark::Loop(cells) => line(canvas, cells.iter().copied().circular_tuple_windows(), DOUBLE),
        Mark::Area(from, to) => {
            for row in from.row..=to.row {
                canvas[gap_before(Pos::new(row, from.col))] = '[';
                canvas[gap_after(Pos::new(row, to.col))] = ']';
            }
            "[ ]".into()
        }
        Mark::Strips(glyph, strips) => {
            let cells = strips.iter().flat_map(|(a, b)| iproduct!(a.row..=b.row, a.col..=b.col));
            for at in cells.map(|(row, col)| spot(Pos::new(row, col))) {
                let crosses = matches!((canvas[at], glyph), ('-', '|') | ('|', '-'));
                canvas[at] = if crosses { '+' } else { *glyph };
            }
            format!(" {glyph} ")
        }
        Mark::Points(glyph, cells) => {
            cells.iter().for_each(|&cell| canvas[spot(cell)] = *glyph);
            format!(" {glyph} ")
        }
    }
}

fn line(canvas: &mut Grid<char>, steps: impl Iterator<Item = (Pos, Pos)>, pen: &str) -> String {
    let pen = pen.chars().collect_vec();
    let level = pen[1 << Dir::Left as usize | 1 << Dir::Right as usize];
    let mut sides = canvas.map(|_| 0);
    for (a, b) in steps {
        let (first, second) = (a.min(b), a.max(b));
        let dir = if a.row == b.row { Dir::Right } else { Dir::Down };
        sides[spot(first)] |= 1 << dir as usize;
        sides[spot(second)] |= 1 << dir.opposite() as usize;
        if dir == Dir::Right {
            canvas[gap_after(first)] = level;
        }
    }
    for pos in sides.positions().filter(|&pos| sides[pos] != 0) {
        canvas[pos] = pen[sides[pos]];
    }
    String::from_iter([level; 3])
}
