//! The command line that all problems share, through this one's real binary.

#![cfg(all(unix, feature = "local"))]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::{TempDir, tempdir};

const BOARD: &str = "2\ns.\n#.\n";

/// A folder that holds `input.txt`.
struct Desk(TempDir);

impl Desk {
    fn new(input: &str) -> Desk {
        let desk = Desk(tempdir().unwrap());
        fs::write(desk.0.path().join("input.txt"), input).unwrap();
        desk
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arc040d"));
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
    let (desk, answered) = (Desk::new(BOARD), (0, "POSSIBLE\n".into(), String::new()));
    assert_eq!(desk.run(&[]), answered);
    assert_eq!(outcome(desk.command(&["input.txt"]).stdin(Stdio::null())), answered);
    assert!(desk.run(&["--explain"]).1.starts_with("POSSIBLE\nroute: RD\n"));
}

#[test]
fn warnings_go_with_an_answer_and_never_with_an_error() {
    for args in [&[][..], &["input.txt"]] {
        let warnings = "warning: size 1 is outside the statement's range, 2 to 400\n\
                        warning: the start is the only floor\n";
        assert_eq!(Desk::new("1 s").run(args), (0, "POSSIBLE\n".into(), warnings.into()));
        assert_refused(Desk::new("Sample Input 1\n2 .. ..").run(args), "no 's'");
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
        (&["--explain", "--generate", "open"], "excludes"),
        (&["--seed", "1"], "expected --generate too"),
        (&["--generate", "maze"], "one of random, open, "),
        (&["--generate", "open", "--size", "10001"], "expected 2 to 10000"),
        (&["--generate", "open", "--seed", "x"], r#"--seed: found "x""#),
        (&["--generate", "open", "--size", "-3"], "expected 2 to 10000"),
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
    assert_eq!(desk.run(&["--version"]).1, concat!("arc040d ", env!("CARGO_PKG_VERSION"), "\n"));
    let help = desk.run(&["--help"]).1;
    let families: Vec<&str> = help.split_once("Families:\n").unwrap().1.lines().collect();
    assert!(families.len() >= 7);
    for (name, _probes) in families.iter().map(|line| line.trim().split_once(' ').unwrap()) {
        let args = ["--generate", name, "--size", "9", "--seed", "3"];
        assert!(desk.run(&args).1.starts_with("9\n"));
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
        assert_eq!(desk.run(&["--svg", "a.svg"]), (0, "POSSIBLE\n".into(), String::new()));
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
    let board = Desk::new("").run(&["--generate", "long-run-loop"]).1;
    let words = Desk::new(&board).run(&["--explain"]).1;
    assert!(words.contains("--svg FILE") && words.lines().count() < 30, "{words}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in
        [&[][..], &["--explain"], &["--generate", "open"], &["--help"], &["--svg", "/dev/stdout"]]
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

#[test]
fn a_terminal_gets_its_answer_after_the_last_row() {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let path = ptsname(&keyboard, []).unwrap();
    // If it became the tests' own terminal, closing it would hang up on them.
    let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = open(path, flags, Mode::empty()).unwrap();
    keyboard.write_all(BOARD.as_bytes()).unwrap();
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(outcome(Desk::new("").command(&[]).stdin(terminal))));
    let answered = receiver.recv_timeout(std::time::Duration::from_secs(60));
    assert_eq!(answered.expect("it waits for the end of the input").1, "POSSIBLE\n");
}
