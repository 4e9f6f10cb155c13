//! The usual O(N³) solution: walk the board once for each possible end. It stands alone, so that
//! `bench.sh` can build it.

pub fn answer(input: &str) -> &'static str {
    let rows: Vec<&[u8]> = input.split_whitespace().skip(1).map(str::as_bytes).collect();
    let (size, cells) = (rows.len(), rows.concat());
    let start = cells.iter().position(|&cell| cell == b's').unwrap();
    let floor = cells.iter().filter(|&&cell| cell != b'#').count();

    for first in 0..2 {
        let mut partners = [vec![None; cells.len()], vec![None; cells.len()]];
        let mut odd = Vec::new();
        for (axis, (along, across)) in [(1, size), (size, 1)].into_iter().enumerate() {
            for line in 0..size {
                let line: Vec<usize> = (0..size).map(|i| line * across + i * along).collect();
                for run in line.split(|&at| cells[at] == b'#' || (at == start && axis != first)) {
                    pair(&mut partners[axis], run);
                    if run.len() % 2 == 1 {
                        odd.push((axis, run.to_vec()));
                    }
                }
            }
        }
        let [(axis, run)] = &odd[..] else { continue };
        for end in (0..run.len()).step_by(2) {
            pair(&mut partners[*axis], &run[..end]);
            pair(&mut partners[*axis], &run[end + 1..]);
            partners[*axis][run[end]] = None;
            let (mut at, mut moves) = (start, 0);
            while let Some(next) = partners[(first + moves) % 2][at] {
                (at, moves) = (next as usize, moves + 1);
            }
            if moves + 1 == floor {
                return "POSSIBLE";
            }
        }
    }
    "IMPOSSIBLE"
}

fn pair(partners: &mut [Option<u32>], run: &[usize]) {
    for two in run.chunks_exact(2) {
        (partners[two[0]], partners[two[1]]) = (Some(two[1] as u32), Some(two[0] as u32));
    }
}

#[cfg(not(test))]
fn main() {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin()).unwrap()));
}
