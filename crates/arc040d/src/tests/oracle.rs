//! The statement's rules, played literally: try every walk. Exponential.

pub fn is_possible(input: &str) -> bool {
    let (mut cells, start) = read(input);
    search(&mut cells, start, None)
}

/// Whether these moves obey the rules and paint everything.
pub fn accepts(input: &str, route: &str) -> bool {
    let (mut cells, mut at) = read(input);
    let mut previous = None;
    for letter in route.chars() {
        let Some(next) = legal_move(&cells, at, previous, letter) else { return false };
        cells[next.0][next.1] = b'*';
        (at, previous) = (next, Some(letter));
    }
    all_painted(&cells)
}

type Place = (usize, usize);

fn read(input: &str) -> (Vec<Vec<u8>>, Place) {
    let cells: Vec<Vec<u8>> = input.lines().skip(1).map(Vec::from).collect();
    let row = cells.iter().position(|row| row.contains(&b's')).unwrap();
    let col = cells[row].iter().position(|&cell| cell == b's').unwrap();
    (cells, (row, col))
}

fn search(cells: &mut [Vec<u8>], at: Place, previous: Option<char>) -> bool {
    all_painted(cells)
        || "UDLR".chars().any(|letter| {
            legal_move(cells, at, previous, letter).is_some_and(|(row, col)| {
                cells[row][col] = b'*';
                let found = search(cells, (row, col), Some(letter));
                cells[row][col] = b'.';
                found
            })
        })
}

fn legal_move(
    cells: &[Vec<u8>],
    (row, col): Place,
    previous: Option<char>,
    letter: char,
) -> Option<Place> {
    let turns = previous.map(|previous| "UD".contains(previous)) != Some("UD".contains(letter));
    let (row, col) = match letter {
        'U' => (row.checked_sub(1)?, col),
        'D' => (row + 1, col),
        'L' => (row, col.checked_sub(1)?),
        'R' => (row, col + 1),
        _ => return None,
    };
    (turns && *cells.get(row)?.get(col)? == b'.').then_some((row, col))
}

fn all_painted(cells: &[Vec<u8>]) -> bool {
    cells.iter().all(|row| !row.contains(&b'.'))
}
