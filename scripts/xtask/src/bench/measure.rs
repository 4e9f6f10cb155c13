//! Times programs against each other.

use crate::judge::{self, Run};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// What one program may spend on one input, unless that gives too few runs for a median.
const BUDGET: Duration = Duration::from_millis(1500);
const FEWEST_RUNS: u32 = 11;

#[derive(Clone)]
pub struct Program {
    pub name: String,
    pub words: Vec<OsString>,
}

/// A program that fails its first run gets no figures.
pub struct Measurement {
    pub run: Run,
    pub ms: Option<f64>,
    pub mib: Option<f64>,
}

impl Program {
    pub fn parse(command: &str) -> Result<Program> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.context("expected a program and its arguments, with quotes closed")?;
        Ok(Program { name: command.into(), words: words.into_iter().map(Into::into).collect() })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    fn time(&self, input: &Path) -> Result<Duration> {
        let mut command = self.command();
        command.stdin(File::open(input)?).stdout(Stdio::null()).stderr(Stdio::null());
        let started = Instant::now();
        let status = command.status()?;
        ensure!(status.success(), "{} failed on a board that it had solved ({status})", self.name);
        Ok(started.elapsed())
    }

    /// Asks `time`, since a child of this process would inherit its far higher peak.
    fn peak_mib(&self, input: &Path) -> Option<f64> {
        let (flag, unit) =
            if cfg!(target_os = "macos") { ("-l", 1 << 20) } else { ("-v", 1 << 10) };
        let mut time = Command::new("/usr/bin/time");
        let run =
            judge::run(time.env("LC_ALL", "C").arg(flag).args(&self.words), input, TIME_LIMIT)
                .ok()?;
        let line = run.stderr.lines().rfind(|line| line.contains("aximum resident set size"))?;
        Some(line.split_whitespace().find_map(|word| word.parse::<f64>().ok())? / f64::from(unit))
    }
}

/// Measures each program on its input. Every round runs them all in a fresh order, so that the
/// machine's moods fall on all alike.
pub fn measure(jobs: &[(&Program, &Path)], rounds: u32) -> Result<Vec<Measurement>> {
    let (mut runs, mut schedule) = (Vec::new(), Vec::new());
    for (index, (program, input)) in jobs.iter().enumerate() {
        let run = judge::run(&mut program.command(), input, TIME_LIMIT);
        let run = run.with_context(|| format!("cannot run {:?}", program.name))?;
        if run.fault.is_none() {
            let affordable = BUDGET.div_duration_f64(program.time(input)?) as u32;
            schedule.push((index, (rounds / affordable.max(FEWEST_RUNS)).max(1)));
        }
        runs.push(run);
    }
    let mut times = vec![Vec::new(); jobs.len()];
    for round in 0..rounds {
        fastrand::shuffle(&mut schedule);
        for &(index, _) in schedule.iter().filter(|(_, every)| round % every == 0) {
            let (program, input) = jobs[index];
            times[index].push(program.time(input)?);
        }
    }
    let results = itertools::izip!(jobs, runs, times).map(|((program, input), run, times)| {
        let median = times.iter().sorted().nth(times.len() / 2);
        let mib = median.and_then(|_| program.peak_mib(input));
        Measurement { run, ms: median.map(|time| time.as_secs_f64() * 1000.0), mib }
    });
    Ok(results.collect())
}
