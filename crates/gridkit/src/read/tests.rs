//! The two tops, held against each other.

use super::judge::size::{RECTANGLE, SQUARE};
use super::{lean, paste};
use crate::{Cell, Error, Pos};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Digits are cells too, so that a row can pass for a size.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tile(u8);

impl Cell for Tile {
    const SYMBOLS: &'static [(u8, Tile)] =
        &[(b'.', Tile(0)), (b'#', Tile(1)), (b's', Tile(2)), (b'2', Tile(3))];
}

type Board = (Pos, Vec<Tile>);

/// Reads two boards, so that both tops must also stop at the same word.
macro_rules! two_boards {
    ($top:ident, $bytes:expr) => {{
        let read = |source: &mut $top::Input| -> Result<Vec<Board>, Error> {
            let mut boards = Vec::new();
            for shape in [SQUARE, RECTANGLE] {
                let mut reader = $top::RowReader::open::<Tile, _>(source, shape)?;
                let mut cells = Vec::new();
                for row in 0..reader.size.row {
                    reader.append_row(source, row, &mut cells)?;
                }
                boards.push((reader.size, cells));
            }
            Ok(boards)
        };
        $top::read_bytes(&mut &$bytes[..], read, true)
    }};
}

/// A square and a rectangle as a judge may send them.
fn good_input() -> impl Strategy<Value = Vec<u8>> {
    let spaces = select(&["\n", "\r\n", " ", "\n\n", "\t", "\u{3000}"][..]);
    let symbols = prop::collection::vec(select(&b".#s2"[..]), 18);
    let marks = select(&["", "\u{feff}"][..]);
    (1..4usize, 1..4usize, 1..4usize, symbols, spaces, marks).prop_map(
        |(side, height, width, symbols, space, mark)| {
            let rows = |count, length| symbols.chunks(length).take(count).map(<[u8]>::to_vec);
            let mut words = vec![format!("{mark}{side}").into_bytes()];
            words.extend(rows(side, side));
            words.push(format!("{height} {width}").into_bytes());
            words.extend(rows(height, width));
            words.join(space.as_bytes())
        },
    )
}

/// Each slip puts a few bytes in, or in the place of one byte.
fn broken_input() -> impl Strategy<Value = Vec<u8>> {
    let pieces = ["", " ", "\n", "+", "0", "1", "2", ".", "S", "Case 1\n", "\x1a", "\0", "\u{a0}"];
    let pieces = pieces.map(str::as_bytes).into_iter().chain([&b"\xff"[..], b"\xff\xfe"]);
    let slip = (any::<prop::sample::Index>(), 0..2usize, select(Vec::from_iter(pieces)));
    (good_input(), prop::collection::vec(slip, 1..4)).prop_map(|(mut bytes, slips)| {
        for (index, removed, piece) in slips {
            let place = index.index(bytes.len());
            bytes.splice(place..place + removed, piece.iter().copied());
        }
        bytes
    })
}

fn runner(cases: u32) -> TestRunner {
    // Warnings are held back, as `run` holds them.
    crate::report::HELD_WARNINGS.set(Some(Vec::new()));
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

#[test]
fn both_read_what_a_judge_sends() {
    let check = |bytes: Vec<u8>| {
        prop_assert_eq!(two_boards!(lean, bytes)?, two_boards!(paste, bytes)?);
        Ok(())
    };
    runner(1000).run(&good_input(), check).unwrap();
}

#[test]
fn the_lean_top_refuses_or_reads_the_same_boards() {
    let [both, paste_only, neither] = &[0; 3].map(std::cell::Cell::new);
    let check = |bytes: Vec<u8>| {
        let counter = match (two_boards!(lean, bytes), two_boards!(paste, bytes)) {
            (Ok(lean), full) => {
                prop_assert_eq!(Ok(lean), full);
                both
            }
            (Err(error), full) => {
                prop_assert!(!error.to_string().contains(char::is_control));
                if full.is_ok() { paste_only } else { neither }
            }
        };
        counter.set(counter.get() + 1);
        Ok(())
    };
    runner(10_000).run(&broken_input(), check).unwrap();
    let counts = [both, paste_only, neither].map(|counter| counter.get());
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}
