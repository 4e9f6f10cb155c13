//! SIGKILL gives this program no chance to stop what it has started. So a shell stands by in a
//! process group of its own. Its input ends with this program, and it then kills the groups that it
//! was told of last.

use itertools::Itertools;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

/// `leaders` are those of all the groups that are running.
pub fn tell(leaders: &[u32]) {
    static INPUT: LazyLock<Option<ChildStdin>> = LazyLock::new(start);
    let line = leaders.iter().map(|leader| format!("-{leader}")).join(" ") + "\n";
    if let Some(mut input) = INPUT.as_ref() {
        let _ = input.write_all(line.as_bytes());
    }
}

fn start() -> Option<ChildStdin> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).process_group(0).current_dir("/");
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.spawn().ok()?.stdin
}
