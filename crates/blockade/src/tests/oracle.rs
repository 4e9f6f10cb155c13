//! The statement's game, played literally.

use itertools::iproduct;

type Place = (usize, usize);

/// The cells, as (row, column) in reading order, from which the player can force the goal.
pub fn winning_cells(input: &str) -> Vec<Place> {
    let rows: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let size = rows.len();
    let mut wins = vec![vec![false; size]; size];
    wins[size - 1][size - 1] = true;
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for (row, col) in iproduct!((0..size).rev(), (0..size).rev()) {
            if !wins[row][col] && can_force_win(&rows, &wins, (row, col)) {
                wins[row][col] = true;
                has_changed = true;
            }
        }
    }
    iproduct!(0..size, 0..size).filter(|&(row, col)| wins[row][col]).collect()
}

/// Whether a move to a winning cell remains, whichever white cell Mr. X blocks, or none.
fn can_force_win(rows: &[&[u8]], wins: &[Vec<bool>], (row, col): Place) -> bool {
    let around =
        [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    let moves = || around.into_iter().filter(|&(row, col)| row < rows.len() && col < rows.len());
    let blocks = moves().filter(|&(row, col)| rows[row][col] == b'.').map(Some);
    blocks.chain([None]).all(|block| moves().any(|to| Some(to) != block && wins[to.0][to.1]))
}
