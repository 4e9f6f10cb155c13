mod oracle;
#[path = "../../examples/usual.rs"]
mod usual;

use crate::local::explain::explain;
use crate::local::generate::{FAMILIES, RANDOM};
use crate::{MAX_SIZE, read, solve};
use gridkit::parse;
use gridkit::testing::{board, check_families};

fn answer(input: &str) -> String {
    solve(&board(input, read)).to_string()
}

#[test]
fn every_reachable_board_up_to_4_by_4() {
    for (size, count) in [(2, 1), (3, 19), (4, 556)] {
        let boards = oracle::reachable(size);
        assert_eq!(boards.len(), count);
        for (input, expected) in boards {
            assert_eq!(answer(&input), expected, "on\n{input}");
        }
    }
}

#[test]
fn larger_boards_agree_with_the_oracle() {
    let answers = check_families(&FAMILIES, 2..=12, 1000, |input| {
        assert_eq!(answer(input), oracle::by_taking_back(input));
        answer(input)
    });
    assert!(["X", "Y", "Impossible"].iter().all(|&answer| answers[answer] > 150), "{answers:?}");
}

#[test]
fn full_size_and_tenfold_boards_agree_with_the_usual_solution() {
    for (size, seed) in itertools::iproduct!([MAX_SIZE, 10 * MAX_SIZE], 0..4) {
        for input in FAMILIES.map(|family| family.generate(size, seed)) {
            assert_eq!(answer(&input), usual::answer(&input));
        }
    }
}

#[test]
fn a_planted_first_player_is_found_at_full_size() {
    use crate::local::generate::play;
    use gridkit::local::Family;
    let planted = |make| answer(&Family::new("", "", make).generate(MAX_SIZE, 1));
    assert_eq!(planted(|size, rng| play(size, 4001, true, rng)), "X");
    assert_eq!(planted(|size, rng| play(size, 4001, false, rng)), "Y");
    assert_eq!(planted(|size, rng| play(size, 4000, true, rng)), "Impossible");
}

#[test]
fn a_column_needs_one_x_above_one_y() {
    for (input, column, pieces) in [
        ("2 XY YX", 2, "YX"),
        ("2 X. YY", 2, "Y"),
        ("2 .X .Y", 1, ""),
        ("3 XXX X.. YYY", 1, "XXY"),
        ("1 X", 1, "X"),
        (&format!("9 {}", "XXXXXXXXX ".repeat(9)), 1, "XXXXXXXXX"),
    ] {
        assert_eq!(
            parse(input.as_bytes(), read).err().unwrap().to_string(),
            format!("column {column}: found the pieces {pieces:?}, expected one X above one Y")
        );
    }
}

#[test]
fn a_crowded_column_is_cut_short() {
    let input = format!("10 {}", "YYYYYYYYYY ".repeat(10));
    let error = parse(input.as_bytes(), read).err().unwrap().to_string();
    assert!(error.contains(r#"the pieces "YYYYYYYYY"..., expected"#), "{error}");
}

#[test]
fn a_lead_of_one_gets_no_warning() {
    assert_eq!(parse(&b"3 XXX .Y. Y.Y"[..], read).unwrap().1, [""; 0]);
}

#[test]
fn a_lead_of_two_is_answered_with_a_warning() {
    let (board, warnings) = parse(&b"3 XXX .YY Y.."[..], read).unwrap();
    assert_eq!(solve(&board), "Y");
    assert_eq!(warnings, ["taking turns cannot give the moves X 0, Y 2"]);
}

#[test]
fn the_explanation_counts_both_sides() {
    let board = board("4 X..X .XX. .YYY Y...", read);
    let why = explain(&board, &solve(&board)).to_string();
    assert!(why.starts_with("moves: X 2, Y 3\n") && why.contains("so Y began"), "{why}");
    assert!(why.contains("1 X : : X\n  2 . X X .\n  3 . Y Y Y\n  4 Y : : :\n"), "{why}");
}

#[test]
fn a_seed_keeps_its_board() {
    assert_eq!(RANDOM.generate(4, 1), "4\nXX..\nY.XX\n..Y.\n.Y.Y\n");
}
