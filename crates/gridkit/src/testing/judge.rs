//! Runs a program as a judge would. The scripts' program includes this file by its path, so that
//! it still builds, and reports the fault, when the rest of gridkit does not.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

const SAMPLE_TIME_LIMIT: Duration = Duration::from_secs(5);
const OUTPUT_LIMIT: u64 = 64 << 20;

pub struct Run {
    pub stdout: String,
    pub stderr: String,
    /// A crash or a broken limit.
    pub fault: Option<String>,
}

impl Run {
    /// What is wrong with the run, if anything. Spacing and line ends do not count.
    pub fn verdict(&self, expected: &str) -> Option<&str> {
        let agrees = self.stdout.split_whitespace().eq(expected.split_whitespace());
        self.fault.as_deref().or((!agrees).then_some("wrong answer"))
    }

    pub fn comparison(&self, expected: &str) -> String {
        let mut text =
            format!("expected: {}\nactual:   {}", excerpt(expected), excerpt(&self.stdout));
        if !self.stderr.is_empty() {
            text += &format!("\nstderr:   {}", excerpt(&self.stderr));
        }
        text
    }
}

/// The beginning of a program's output, safe to show on a terminal.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    let shown = text.chars().take(600).filter(|&c| c != '\r').map(|c| match c {
        '\n' => "\n          ".into(),
        c if c.is_control() => c.escape_debug().to_string(),
        c => c.to_string(),
    });
    let more = if text.chars().nth(600).is_some() { "..." } else { "" };
    if text.is_empty() { "(nothing)".into() } else { String::from_iter(shown) + more }
}

/// Fails only if the program cannot be started.
pub fn run(command: &mut Command, input: &Path, time_limit: Duration) -> io::Result<Run> {
    // Unlike pipes, files cannot fill up, or be held open by a child's child.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(File::open(input)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (mut child, started) = (command.spawn()?, Instant::now());
    let fault = loop {
        if let Some(status) = child.wait_timeout(Duration::from_millis(20))? {
            break (!status.success()).then(|| format!("crash ({status})"));
        }
        let flooded = stdout.metadata()?.len() + stderr.metadata()?.len() > OUTPUT_LIMIT;
        if flooded || started.elapsed() > time_limit {
            kill(&mut child)?;
            break Some(if flooded {
                "endless output".into()
            } else {
                format!("time-out after {time_limit:?}")
            });
        }
    };
    let text = |mut file: File| {
        file.rewind()?;
        let mut bytes = Vec::new();
        file.take(OUTPUT_LIMIT).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok(Run { stdout: text(stdout)?, stderr: text(stderr)?, fault })
}

/// Ends the child and, where `pgrep` exists, all that it started. A process group would do that
/// too, but would hide the child from Ctrl-C.
fn kill(child: &mut Child) -> io::Result<()> {
    let mut family = vec![child.id().to_string()];
    let mut asked = 0;
    while let Some(parent) = family.get(asked) {
        if let Ok(found) = Command::new("pgrep").args(["-P", parent]).output() {
            family.extend(String::from_utf8_lossy(&found.stdout).lines().map(String::from));
        }
        asked += 1;
    }
    child.kill()?;
    if family.len() > 1 {
        let _ = Command::new("kill").arg("-KILL").args(&family[1..]).stderr(Stdio::null()).status();
    }
    child.wait().map(drop)
}

/// Returns how many pairs passed, or the first failure. A missing folder holds no pairs.
pub fn run_samples(program: impl Fn() -> Command, folder: &Path) -> Result<usize, String> {
    let at = |path: &Path, what: String| format!("{}: {what}", path.display());
    let mut inputs = BTreeSet::new();
    if folder.exists() {
        for entry in fs::read_dir(folder).map_err(|error| at(folder, error.to_string()))? {
            let path = entry.map_err(|error| at(folder, error.to_string()))?.path();
            let hidden =
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
            if !hidden && matches!(path.extension().and_then(OsStr::to_str), Some("in" | "out")) {
                inputs.insert(path.with_extension("in"));
            }
        }
    }
    for input in &inputs {
        let output = input.with_extension("out");
        if let Some(missing) = [input, &output].into_iter().find(|path| !path.exists()) {
            return Err(at(missing, "missing; a sample is an .in and an .out of one name".into()));
        }
        let expected = fs::read(&output).map_err(|error| at(&output, error.to_string()))?;
        let expected = decode(&expected);
        let run = run(&mut program(), input, SAMPLE_TIME_LIMIT)
            .map_err(|error| at(input, error.to_string()))?;
        if let Some(verdict) = run.verdict(&expected) {
            return Err(at(input, format!("{verdict}\n{}", run.comparison(&expected))));
        }
    }
    Ok(inputs.len())
}

/// An answer file, as an editor or PowerShell saved it.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.chunks_exact(2).map(|b| unit([b[0], b[1]]))))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.replace(['\u{feff}', '\x1a'], "")
}
