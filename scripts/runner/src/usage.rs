//! Processor time and memory, and the limits on them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub const MIB: u64 = 1024 * 1024;

/// What a program has used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// Processor time.
    pub time: Duration,
    /// The peak of resident memory, in bytes.
    pub memory: u64,
    /// The bytes that went to standard error.
    pub stderr: u64,
}

/// The most that a program may use of each.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    /// Whether a run of a few milliseconds has its memory measured too, which slows it down.
    pub measures_short_runs: bool,
}

impl Limits {
    /// For a program that is not under test, but may run away all the same.
    pub const GENEROUS: Limits =
        Limits { time: Duration::from_secs(60), memory: 4096 * MIB, measures_short_runs: false };
}

impl Usage {
    /// The larger of each.
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
            stderr: self.stderr.max(other.stderr),
        }
    }

    /// Such as "721 of 1000 ms, 3 of 256 MiB".
    pub fn beside(self, limits: Limits) -> String {
        let time = format!("{} of {} ms", milliseconds(self.time), milliseconds(limits.time));
        match mebibytes(self.memory) {
            0 => format!("{time}, memory unseen"),
            memory => format!("{time}, {memory} of {} MiB", mebibytes(limits.memory)),
        }
    }

    /// Standard error has no buffer, so writing much to it can cost a judge's machine far more time.
    pub fn warning(self) -> Option<String> {
        const MUCH: u64 = 64 * 1024;
        (self.stderr > MUCH).then(|| {
            format!(
                "a run wrote {} KiB to standard error, which may be too slow at the judge; look for \
                 a `dbg!` or an `eprintln!` in a loop",
                self.stderr / 1024
            )
        })
    }
}

pub fn milliseconds(time: Duration) -> u128 {
    time.as_micros().div_ceil(1000)
}

pub fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(MIB)
}

/// What a running process has used so far: the time of all its descendants too, and the memory of
/// the largest.
#[cfg(target_os = "linux")]
pub(crate) fn so_far(process: u32) -> Usage {
    /// Linux counts in hundredths of a second.
    const TICK: Duration = Duration::from_millis(10);
    /// After the name in `stat`: its user and system time, and those of the children that ended.
    const TIME_FIELDS: std::ops::Range<usize> = 11..15;
    let read = |path: String| std::fs::read_to_string(path).unwrap_or_default();

    // For a moment after its start, a child still shows this program's memory.
    let program = |process: u32| std::fs::read_link(format!("/proc/{process}/exe")).ok();
    if program(process) == program(std::process::id()) {
        return Usage::default();
    }
    let stat = read(format!("/proc/{process}/stat"));
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks = fields.take(TIME_FIELDS.end).skip(TIME_FIELDS.start).flat_map(str::parse::<u32>);
    let mut usage = Usage { time: TICK * ticks.sum(), memory: peak(process), stderr: 0 };
    let children = read(format!("/proc/{process}/task/{process}/children"));
    for child in children.split_whitespace().flat_map(str::parse).map(so_far) {
        usage.time += child.time;
        usage.memory = usage.memory.max(child.memory);
    }
    usage
}

/// Other systems tell only the present size, and only of the process itself.
#[cfg(not(target_os = "linux"))]
pub(crate) fn so_far(process: u32) -> Usage {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
    let id = Pid::from_u32(process);
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
    let Some(process) = system.process(id) else { return Usage::default() };
    let time = Duration::from_millis(process.accumulated_cpu_time());
    Usage { time, memory: process.memory(), stderr: 0 }
}

/// In bytes. It is 0 on every system but Linux.
fn peak(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    1024 * line.trim_end_matches("kB").trim().parse().unwrap_or(0)
}

/// On Linux a child inherits its parent's peak memory. So a `report` that is no higher than our own
/// peak says nothing about the child.
pub(crate) fn may_be_inherited(report: u64) -> bool {
    /// The kernel's counters lag a little.
    const MARGIN: u64 = 2 * MIB;
    /// A peak never falls, so it is read again only for a report above it.
    static OWN_PEAK: AtomicU64 = AtomicU64::new(0);
    if report > OWN_PEAK.load(Relaxed) + MARGIN {
        OWN_PEAK.fetch_max(peak(std::process::id()), Relaxed);
    }
    cfg!(target_os = "linux") && report <= OWN_PEAK.load(Relaxed) + MARGIN
}
