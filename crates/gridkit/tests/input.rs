//! Every form of input that is accepted, warned about or refused.

use gridkit::{Cell, Error, Grid, Input, Rectangle, RowByRow, Rows, Square, parse};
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
        "3\n#.s\n. X .\n..#\n",
        "3\n# . s\n. X .\n.\t.\t#\n",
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
        "----",
        "🦑",
    ];
    for heading in headings {
        for rest in ["\n3\n#.s\n.X.\n..#", "\r\n\r\n3 #.s .X. ..#", "\r3\r# . s\r. X .\r. . #"] {
            let warning = format!("ignored the heading {heading:?}");
            assert_eq!(read(format!("{heading}{rest}")), Ok((ROWS.into(), vec![warning])));
        }
    }
}

#[test]
fn text_after_the_last_row_gets_a_warning() {
    let warning = "ignored the text after the last row";
    let input = format!("{INPUT}\nSample Output 1\nYES\n").replace('\n', "\r\n");
    assert_eq!(read(input), Ok((ROWS.into(), vec![warning.into()])));
}

#[test]
fn an_error_says_where_what_was_found_and_what_was_expected() {
    let cases = [
        (" \n\n", "the size: found the end of the input, expected 1 to 10000"),
        ("#.\n..\n", r##"the size: found "#.", expected 1 to 10000"##),
        ("-2\n..\n..", r#"the size: found "-2", expected 1 to 10000"#),
        ("Case 2\n..\n..\n", r#"the size: found "Case", expected 1 to 10000"#),
        ("0\n1\n.", r#"the size: found "0", expected 1 to 10000"#),
        ("10001\n", r#"the size: found "10001", expected 1 to 10000"#),
        (&"9".repeat(500), r#"the size: found "99999999999999999999"..., expected 1 to 10000"#),
        ("3\n...\n...\n", "row 3: found the end of the input, expected 3 rows"),
        ("3\n...\n..\n...\n", "row 2: found length 2, expected 3"),
        ("3\n...\n....\n..\n", "row 2: found length 4, expected 3"),
        ("3\n...\n...\n..", "row 3: found length 2, expected 3"),
        ("3 ... .. ...", "row 2: found length 2, expected 3"),
        ("3\n. . .\n. .\n. . . .\n", "row 2: found length 2, expected 3"),
        ("3\n. . . .\n. .\n. . .\n", "row 1: found length 4, expected 3"),
        ("3\n. . .\n.. .\n. . .", "row 2: found length 2, expected 3"),
        ("2\n..\n.o\n", "row 2, column 2: found 'o', expected one of ['.', '#', 's', 'X']"),
        ("3\n..é\n", "row 1, column 3: found 'é', expected one of ['.', '#', 's', 'X']"),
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
    for bytes in [&b"2\n..\n.\xff\n"[..], b"2\n..\n..\xe3\x81", b"\x89PNG\r\n"] {
        let error = "the input: found bytes that are not text, expected UTF-8";
        assert_eq!(read(bytes), Err(error.into()));
    }
    let error = "the input: found NUL bytes, expected UTF-8, or UTF-16 with a BOM";
    assert_eq!(read(b"2\0\n\0.\0.\0"), Err(error.into()));
}

#[test]
fn endless_input_is_refused() {
    let error = |start: &str, byte| {
        parse(start.as_bytes().chain(io::repeat(byte)), square).unwrap_err().to_string()
    };
    let too_much = "the input: found more than 256 MiB, expected less";
    assert_eq!(error("", b'\n'), too_much);
    assert_eq!(error("1 . more ", b'y'), too_much);
    assert!(
        error("a heading ", b'y').contains("over 8 MiB, the input must be as a judge sends it")
    );
    assert!(error("9\n", b'.').starts_with("the input: found a word longer than any row"));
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
    assert_eq!(error, r#"the size: found "ab", expected 1 to 100000000"#);
}

#[test]
fn rows_stand_among_ordinary_numbers() {
    let read = |source: &mut Input| {
        input! { from source, width: usize, grid: with Rows::<char>::new(2, width), moves: [i32; 2] }
        Ok((grid?.to_string(), moves))
    };
    assert_eq!(parse(&b"1 a b -4 5"[..], read).unwrap().0, ("a\nb\n".into(), vec![-4, 5]));
    let error = parse(&b"0 1 2"[..], read).unwrap_err().to_string();
    assert_eq!(error, "the size: found 2 x 0, expected 1 to 100000000 cells");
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
        ("17 5882353", "the size: found 17 x 5882353, expected 1 to 100000000 cells"),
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
fn a_note_in_another_encoding_gets_a_warning() {
    let gbk = b"\xd1\xf9\xc0\xfd\xca\xe4\xb3\xf6\nYES\n";
    for before in [INPUT.to_owned(), INPUT.replace("..#\n", "..# "), format!("{INPUT}see ")] {
        let warning = "ignored the text after the last row".into();
        assert_eq!(read([before.as_bytes(), gbk].concat()), Ok((ROWS.into(), vec![warning])));
    }
}

#[test]
fn a_heading_is_thirty_lines_at_most() {
    let after = |lines: usize| read("x y\n".repeat(lines) + INPUT);
    assert_eq!(after(30).unwrap().0, ROWS);
    assert!(after(31).unwrap_err().starts_with(r#"the size: found "xy""#));
}

#[test]
fn an_input_that_begins_with_a_string_has_no_heading() {
    let read = |source: &mut Input| {
        input! { from source, name: String, grid: Square<char> }
        Ok((name, grid?))
    };
    assert!(parse(&b"a\nb\n1\n."[..], read).is_err());
}

#[test]
fn every_symbol_but_a_digit_can_be_a_spaced_cell() {
    let symbols = String::from_iter(('!'..='~').filter(|symbol| !symbol.is_ascii_digit()));
    let text = format!("1 84\n{}", itertools::join(symbols.chars(), " "));
    let (grid, _) = parse(text.as_bytes(), rectangle::<char>).unwrap();
    assert_eq!(grid.to_string(), format!("{symbols}\n"));

    let error = parse(&b"2 3\n1 2 3\n4 5 6"[..], rectangle::<u8>).unwrap_err().to_string();
    assert!(error.ends_with("expected 3 (`words` reads cells with spaces between them)"));
}

#[test]
fn a_row_of_digits_never_passes_for_the_size() {
    let square = |source: &mut Input| {
        input! { from source, grid: Square<char> }
        grid
    };
    for rows in ["1 1 1\n1 1 1\n1 1 1", "7 1 2\n3 4 5\n6 7 8", "1 2 3\n4 5 6\n7 8 9"] {
        assert!(parse(format!("Input: 3 3\n{rows}").as_bytes(), rectangle::<char>).is_err());
        assert!(parse(format!("Input: 3\n{rows}").as_bytes(), square).is_err());
    }
}

#[test]
fn a_paste_may_have_numbers_after_its_rows() {
    let plain = |source: &mut Input| {
        input! { from source, grid: Rectangle<char>, moves: usize }
        Ok((grid?.to_string(), moves))
    };
    let checked = |source: &mut Input| {
        input! { from source, grid: Rectangle<char>, moves: gridkit::Checked<usize> }
        Ok((grid?.to_string(), moves?))
    };
    for read in [plain, checked] {
        let warnings = vec![r#"ignored the heading "Sample Input 1""#.to_owned()];
        let pasted = "Sample Input 1\n1 2\n. #\n7\n".as_bytes();
        assert_eq!(parse(pasted, read), Ok(((".#\n".into(), 7), warnings)));
        assert!(
            parse("1 2\n.#\nseven".as_bytes(), read).unwrap_err().to_string().contains("seven")
        );
    }
}

#[test]
fn all_letters_may_be_in_the_other_case() {
    for (pasted, rows) in [("2\nS.\n.#", "s.\n.#\n"), ("2\nx .\n. x", "X.\n.X\n")] {
        let warning = "read all letters in the other case, which a judge would not";
        assert_eq!(read(pasted), Ok((rows.into(), vec![warning.into()])));
    }
    let with_bug = |source: &mut Input| Ok(rectangle::<char>(source)?.find('s').unwrap());
    assert!(parse(&b"1 1 S"[..], with_bug).unwrap_err().to_string().starts_with("panicked at"));
    assert!(read("2\nS.\n.x").unwrap_err().starts_with("row 1, column 1: found 'S'"));
}

#[test]
fn the_case_of_a_mixed_input_is_left_alone() {
    let with_moves = |source: &mut Input| {
        let grid = square(source)?;
        proconio::input! { from source, moves: String }
        Ok(format!("{grid}{moves}"))
    };
    let error = parse(&b"1\nS\nLRud\n"[..], with_moves).unwrap_err().to_string();
    assert!(error.starts_with("row 1, column 1: found 'S'"), "{error}");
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
    let error = parse(&b"2\n..\n."[..], square).unwrap_err();
    assert_eq!(format!("{error:?}"), "row 2: found length 1, expected 2");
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
