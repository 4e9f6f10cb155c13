//! Every form of input that is accepted, warned about or refused.

use gridkit::{Cell, Checked, Error, Grid, Input, Rectangle, RowByRow, Rows, Square, parse};
use proconio::input;
use proconio::source::once::OnceSource;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::{self, Read};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Tile(u8);

impl Cell for Tile {
    const SYMBOLS: &'static [(u8, Tile)] =
        &[(b'.', Tile(0)), (b'#', Tile(1)), (b's', Tile(2)), (b'X', Tile(3))];
}

const INPUT: &str = "3\n#.s\n.X.\n..#\n";
const ROWS: &str = "#.s\n.X.\n..#\n";

fn square(source: &mut Input) -> Result<Grid<Tile>, Error> {
    input! { from source, grid: Square<Tile> }
    grid
}

fn rectangle<T: Cell>(source: &mut Input) -> Result<Grid<T>, Error> {
    input! { from source, grid: Rectangle<T> }
    grid
}

/// Hands over one byte a read, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn row_by_row(source: &mut Input) -> Result<Grid<Tile>, Error> {
    let start = |height, width| Grid::filled(height, width, Tile(9));
    let add = |grid: &mut Grid<Tile>, row, cells: &[Tile]| grid.row_mut(row).copy_from_slice(cells);
    input! { from source, grid: with RowByRow::square(start, add) }
    grid
}

/// The rows and warnings, or the error. How the bytes arrive or the rows are kept must not matter.
fn read(bytes: impl AsRef<[u8]>) -> Result<(String, Vec<String>), String> {
    let result = parse(bytes.as_ref(), square);
    assert_eq!(result, parse(Trickle(bytes.as_ref()), square));
    assert_eq!(result, parse(bytes.as_ref(), row_by_row));
    result.map(|(grid, warnings)| (grid.to_string(), warnings)).map_err(|error| error.to_string())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn harmless_forms_give_the_same_grid_in_silence() {
    let texts = [
        INPUT,
        "3\r\n#.s\r\n.X.\r\n..#\r\n",
        "3\r#.s\r.X.\r..#\r",
        "3\r\n#.s\n.X.\r..#",
        "\n\n \t3 \n\n\t#.s  \n \n.X.\n\n..#\n\n \n",
        "3 #.s .X. ..#",
        "3\u{a0}\n\u{3000}#.s\u{a0}.X.\u{3000}..#\u{200b}",
        "3\n#.s\n.X.\n..#\n\x1a",
        "3\n#.s\n.X.\n..#\x1a",
        "3\n#.S\n.x.\n..#\n",
        "3\n# . s\n. X .\n.\t.\t#\n",
        "3 # . s . X . . . #",
    ];
    for text in texts {
        let bom = format!("\u{feff}{text}").into();
        for bytes in
            [text.into(), bom, utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]
        {
            assert_eq!(read(&bytes), Ok((ROWS.into(), vec![])), "{bytes:?}");
        }
    }
}

#[test]
fn a_heading_gets_a_warning() {
    let headings = [
        "Sample Input 1",
        "Sample Input #1",
        "入力例 1 Copy",
        "Input:",
        "1. s",
        "# Sample 1 #",
        "## Sample 2 ##",
        "Case 1 .",
    ];
    for heading in headings {
        for rest in
            ["\n3\n#.s\n.X.\n..#", "\n3 # . s . X . . . #", " 3 #.s .X. ..#", " 3\n#.s\n.X.\n..#"]
        {
            let warning = format!("ignored the heading {heading:?}");
            assert_eq!(read(format!("{heading}{rest}")), Ok((ROWS.into(), vec![warning])));
        }
    }
}

#[test]
fn text_after_the_last_row_gets_a_warning() {
    let warning = r#"line 6: ignored the text after the last row, from "Sample""#;
    let input = format!("{INPUT}\nSample Output 1\nYES\n").replace('\n', "\r\n");
    assert_eq!(read(input), Ok((ROWS.into(), vec![warning.into()])));
}

#[test]
fn an_error_says_where_what_was_found_and_what_was_expected() {
    let cases = [
        ("", "start of the input: found nothing, expected the size N"),
        (" \n\n", "start of the input: found nothing, expected the size N"),
        ("#.\n..\n", r##"start of the input: found "#. ..", expected the size N"##),
        ("-2\n..\n..", r#"start of the input: found "-2 .. ..", expected the size N"#),
        ("Case 2\n. . .\n", r#"start of the input: found "Case 2 . . .", expected the size N"#),
        ("3\n. . . . . .\n. . .\n", "row 1: found length 6, expected 3"),
        ("3\n. . .\n. . . . . .\n", "row 2: found length 4, expected 3"),
        ("0\n", r#"the size: found "0", expected 1 to 10000"#),
        ("10001\n", r#"the size: found "10001", expected 1 to 10000"#),
        (&"9".repeat(500), r#"the size: found "99999999999999999999"..., expected 1 to 10000"#),
        ("3\n...\n...\n", "row 3: found the end of the input, expected 3 rows"),
        ("3\n...\n..\n...\n", "row 2: found length 2, expected 3"),
        ("3\n...\n....\n..\n", "row 2: found length 4, expected 3"),
        ("3\n...\n...\n..", "row 3: found length 2, expected 3"),
        ("3 ... .. ...", "row 2: found length 2, expected 3"),
        ("3\n. . .\n. .\n. . . .\n", "row 2: found length 2, expected 3"),
        ("3\n. . . .\n. .\n. . .\n", "row 1: found length 4, expected 3"),
        ("2\n..\n.o\n", "row 2, column 2: found 'o', expected one of ['.', '#', 's', 'X']"),
        ("3\n. . é\n", "row 1, column 3: found 'é', expected one of ['.', '#', 's', 'X']"),
        (
            "2\n.\u{202e}",
            r"row 1, column 2: found '\u{202e}', expected one of ['.', '#', 's', 'X']",
        ),
    ];
    for (input, error) in cases {
        assert_eq!(read(input), Err(error.into()), "{input:?}");
    }
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    let cases: [(&[u8], _); 6] = [
        (b"2\n..\n.\xff\n", 3),
        (b"2\n..\n..\xe3\x81", 3),
        (b"2\r\x1b[0m", 2),
        (b"\x89PNG\r\n", 1),
        (b"2\0\n\0.\0.\0", 1),
        (b"\xff\xfe2\0\n\0.", 2),
    ];
    for (bytes, line) in cases {
        let error = "found bytes that are not text, expected UTF-8, or UTF-16 with a BOM";
        assert_eq!(read(bytes), Err(format!("line {line}: {error}")));
    }
}

#[test]
fn endless_input_is_refused() {
    let error = |start: &str, byte| {
        parse(start.as_bytes().chain(io::repeat(byte)), square).unwrap_err().to_string()
    };
    let too_much = "reading the input: found more than 256 MiB, expected one board";
    assert_eq!(error("", b'\n'), too_much);
    assert_eq!(error("1 . more ", b'y'), too_much);
    assert_eq!(
        error("9\n", b'.'),
        "line 2: found a word of more than 100000000 bytes, expected a shorter one"
    );
}

#[test]
fn a_rectangle_takes_two_numbers() {
    let read =
        |text: &str| parse(text.as_bytes(), rectangle::<char>).map(|(grid, _)| grid.to_string());
    assert_eq!(read("2 3\n123\n456").unwrap(), "123\n456\n");
    assert_eq!(read("Sample Input 1\n2 1\na\nA").unwrap(), "a\nA\n");
    assert_eq!(read("Sample Input 1\nCopy\n2 3\n123\n456").unwrap(), "123\n456\n");
    assert!(read("Sample Input 1\n3\nabc\ndef\nghi").is_err());
    let error = read("2\nab\ncd").unwrap_err().to_string();
    assert_eq!(error, r#"start of the input: found "2 ab cd", expected the size H W"#);
}

#[test]
fn rows_stand_among_ordinary_numbers() {
    let read = |source: &mut Input| {
        input! { from source, width: usize, grid: with Rows::<char>::new(2, width), moves: [i32; 2] }
        Ok((grid?.to_string(), moves))
    };
    assert_eq!(parse(&b"1 a b -4 5"[..], read).unwrap().0, ("a\nb\n".into(), vec![-4, 5]));
    let error = parse(&b"0 1 2"[..], read).unwrap_err().to_string();
    assert_eq!(error, r#"the size: found "0", expected 1 to 100000000"#);
}

#[test]
fn rows_of_a_given_size_can_be_streamed() {
    let read = |source: &mut Input| {
        let start = |height, width| format!("{height} x {width}:");
        let add = |text: &mut String, row, cells: &[char]| *text += &format!(" {row}{cells:?}");
        input! { from source, text: with RowByRow::rows(2, 1, start, add), after: u8 }
        Ok((text?, after))
    };
    assert_eq!(parse(&b"a b 7"[..], read).unwrap().0, ("2 x 1: 0['a'] 1['b']".into(), 7));
}

#[test]
fn the_limit_is_on_cells_and_not_on_sides() {
    let read = |text: String| {
        let size = |(grid, _): (Grid<char>, _)| (grid.height(), grid.width());
        parse(text.as_bytes(), rectangle).map(size).map_err(|error| error.to_string())
    };
    assert_eq!(read(format!("200000 1\n{}", ".\n".repeat(200_000))), Ok((200_000, 1)));
    assert_eq!(read(format!("1 200000\n{}", ".".repeat(200_000))), Ok((1, 200_000)));
    for (size, error) in [
        ("2 50000000", "row 1: found the end of the input, expected 2 rows"),
        ("17 5882353", "the size: found 17 x 5882353, expected at most 100000000 cells"),
        ("4294967296 4294967296", r#"the size: found "4294967296", expected 1 to 100000000"#),
    ] {
        assert_eq!(read(size.into()), Err(error.into()));
    }
}

#[test]
fn the_largest_board_may_be_one_row() {
    let input = b"1 100000000\n".chain(io::repeat(b'#').take(100_000_000)).chain(&b"\n"[..]);
    assert_eq!(parse(input, rectangle::<Tile>).unwrap().0.width(), 100_000_000);
}

#[test]
fn an_error_after_a_heading_says_what_was_taken_as_the_size() {
    for (input, error, size) in [
        ("Sample Input\n1\n2\ns.\n..", "row 1, column 1: found '2'", "1"),
        ("Sample Input\n0\n2\ns.\n..", r#"the size: found "0""#, "0"),
        ("Sample Input\n3\n...", "row 2: found the end", "3"),
    ] {
        let caveat = format!(r#"; took {size} as the size, after the heading "Sample Input""#);
        let found = read(input).unwrap_err();
        assert!(found.starts_with(error) && found.ends_with(&caveat), "{found}");
    }
}

#[test]
fn a_note_in_another_encoding_gets_a_warning() {
    let gbk = b"\xd1\xf9\xc0\xfd\xca\xe4\xb3\xf6\nYES\n";
    for (before, place, from) in [
        (INPUT.to_owned(), 5, "bytes that are not text"),
        (INPUT.replace("..#\n", "..# "), 4, "bytes that are not text"),
        (format!("{INPUT}see "), 5, r#""see""#),
    ] {
        let warning = format!("line {place}: ignored the text after the last row, from {from}");
        assert_eq!(read([before.as_bytes(), gbk].concat()), Ok((ROWS.into(), vec![warning])));
    }
}

#[test]
fn a_heading_is_thirty_words_at_most_with_the_size() {
    let after = |words: usize| read(format!("{}\n{INPUT}", "x ".repeat(words)));
    assert_eq!(after(29).unwrap().0, ROWS);
    assert!(after(30).unwrap_err().starts_with("start of the input: "));
}

/// Reads from proconio's own source, which tells no lines. `parse` only gathers the warnings, and
/// hands over the text as one word, with `/` for a line break and `_` for a space.
fn without_lines(text: &str) -> Result<(String, Vec<String>), String> {
    let read = |source: &mut Input| {
        input! { from source, escaped: String }
        let text = escaped.replace('/', "\n").replace('_', " ");
        input! { from OnceSource::from(&*text), grid: Square<char> }
        Ok(grid?.to_string())
    };
    parse(text.as_bytes(), read).map_err(|error| error.to_string())
}

#[test]
fn a_source_without_lines_never_misreads_in_silence() {
    let grid = "abc\ndef\nghi\n".to_owned();
    let joined =
        |row| vec![format!("row {row}: joined several words, perhaps from different lines")];
    assert_eq!(without_lines("3/abc/def/ghi"), Ok((grid.clone(), vec![])));
    assert_eq!(without_lines("3/ab/c/def/ghi"), Ok((grid.clone(), joined(1))));
    assert_eq!(without_lines("3/abc/d_e_f/g_h_i"), Ok((grid.clone(), joined(2))));
    let heading = vec![r#"ignored the heading "Case 1""#.into()];
    assert_eq!(without_lines("Case_1/3/abc/def/ghi"), Ok((grid, heading)));
    assert_eq!(without_lines("3/abc/de/fgh"), Err("row 2: found length 2, expected 3".into()));
    assert_eq!(without_lines("3/abc/de/fg"), Err("row 2: found length 4, expected 3".into()));
}

#[test]
fn a_source_without_lines_names_no_line() {
    read(INPUT).unwrap();
    input! { from OnceSource::from("x"), number: Checked<u32> }
    let error = r#"the input: found "x", expected a number of type u32"#;
    assert_eq!(number.unwrap_err().to_string(), error);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_give_a_grid_or_one_short_line(
        start in prop::sample::select(vec![&b""[..], b"2\n", b"3 ... ", b"\xff\xfe", b"\xfe\xff\x002"]),
        rest in prop::collection::vec(
            prop_oneof![9 => prop::sample::select(&b"..##sS12 \n\r"[..]), 1 => any::<u8>()],
            0..30,
        ),
    ) {
        match read([start, &rest].concat()) {
            Ok((rows, _)) => prop_assert!(rows.lines().all(|row| row.len() == rows.lines().count())),
            Err(error) => prop_assert!(error.len() < 300 && !error.contains(char::is_control)),
        }
    }

    #[test]
    fn display_then_read_gives_the_same_grid(
        height in 1..6usize,
        width in 1..80usize,
        symbols in prop::collection::vec(b'!'..=b'~', 400),
    ) {
        let grid = Grid::from_fn(height, width, |pos| symbols[pos.row * width + pos.col] as char);
        let text = format!("{height} {width}\n{grid}");
        prop_assert_eq!(parse(text.as_bytes(), rectangle), Ok((grid, vec![])));
    }
}

#[test]
fn a_character_of_four_bytes_may_arrive_in_pieces() {
    let warnings = vec!["ignored the heading \"🦑\"".to_owned()];
    assert_eq!(read(format!("🦑\n{INPUT}")), Ok((ROWS.into(), warnings)));
}

#[test]
fn the_limit_on_the_input_is_exactly_256_mib() {
    let padded = |size| {
        parse(INPUT.as_bytes().chain(b"x".as_slice()).chain(io::repeat(b' ')).take(size), square)
    };
    assert!(padded(256 * 1024 * 1024).is_ok());
    assert!(padded(256 * 1024 * 1024 + 1).is_err());
}

#[test]
fn an_interrupted_read_is_tried_again() {
    struct Interrupting<'a>(Trickle<'a>, bool);
    impl Read for Interrupting<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(buffer) }
        }
    }
    let bytes = Interrupting(Trickle(INPUT.as_bytes()), false);
    assert_eq!(parse(bytes, square).unwrap().0.to_string(), ROWS);
}

#[test]
fn a_main_that_returns_an_error_prints_the_message_alone() {
    let error = parse(&b"2 .. ."[..], square).unwrap_err();
    assert_eq!(format!("{error:?}"), "row 2: found length 1, expected 2");
}

#[test]
fn an_error_in_one_of_several_boards_names_its_line() {
    let cases = |source: &mut Input| {
        input! { from source, count: usize, grids: [Square<char>; count] }
        grids.into_iter().collect::<Result<Vec<_>, _>>()
    };
    for (input, error) in [
        ("2\n2\n01\n10\n3\n11\n00", "row 1: found length 2, expected 3 (line 6)"),
        ("2\n1\n0\n2\n11\n", "row 2: found the end of the input, expected 2 rows (line 5)"),
        ("2\n1\n0\n0\n", r#"the size: found "0", expected 1 to 10000 (line 4)"#),
        ("2\n1\n0", "start of a board: found the end of the input, expected the size N (line 3)"),
    ] {
        assert_eq!(parse(input.as_bytes(), cases).unwrap_err().to_string(), error);
    }

    input! { from OnceSource::from("2\n1\n0"), count: usize, grids: [Square<char>; count] }
    let error = "start of a board: found the end of the input, expected the size N";
    assert_eq!(grids[1].as_ref().unwrap_err().to_string(), error);
}

#[test]
fn spaced_rows_among_others_get_a_warning() {
    for (input, row) in [("3 2\n++\n  \n++\n7 9", 3), ("3 2\n7 9\n++\n7 9", 2)] {
        let warning =
            format!("row {row}: rows with and without spaces are mixed, and a space is no cell");
        assert_eq!(parse(input.as_bytes(), rectangle::<char>).unwrap().1, [warning]);
    }
}

#[test]
fn bytes_are_read_as_proconio_reads_them() {
    let rows = String::from_iter(('!'..='~').chain(['\n']).cycle().take(2 * 95));
    input! { from OnceSource::from(&*rows), expected: [proconio::marker::Bytes; 2] }
    let (grid, _) = parse(format!("2 94\n{rows}").as_bytes(), rectangle::<u8>).unwrap();
    assert_eq!(grid.to_string(), rows);
    assert_eq!(Ok(grid), Grid::from_rows(expected));
    let error = parse("1 2 é".as_bytes(), rectangle::<u8>).unwrap_err();
    assert_eq!(error.to_string(), "row 1, column 1: found 'é', expected ASCII");
}
