//! A grid's operations against obvious versions of them, and at the edges.

use gridkit::{Dir, Grid, Pos, at, bounds};
use itertools::{Itertools, iproduct};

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

/// Rows of distinct numbers, in every shape up to 4 x 4.
fn tables() -> impl Iterator<Item = Vec<Vec<usize>>> {
    let row = |row: usize, width: usize| (0..width).map(|col| 10 * row + col).collect();
    iproduct!(1..=4, 1..=4).map(move |(height, width)| (0..height).map(|r| row(r, width)).collect())
}

fn grid(rows: &[Vec<usize>]) -> Grid<usize> {
    Grid::from_rows(rows.to_vec()).unwrap()
}

#[test]
fn from_rows_and_at_index_as_nested_vectors_do() {
    for rows in tables() {
        let grid = grid(&rows);
        for (row, col) in iproduct!(0..6, 0..6) {
            assert_eq!(grid.get(at(row, col)), rows.get(row).and_then(|row| row.get(col)));
        }
    }
    assert_eq!(Grid::from_rows(Vec::new()), Ok(Grid::filled(0, 0, 'x')));
    let error = Grid::from_rows(vec![vec![1], vec![2], vec![3, 4]]).unwrap_err();
    assert_eq!(error.to_string(), "row 3: found length 2, expected 1");
}

#[test]
fn row_mut_changes_that_row_alone() {
    for mut rows in tables() {
        let mut changed = grid(&rows);
        for (index, row) in rows.iter_mut().enumerate().skip(1) {
            row.reverse();
            changed.row_mut(index).reverse();
        }
        assert_eq!(changed, grid(&rows));
    }
}

#[test]
fn spaced_and_debug_print_each_row_on_its_line() {
    for rows in tables() {
        let spaced = rows.iter().map(|row| itertools::join(row, " ") + "\n");
        assert_eq!(grid(&rows).spaced().to_string(), String::from_iter(spaced));
        let listed = String::from_iter(rows.iter().map(|row| format!("    {row:?},\n")));
        assert_eq!(format!("{:?}", grid(&rows)), format!("[\n{listed}]"));
        assert_eq!(format!("{:#?}", grid(&rows)), format!("[\n{listed}]"));
    }
}

#[test]
fn transposing_reads_columns_downward_and_rotating_reads_them_upward() {
    for rows in tables() {
        let column = |col: usize| rows.iter().map(|row| row[col]).collect::<Vec<_>>();
        let mut columns: Vec<_> = (0..rows[0].len()).map(column).collect();
        assert_eq!(grid(&rows).transposed(), grid(&columns));
        columns.iter_mut().for_each(|column| column.reverse());
        assert_eq!(grid(&rows).rotated(), grid(&columns));
    }
}

#[test]
fn shift_finds_the_position_at_that_offset() {
    let offsets = || (-5..=5).chain([isize::MIN, isize::MAX]);
    for grid in tables().map(|rows| grid(&rows)) {
        for (from, down, right) in iproduct!(grid.positions(), offsets(), offsets()) {
            let offset = |to: &Pos| {
                (to.row as isize - from.row as isize, to.col as isize - from.col as isize)
            };
            let expected = grid.positions().find(|to| offset(to) == (down, right));
            assert_eq!(grid.shift(from, down, right), expected);
        }
    }
}

#[test]
fn wrapping_shift_is_so_many_steps_round_the_board() {
    let round = |from: usize, by: isize, length: usize| {
        let forward = |at: usize, _| if at + 1 == length { 0 } else { at + 1 };
        let backward = |at: usize, _| if at == 0 { length - 1 } else { at - 1 };
        (by..0).fold((0..by).fold(from, forward), backward)
    };
    for grid in tables().map(|rows| grid(&rows)) {
        for (from, down, right) in iproduct!(grid.positions(), -9..=9, -9..=9) {
            let to = at(round(from.row, down, grid.height()), round(from.col, right, grid.width()));
            assert_eq!(grid.wrapping_shift(from, down, right), to);
        }
    }
    assert_eq!(Grid::filled(2, 2, 0).wrapping_shift(at(1, 1), isize::MAX, isize::MIN), at(0, 1));
}

#[test]
fn from_letter_knows_the_four_letters_and_no_other() {
    for letter in '\0'..='\u{17f}' {
        assert_eq!(
            Dir::from_letter(letter),
            Dir::ALL.into_iter().find(|dir| dir.letter() == letter)
        );
    }
}

#[test]
fn find_all_finds_a_value_however_often_a_row_holds_it() {
    let grid = Grid::from_rows(vec![vec![1, 1, 0], vec![0, 0, 0], vec![1, 1, 1]]).unwrap();
    let ones = [at(0, 0), at(0, 1), at(2, 0), at(2, 1), at(2, 2)];
    assert_eq!(Vec::from_iter(grid.find_all(1)), ones);
}

#[test]
fn positions_and_columns_can_be_reversed() {
    for rows in tables() {
        let grid = grid(&rows);
        assert!(grid.positions().rev().map(|pos| &grid[pos]).eq(rows.iter().flatten().rev()));
        let tops = grid.columns().rev().map(|mut column| column.next().unwrap());
        assert!(tops.eq(rows[0].iter().rev()));
    }
}

#[test]
fn a_wrapping_step_is_a_step_modulo_the_size() {
    for (height, width) in iproduct!(1..=3, 1..=3) {
        let grid = Grid::filled(height, width, ());
        let shifts = [(height - 1, 0), (0, 1), (1, 0), (0, width - 1)];
        for (row, col, index) in iproduct!(0..height, 0..width, 0..4) {
            let (down, right) = shifts[index];
            let expected = at((row + down) % height, (col + right) % width);
            assert_eq!(grid.wrapping_step(at(row, col), Dir::ALL[index]), expected);
        }
    }
}

#[test]
fn rows_tuples_and_cells_agree_with_nested_vectors() {
    for mut rows in tables() {
        let mut changed = grid(&rows);
        let places = iproduct!(0..rows.len(), 0..rows[0].len()).collect_vec();
        for &(row, col) in &places {
            assert_eq!([changed[row][col], changed[(row, col)]], [rows[row][col]; 2]);
            changed[row][col] *= 3;
            changed[(row, col)] += 1;
            rows[row][col] = 3 * rows[row][col] + 1;
            assert_eq!((Pos::from((row, col)), at(row, col).into()), (at(row, col), (row, col)));
        }
        let cells = places.iter().map(|&(row, col)| (at(row, col), &rows[row][col]));
        assert!(changed.cells().eq(cells));
        assert_eq!(changed[0], rows[0]);
    }
}

#[test]
fn a_ray_holds_the_multiples_of_its_shift_that_are_on_the_grid() {
    let offsets = || (-3..=3).chain([isize::MIN, isize::MAX]);
    for grid in tables().map(|rows| grid(&rows)) {
        let shifts = iproduct!(offsets(), offsets()).filter(|&shift| shift != (0, 0));
        for (from, (down, right)) in iproduct!(grid.positions().collect_vec(), shifts) {
            let after = |steps: i128| {
                let row = from.row as i128 + steps * down as i128;
                let col = from.col as i128 + steps * right as i128;
                grid.positions().find(|pos| (pos.row as i128, pos.col as i128) == (row, col))
            };
            assert!(grid.ray(from, down, right).eq((0..5).filter_map(after)));
        }
    }
}

#[test]
fn a_crop_is_the_slices_of_a_slice_of_rows() {
    let ranges = |length| (0..=length).tuple_combinations().map(|(start, end)| start..end);
    for table in tables() {
        for (rows, cols) in iproduct!(ranges(table.len()), ranges(table[0].len())) {
            let part = table[rows.clone()].iter().map(|row| row[cols.clone()].to_vec());
            assert_eq!(grid(&table).crop(rows, cols.clone()), grid(&part.collect_vec()));
        }
        assert_eq!(grid(&table).crop(.., 1..1), Grid::filled(table.len(), 0, 0));
    }
}

#[test]
fn bounds_are_the_smallest_rectangle_that_holds_all() {
    let ranges = || (0..=3).tuple_combinations().map(|(start, end)| start..end);
    for cells in Grid::filled(3, 3, ()).positions().powerset() {
        let holding = iproduct!(ranges(), ranges()).filter(|(rows, cols)| {
            cells.iter().all(|pos| rows.contains(&pos.row) && cols.contains(&pos.col))
        });
        let smallest = holding.min_by_key(|(rows, cols)| rows.len() * cols.len());
        assert_eq!(bounds(&cells), smallest.filter(|_| !cells.is_empty()));
    }
}

#[test]
#[should_panic(expected = "print numbers with `grid.spaced()`")]
fn numbers_are_not_printed_as_control_bytes() {
    let _ = Grid::filled(1, 1, 1u8).to_string();
}

#[test]
fn rows_are_iterated_and_copied_as_nested_vectors_are() {
    for (height, width) in [(2, 3), (3, 0), (0, 3)] {
        let row = |row: usize| Vec::from_iter(10 * row..10 * row + width);
        let mut nested = Vec::from_iter((0..height).map(row));
        let mut grid = Grid::from_fn(height, width, |pos| 10 * pos.row + pos.col);
        assert!(grid.iter().rev().eq(nested.iter().rev()));
        grid.iter_mut().rev().skip(1).for_each(|row| row.reverse());
        nested.iter_mut().rev().skip(1).for_each(|row| row.reverse());
        assert_eq!(grid.iter_mut().len(), height);
        assert_eq!((grid.iter().len(), grid.to_vec()), (height, nested));
    }
}
