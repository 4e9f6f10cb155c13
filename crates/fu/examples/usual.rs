//! The usual solution: one running balance, and no checks.

pub fn answer(input: &str) -> &'static str {
    let rows: Vec<&str> = input.split_whitespace().skip(1).collect();
    let mut lead = 0;
    for (above, row) in rows.iter().enumerate() {
        lead += (above * row.matches('X').count()) as i64;
        lead -= ((rows.len() - 1 - above) * row.matches('Y').count()) as i64;
    }
    match lead {
        1.. => "X",
        0 => "Impossible",
        _ => "Y",
    }
}

#[cfg(not(test))]
fn main() {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin()).unwrap()));
}
