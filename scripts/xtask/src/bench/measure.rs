//! Time and memory.

use super::programs::Program;
use anyhow::{Result, ensure};
use gridkit_runner::{Limits, Process, Run, run};
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// For all but the bundle at the judge's size, which has the problem's own.
pub const LIMITS: Limits = Limits { time: Duration::from_secs(20), ..Limits::GENEROUS };
/// What one program may spend on one input, unless that gives too few runs for a median.
const BUDGET: Duration = Duration::from_millis(1500);
const FEWEST_RUNS: u32 = 11;
const KIB: f64 = 1024.0;

/// A program on an input. If its first run fails, it gets no figures.
pub struct Job<'a> {
    pub program: &'a Program,
    pub input: PathBuf,
    pub first_run: Run,
    times: Vec<Duration>,
    pub peak_mib: Option<f64>,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, input: PathBuf, limits: Limits) -> Result<Self> {
        let first_run = run(&mut program.command(), Some(&input), Some(limits))?;
        Ok(Job { program, input, first_run, times: Vec::new(), peak_mib: None })
    }

    pub fn median_ms(&self) -> Option<f64> {
        let mut times = self.times.clone();
        times.sort();
        times.get(times.len() / 2).map(|time| time.as_secs_f64() * 1000.0)
    }

    fn time(&self) -> Result<Duration> {
        let mut command = self.program.command();
        command.stdin(File::open(&self.input)?).stdout(Stdio::null()).stderr(Stdio::null());
        let started = Instant::now();
        let mut process = Process::start(&mut command)?;
        process.ends_within(Limits::GENEROUS.time);
        let time = started.elapsed();
        let (status, _) = process.stop()?;
        ensure!(
            status.success(),
            "{} failed or hung on an input that it had solved ({status})",
            self.program.name
        );
        Ok(time)
    }

    /// Asks `time`, since a child of this process would inherit its far higher peak.
    fn ask_peak_mib(&self) -> Option<f64> {
        let (flag, units_in_mib) =
            if cfg!(target_os = "macos") { ("-l", KIB * KIB) } else { ("-v", KIB) };
        let mut time = Command::new("/usr/bin/time");
        time.env("LC_ALL", "C").arg(flag).args(&self.program.line.0);
        time.current_dir(&self.program.folder);
        let report = run(&mut time, Some(&self.input), Some(LIMITS)).ok()?.stderr;
        let line = report.lines().rfind(|line| line.contains("aximum resident set size"))?;
        Some(line.split_whitespace().find_map(|word| word.parse::<f64>().ok())? / units_in_mib)
    }
}

/// Every round runs the jobs in a fresh order, so that noise falls on all alike.
pub fn measure(jobs: Vec<&mut Job>, rounds: u32) -> Result<()> {
    let mut schedule = Vec::new();
    for job in jobs.into_iter().filter(|job| job.first_run.verdict.is_accepted()) {
        let affordable_runs = BUDGET.div_duration_f64(job.time()?) as u32;
        let rounds_per_run = (rounds / affordable_runs.max(FEWEST_RUNS)).max(1);
        job.peak_mib = job.ask_peak_mib();
        schedule.push((job, rounds_per_run));
    }
    for round in 0..rounds {
        fastrand::shuffle(&mut schedule);
        for (job, rounds_per_run) in &mut schedule {
            if round.is_multiple_of(*rounds_per_run) {
                job.times.push(job.time()?);
            }
        }
    }
    Ok(())
}
