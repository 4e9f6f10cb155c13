//! The edges of a grid, which the examples in the docs do not reach.

use gridkit::{Dir, Grid, Pos};

#[test]
#[should_panic(expected = "is off the grid")]
fn a_column_overrun_does_not_read_the_next_row() {
    let _ = Grid::filled(2, 2, 0)[Pos::new(0, 2)];
}

#[test]
fn neighbours_are_exactly_the_cells_at_distance_one() {
    for (height, width) in [(1, 1), (1, 4), (4, 1), (3, 4)] {
        let grid = Grid::filled(height, width, ());
        for centre in grid.positions() {
            let within = |distance: fn(usize, usize) -> usize| {
                let gap = |pos: &Pos| {
                    distance(pos.row.abs_diff(centre.row), pos.col.abs_diff(centre.col))
                };
                grid.positions().filter(|pos| gap(pos) == 1).collect::<Vec<_>>()
            };
            let sorted = |near: gridkit::Neighbours| {
                let mut near: Vec<Pos> = near.collect();
                near.sort();
                near
            };
            assert_eq!(sorted(grid.neighbours(centre)), within(|down, right| down + right));
            assert_eq!(sorted(grid.neighbours8(centre)), within(usize::max));
            let steps = Dir::ALL.into_iter().filter_map(|dir| grid.step(centre, dir));
            assert!(grid.neighbours(centre).eq(steps));
        }
    }
}

#[test]
fn a_grid_may_have_no_cells() {
    let grid = Grid::filled(2, 0, '.');
    assert_eq!((grid.to_string().as_str(), grid.find('.')), ("\n\n", None));
    assert_eq!((grid.rows().count(), grid.columns().count()), (2, 0));
}
