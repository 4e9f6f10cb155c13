//! Each tool for a plain `fn main()`, once. CI bundles this for every compiler and edition.
//!
//! It reads `H W`, a start, a maze, the maze again, and a toll for each cell.

use gridkit::*;
use proconio::input;

fn main() {
    input! {
        h: usize, w: usize, start: Pos,
        maze: with chars(h, w), copy: with bytes(h, w), tolls: with words::<u64>(h, w),
    }
    let goal = at(h - 1, w - 1);

    let route = maze.route(start, goal, |pos| maze[pos] == '.').unwrap_or_default();
    println!("route: {}", route.iter().map(|dir| dir.letter()).collect::<String>());
    println!("walls below the top row: {}", copy.sums(|&cell| (cell == b'#') as u32).sum(1.., ..));

    let (rows, cols) = bounds(maze.find_all('#')).unwrap_or((0..0, 0..0));
    let mut walls = maze.crop(rows, cols);
    for pos in walls.ray(Pos::from((0, 0)), 0, 1).skip(1) {
        let (row, col) = pos.into();
        walls[row][col] = walls[(row, col - 1)].max('x');
    }
    walls.iter_mut().for_each(|row| row.reverse());
    assert!(walls.iter().eq(&walls.to_vec()));
    println!("marked walls: {}", walls.cells().filter(|&(_, &cell)| cell == 'x').count());
    let groups = maze.components(|pos| maze[pos] == '.', |pos| maze.step(pos, Dir::Down));
    println!("columns of floor: {}", groups.len());

    let mut search = tolls.search(1);
    search.push(start, 0, 0);
    while let Some((pos, _, paid)) = search.pop() {
        for dir in Dir::ALL {
            let next = tolls.wrapping_step(pos, dir);
            search.push(next, 0, paid + tolls[next]);
        }
    }
    println!("least toll on a torus: {:?}", search.cost(goal, 0));
}
