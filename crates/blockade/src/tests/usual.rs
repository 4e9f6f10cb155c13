//! The usual solution: search backward from the goal, counting each cell's winning neighbours. It
//! stands alone, so that `bench.sh` can build it.

pub fn answer(input: &str) -> &'static str {
    let rows: Vec<&[u8]> = input.split_whitespace().skip(1).map(str::as_bytes).collect();
    let size = rows.len();
    // A cell wins at a score of 2. A winning neighbour gives 1 if white and 2 if black.
    let mut score = vec![vec![0u8; size]; size];
    score[size - 1][size - 1] = 2;
    let mut won = vec![(size - 1, size - 1)];
    while let Some((row, col)) = won.pop() {
        let gain = if rows[row][col] == b'#' { 2 } else { 1 };
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
            if row < size && col < size && score[row][col] < 2 {
                score[row][col] += gain;
                if score[row][col] >= 2 {
                    won.push((row, col));
                }
            }
        }
    }
    if score[0][0] >= 2 { "YES" } else { "NO" }
}

#[cfg(not(test))]
fn main() {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin()).unwrap()));
}
