//! A solution with gridkit's whole command line, which `tests/command_line.rs` runs. It counts walls.

use gridkit::local::{Explanation, Family};
use gridkit::{Error, Grid, Input, Rectangle};
use itertools::Itertools;

const MAX_SIZE: usize = 400;

const FAMILIES: &[Family] = &[
    Family::new("maze", "a start, a goal and two numbers", |size, rng| {
        let (height, width) = rng.sides(size);
        let mut maze = rng.grid(height, width, ".#");
        rng.place(&mut maze, "SG");
        format!("{height} {width}\n{maze}{} {}\n", rng.between(1, 1000), rng.between(0, 9))
    }),
    Family::new("numbers", "an array whose neighbours differ at its start", |size, rng| {
        let mut draw = |high| rng.between(1, high);
        let first = draw(99);
        let second = std::iter::repeat_with(|| draw(99)).find(|&other| other != first);
        let rest = (2..size).map(|_| draw(99)).join(" ");
        format!("{size} {first} {} {rest}\n{}\n", second.unwrap_or(0), draw(7))
    }),
];

fn read(source: &mut Input) -> Result<Grid<char>, Error> {
    proconio::input! { from source, maze: Rectangle<char> }
    let maze = maze?;
    gridkit::check_side(maze.height(), 2..=MAX_SIZE);
    Ok(maze)
}

fn solve(maze: &Grid<char>) -> usize {
    maze.find_all('#').count()
}

fn explain(maze: &Grid<char>, walls: &usize) -> Explanation {
    let mut why = Explanation::new(maze);
    why.fact(format!("walls: {walls}"));
    why
}

fn main() -> std::process::ExitCode {
    let cli = gridkit::cli!(read, solve).explain(explain).generate(FAMILIES, MAX_SIZE);
    cli.run().unwrap_or_else(|| gridkit::run(read, solve))
}
