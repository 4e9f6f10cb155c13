//! The statement's game, played literally. Nothing here counts moves.

use std::collections::{BTreeMap, HashSet};

type Rows = Vec<Vec<u8>>;

fn opening(size: usize) -> Rows {
    let mut rows = vec![vec![b'.'; size]; size];
    rows[0].fill(b'X');
    rows[size - 1].fill(b'Y');
    rows
}

fn opponent(side: u8) -> u8 {
    if side == b'X' { b'Y' } else { b'X' }
}

/// The boards after `side` moves one piece up or down onto an empty cell.
fn moves(rows: &Rows, side: u8, down: bool) -> impl Iterator<Item = Rows> {
    let (from, to) = if down { (0, 1) } else { (1, 0) };
    itertools::iproduct!(0..rows.len() - 1, 0..rows.len())
        .filter(move |&(row, col)| rows[row + from][col] == side && rows[row + to][col] == b'.')
        .map(move |(row, col)| {
            let mut next = rows.clone();
            (next[row + from][col], next[row + to][col]) = (b'.', side);
            next
        })
}

fn verdict(starters: &[u8]) -> &'static str {
    match starters {
        b"X" => "X",
        b"Y" => "Y",
        b"XY" => "Impossible",
        _ => "unreachable",
    }
}

/// Every input that play without a capture reaches, with its answer.
pub fn reachable(size: usize) -> Vec<(String, &'static str)> {
    let mut starters = BTreeMap::<Rows, Vec<u8>>::new();
    for first in *b"XY" {
        let (mut boards, mut side) = (HashSet::from([opening(size)]), first);
        while !boards.is_empty() {
            boards.iter().for_each(|rows| starters.entry(rows.clone()).or_default().push(first));
            boards = boards.iter().flat_map(|rows| moves(rows, side, side == b'X')).collect();
            side = opponent(side);
        }
    }
    let text = |rows: Rows| format!("{size}\n{}\n", String::from_utf8(rows.join(&b'\n')).unwrap());
    starters.into_iter().map(|(rows, firsts)| (text(rows), verdict(&firsts))).collect()
}

/// Takes moves back in turn. A piece never stands in a retreating one's way, so any order will do.
pub fn by_taking_back(input: &str) -> &'static str {
    let board: Rows = input.lines().skip(1).map(Vec::from).collect();
    let mut starters = Vec::new();
    for mut side in *b"XY" {
        let mut rows = board.clone();
        loop {
            let Some(before) = moves(&rows, side, side == b'Y').next() else { break };
            (rows, side) = (before, opponent(side));
        }
        if rows == opening(rows.len()) {
            starters.push(opponent(side));
        }
    }
    starters.sort();
    verdict(&starters)
}
