//! The command line that all problems share, through `programs/solver.rs`.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::{TempDir, tempdir};

const BOARD: &str = "2 2\n..\n#.\n";

/// A folder that holds `input.txt`.
struct Desk(TempDir);

impl Desk {
    fn new(input: &str) -> Desk {
        let desk = Desk(tempdir().unwrap());
        fs::write(desk.0.path().join("input.txt"), input).unwrap();
        desk
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridkit-solver"));
        command.stdin(File::open(self.0.path().join("input.txt")).unwrap());
        command.current_dir(&self.0).args(args);
        command
    }

    fn run(&self, args: &[&str]) -> (i32, String, String) {
        outcome(&mut self.command(args))
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn assert_refused((status, stdout, stderr): (i32, String, String), cause: &str) {
    assert_eq!((status, stdout.as_str(), stderr.lines().count()), (2, "", 1), "{stderr}");
    assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{stderr}");
}

#[test]
fn the_answer_comes_from_standard_input_or_a_file() {
    let (desk, answered) = (Desk::new(BOARD), (0, "1\n".into(), String::new()));
    assert_eq!(desk.run(&[]), answered);
    assert_eq!(outcome(desk.command(&["input.txt"]).stdin(Stdio::null())), answered);
    for args in [&[][..], &["input.txt"]] {
        assert_eq!(Desk::new("2 2\n. .\n# .\n").run(args), answered);
    }
    assert!(desk.run(&["--explain"]).1.starts_with("1\nwalls: 1\n"));
}

#[test]
fn warnings_go_with_an_answer_and_never_with_an_error() {
    for args in [&[][..], &["input.txt"]] {
        let warnings = "warning: size 1 is outside the statement's range, 2 to 400\n\
                        warning: ignored the text after the last row\n";
        assert_eq!(Desk::new("1 1 # more").run(args), (0, "1\n".into(), warnings.into()));
        assert_refused(Desk::new("Sample Input 1\n2 2 ..").run(args), "2 rows");
    }
}

#[test]
fn a_wrong_call_gets_one_line() {
    let desk = Desk::new(BOARD);
    for (args, cause) in [
        (&["--no\nsuch"][..], r#"unknown argument "--no\nsuch""#),
        (&["a", "b"], r#"unknown argument "b""#),
        (&["--svg"], "without its value"),
        (&["--explain=1"], "with a value"),
        (&["--explain", "--generate", "maze"], "excludes"),
        (&["--seed", "1"], "expected --generate too"),
        (&["--generate", "cave"], "one of maze, numbers"),
        (&["--generate", "maze", "--settings", "1:1:huge"], "one of high, low, "),
        (&["--generate", "maze", "--settings", "1:1:low"], "found 1:1, expected a call"),
        (&["--generate", "maze", "--size", "10001"], "expected 2 to 10000"),
        (&["--generate", "maze", "--seed", "x"], r#"--seed: found "x""#),
        (&["--generate", "maze", "--size", "-3"], "expected 2 to 10000"),
        (&["missing.txt"], "missing.txt"),
        (&["."], "directory"),
        (&["--svg", "missing/a.svg"], "missing/a.svg"),
    ] {
        assert_refused(desk.run(args), cause);
    }
}

#[test]
fn help_lists_the_families_and_each_generates() {
    let desk = Desk::new(BOARD);
    assert_eq!(desk.run(&["--version"]).1, concat!("gridkit ", env!("CARGO_PKG_VERSION"), "\n"));
    let help = desk.run(&["--help"]).1;
    let families: Vec<&str> = help.split_once("Families:\n").unwrap().1.lines().collect();
    assert_eq!(families.len(), 3);
    for (name, _probes) in families.iter().map(|line| line.trim().split_once(' ').unwrap()) {
        let args = ["--generate", name, "--size", "9", "--seed", "3"];
        assert!(desk.run(&args).1.starts_with("9 "));
        assert_eq!(desk.run(&args), desk.run(&args));
    }
}

#[test]
fn a_picture_replaces_only_an_earlier_picture() {
    let desk = Desk::new(BOARD);
    fs::write(desk.0.path().join("notes.svg"), "mine").unwrap();
    std::os::unix::fs::symlink("input.txt", desk.0.path().join("link.svg")).unwrap();
    for args in
        [&["--svg", "input.txt"][..], &["input.txt", "--svg", "link.svg"], &["--svg", "notes.svg"]]
    {
        assert_refused(desk.run(args), "must not be overwritten");
    }
    assert_eq!([desk.file("input.txt"), desk.file("notes.svg")], [BOARD, "mine"]);
    for _ in 0..2 {
        assert_eq!(desk.run(&["--svg", "a.svg"]), (0, "1\n".into(), String::new()));
        assert!(desk.file("a.svg").ends_with("</svg>\n"));
    }
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 4);
}

#[test]
fn a_replaced_picture_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new(BOARD);
    let picture = desk.0.path().join("a.svg");
    desk.run(&["--svg", "a.svg"]);
    fs::set_permissions(&picture, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(desk.run(&["--svg", "a.svg"]).0, 0);
    assert_eq!(fs::metadata(&picture).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_large_board_gets_words_and_a_pointer_to_the_picture() {
    let board = Desk::new("").run(&["--generate", "maze"]).1;
    let words = Desk::new(&board).run(&["--explain"]).1;
    assert!(words.contains("--svg FILE") && words.lines().count() < 30, "{words}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in
        [&[][..], &["--explain"], &["--generate", "maze"], &["--help"], &["--svg", "/dev/stdout"]]
    {
        let (desk, mut reader) =
            (Desk::new(BOARD), Command::new("true").stdin(Stdio::piped()).spawn().unwrap());
        let pipe = reader.stdin.take().unwrap();
        reader.wait().unwrap();
        assert_eq!(outcome(desk.command(args).stdout(pipe)), (0, String::new(), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = File::create("/dev/full").unwrap();
    assert_refused(outcome(Desk::new(BOARD).command(&[]).stdout(full)), "writing the output");
}

/// The outcome when this is typed at a terminal, which then stays open.
fn typing(text: &str) -> (i32, String, String) {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let path = ptsname(&keyboard, []).unwrap();
    // If it became the tests' own terminal, closing it would hang up on them.
    let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = open(path, flags, Mode::empty()).unwrap();
    keyboard.write_all(text.as_bytes()).unwrap();
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(outcome(Desk::new("").command(&[]).stdin(terminal))));
    let answered = receiver.recv_timeout(std::time::Duration::from_secs(60));
    answered.expect("it waits for the end of the input")
}

#[test]
fn a_terminal_gets_its_answer_after_the_last_row() {
    assert_eq!(typing(BOARD).1, "1\n");
    for pasted in ["Sample Input 1\n", "2 2\n. .\n"] {
        assert_refused(typing(pasted), "at a terminal");
    }
}

#[test]
fn under_test_a_solution_gets_no_tidied_input() {
    let desk = Desk::new("2 2\n. .\n# .\n");
    assert_refused(outcome(desk.command(&[]).env("GRIDKIT_AS_JUDGE", "1")), "row 1");
}

/// The family's input of size 5, with its `call`-th call set as the scripts would set it.
fn input_with(family: &str, call: usize, setting: &str, seed: u64) -> String {
    let desk = Desk::new("");
    let start = ["--generate", family, "--size=5", &format!("--seed={seed}"), "--settings"];
    let record = desk.run(&[&start[..], &["--count=1"]].concat()).1;
    let calls = record.split('\0').nth(2).unwrap();
    let words = Vec::from_iter(calls.lines().nth(call).unwrap().split([' ', '\t']));
    assert!(words.contains(&setting), "{calls}");
    let word = format!("{}:{}:{setting}", words[0], words[1]);
    desk.run(&[&start[..], &[&word]].concat()).1.replace('\n', " ")
}

#[test]
fn a_setting_holds_for_every_draw_whatever_the_seed() {
    let floor = "5 5 S.... ..... ..... ..... ....G";
    for (family, call, setting, input) in [
        ("maze", 0, "a-square", &*format!("{floor} 1000 ")),
        ("maze", 0, "tall", "5 2 S. .. .. .. .G 1000 "),
        ("maze", 0, "wide", "2 5 S.... ....G 1000 "),
        ("maze", 1, "all-walls", "5 5 S#### ##### ##### ##### ####G 1000 "),
        ("maze", 1, "a-checkerboard", "5 5 S#.#. #.#.# .#.#. #.#.# .#.#G 1000 "),
        ("maze", 1, "a-corridor", "5 5 S.... ####. ..... .#### ....G 1000 "),
        ("maze", 2, "at-the-bottom-right", "5 5 G.... ..... ..... ..... ....S 1000 "),
        ("maze", 3, "low", &format!("{floor} 1 ")),
        ("maze", 3, "at-the-square-root", &format!("{floor} 32 ")),
        ("maze", 3, "in-the-middle", &format!("{floor} 500 ")),
        ("numbers", 0, "low", "5 -1 -1 -1 -1 -1 "),
        ("numbers", 0, "high", "5 2 2 2 2 2 "),
        ("numbers", 0, "rising", "5 0 1 2 -1 0 "),
        ("numbers", 0, "falling", "5 2 1 0 -1 2 "),
        ("numbers", 0, "first-low-then-high", "5 -1 2 2 2 2 "),
        ("numbers", 0, "zero", "5 0 0 0 0 0 "),
    ] {
        (0..3).for_each(|seed| assert_eq!(input_with(family, call, setting, seed), input));
    }
}

#[test]
fn below_chance_and_shuffle_have_settings_and_a_sure_chance_has_none() {
    for (call, setting, word) in [
        (0, "low", "00000"),
        (0, "high", "33333"),
        (0, "low-plus-2", "22222"),
        (0, "rising", "12301"),
        (1, "never", "00001"),
        (1, "always", "11101"),
        (1, "by-turns", "10101"),
        (2, "left-as-it-is", "12345"),
        (2, "reversed", "54321"),
    ] {
        for seed in 0..3 {
            let input = input_with("others", call, setting, seed);
            assert_eq!(input.split(' ').nth(1 + call), Some(word), "{setting}");
        }
    }
}

#[test]
fn some_settings_leave_a_part_to_chance() {
    let inputs = |family, call, setting| {
        String::from_iter((0..20).map(|seed| input_with(family, call, setting, seed)))
    };
    let random = inputs("numbers", 0, "random");
    assert!(random.matches("5 2 ").count() == 20 && random.contains(" 0 "), "{random}");
    let ends = inputs("numbers", 0, "at-either-end");
    assert!(ends.contains("2 -1") && !ends.contains(" 0") && !ends.contains(" 1"), "{ends}");
    let walls = |setting| inputs("maze", 1, setting).matches('#').count();
    assert!(
        (25..70).contains(&walls("a-tenth-walls")) && (190..270).contains(&walls("half-walls"))
    );
}
