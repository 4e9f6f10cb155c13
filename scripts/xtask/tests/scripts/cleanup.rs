//! No process and no temporary folder outlives a script.

use crate::sandbox::{Finished, Sandbox};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// It leaves a grandchild that holds the pipe open, and waits.
const LINGER: &str = r#"
=== main.rs
fn main() {
    let script = "exec 3>\"$PIPE\"; sleep 600 & wait";
    std::process::Command::new("sh").args(["-c", script]).status().unwrap();
}
"#;

fn interrupt(args: &[&str], signal: i32) {
    let sandbox = Sandbox::new();
    sandbox.add("app", "[package.metadata.judge]\ntime_limit = 600", LINGER);
    sandbox.sample("app", "", "");
    Finished::of(Command::new("mkfifo").arg(sandbox.path("pipe"))).expect(0, &[]);
    let temporary = sandbox.path("tmp");
    fs::create_dir(&temporary).unwrap();

    let mut command = sandbox.command(args);
    command.env("PIPE", sandbox.path("pipe"));
    command.env("TMPDIR", &temporary).stdout(Stdio::null()).stderr(Stdio::null());
    let mut script = command.spawn().unwrap();
    let (sender, events) = mpsc::channel();
    let pipe = sandbox.path("pipe");
    std::thread::spawn(move || {
        let mut pipe = File::open(pipe).unwrap();
        sender.send(()).unwrap();
        // The pipe ends only when every holder is gone.
        pipe.read_to_end(&mut Vec::new()).unwrap();
        sender.send(()).unwrap();
    });
    let patience = Duration::from_secs(120);
    events.recv_timeout(patience).expect("the program never started");
    Finished::of(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", script.id())))
        .expect(0, &[]);
    assert_eq!(script.wait().unwrap().signal(), Some(signal));
    events.recv_timeout(patience).expect("a descendant still runs");
    assert!(signal == SIGKILL || fs::read_dir(temporary).unwrap().count() == 0);
}

/// Ctrl-C and SIGHUP take the same way, but whoever runs the tests may have told us to ignore them.
const SIGTERM: i32 = 15;
const SIGKILL: i32 = 9;

/// `cargo test` starts a solution in the same way.
#[test]
fn a_solution_ends_even_if_its_runner_is_killed() {
    interrupt(&["bundle"], SIGKILL);
}

#[test]
fn after_a_signal_to_bundle() {
    interrupt(&["bundle"], SIGTERM);
}

#[test]
fn after_a_signal_to_stress() {
    interrupt(&["stress", "app", "--generator", "echo {seed}", "--", "cat"], SIGTERM);
}
