//! Time, memory and processes. Each limit is far from what its program needs.

#![cfg(unix)]

use gridkit_runner::{Limits, MIB, Run, Scratch, Verdict, run};
use std::fs;
use std::process::Command;
use std::time::Duration;

const SHORT: Limits = Limits { time: Duration::from_millis(300), ..Limits::GENEROUS };
const SMALL: Limits = Limits { memory: 100 * MIB, measures_short_runs: true, ..Limits::GENEROUS };

fn shell(script: &str, limits: Limits) -> Run {
    run(Command::new("sh").args(["-c", script]), None, Some(limits)).unwrap()
}

#[test]
fn computing_counts_and_sleeping_does_not() {
    for script in ["while :; do :; done", "(while :; do :; done); exit"] {
        let run = shell(script, SHORT);
        assert!(matches!(run.verdict, Verdict::TimeLimit { .. }), "{}", run.verdict);
    }
    assert_eq!(shell("sleep 0.6", SHORT).verdict, Verdict::Accepted);
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_is_stopped_near_the_limit_even_behind_a_shell() {
    let grow = r#"awk 'BEGIN { for (i = 0; i < 3e7; i++) cells[i] = i }'"#;
    for script in [format!("exec {grow}"), format!("{grow}; exit")] {
        let Verdict::MemoryLimit { used, .. } = shell(&script, SMALL).verdict else { panic!() };
        assert!((100..500).contains(&(used / MIB)), "{used}");
    }
}

#[test]
fn the_parent_s_peak_is_not_the_child_s() {
    drop(std::hint::black_box(vec![1u8; 200 * MIB as usize]));
    for _ in 0..200 {
        let run = shell("true", SMALL);
        assert!(run.verdict.is_accepted() && run.usage.memory < 50 * MIB, "{:?}", run.usage);
    }
}

#[test]
fn a_program_gets_a_judge_s_stack() {
    let limits = shell("ulimit -s; ulimit -Hs", Limits::GENEROUS).stdout_text();
    let kib: Vec<u64> = limits.lines().map(|line| line.parse().unwrap_or(u64::MAX)).collect();
    assert!(kib[0] >= kib[1].min(256 * 1024), "{limits}");
}

#[test]
fn a_program_that_waits_is_stopped_and_no_descendant_outlives_a_run() {
    for (ending, waits) in [("exit", false), ("wait", true)] {
        // The reader of this pipe sees its end only when every holder is gone.
        let folder = Scratch::new().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let script = format!("exec 3>'{}'; (sleep 600 & sleep 600) & {ending}", pipe.display());
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(fs::read(pipe).unwrap()));
        assert_eq!(matches!(shell(&script, SHORT).verdict, Verdict::IdleLimit { .. }), waits);
        receiver.recv_timeout(Duration::from_secs(60)).expect("a descendant still runs");
    }
}
