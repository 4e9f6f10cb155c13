//! The statement's game, played literally.

use itertools::iproduct;

/// The cells, as (row, column) in reading order, from which the player can force the goal.
pub fn winning_cells(input: &str) -> Vec<(usize, usize)> {
    let rows: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let size = rows.len();
    let mut wins = vec![vec![false; size]; size];
    wins[size - 1][size - 1] = true;
    // Each round adds the cells that need one more turn.
    loop {
        let can_force = |&(row, col): &(usize, usize)| {
            let near = iproduct!(
                row.saturating_sub(1)..size.min(row + 2),
                col.saturating_sub(1)..size.min(col + 2)
            );
            let moves: Vec<_> =
                near.filter(|&(r, c)| r.abs_diff(row) + c.abs_diff(col) == 1).collect();
            let mut blocks: Vec<_> =
                moves.iter().filter(|&&(r, c)| rows[r][c] == b'.').map(Some).collect();
            if blocks.is_empty() {
                blocks.push(None);
            }
            blocks.iter().all(|&block| moves.iter().any(|to| Some(to) != block && wins[to.0][to.1]))
        };
        let (won, open): (Vec<_>, Vec<_>) =
            iproduct!(0..size, 0..size).partition(|&(r, c)| wins[r][c]);
        let new: Vec<_> = open.into_iter().filter(can_force).collect();
        if new.is_empty() {
            return won;
        }
        new.into_iter().for_each(|(row, col)| wins[row][col] = true);
    }
}
