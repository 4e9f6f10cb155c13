//! A solution with gridkit's whole command line, which `tests/command_line.rs` runs. It counts walls.

use gridkit::local::{Explanation, Family};
use gridkit::{Error, Grid, Input, Rectangle};
use itertools::Itertools;

const MAX_SIZE: usize = 400;

const FAMILIES: &[Family] = &[
    Family::new("maze", "a start, a goal and a number", |size, rng| {
        let (height, width) = rng.sides(size);
        let mut maze = rng.grid(height, width, ".#");
        rng.place(&mut maze, "SG");
        format!("{height} {width}\n{maze}{}\n", rng.between(1, 1000))
    }),
    Family::new("numbers", "an array", |size, rng| {
        format!("{size} {}\n", (0..size).map(|_| rng.between(-1, 2)).join(" "))
    }),
    Family::new("others", "digits, coins and an order", |size, rng| {
        let digits = (0..size).map(|_| rng.below(4)).join("");
        let coins = [30, 30, 30, 0, 100].map(|percent| u8::from(rng.chance(percent)));
        let mut order = Vec::from_iter(1..=size);
        rng.shuffle(&mut order);
        format!("{size} {digits} {} {}\n", coins.iter().join(""), order.iter().join(""))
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
