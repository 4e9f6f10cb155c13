//! What must not outlive this program, even when a signal ends it.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};
use tempfile::TempDir;

/// A thread holds this from a program's start until its group is noted. The signal handler waits
/// for it, and so misses no program.
pub(crate) static STARTING: RwLock<()> = RwLock::new(());

pub(crate) struct Leftovers {
    /// The leader of each running process group.
    groups: Vec<u32>,
    folders: Vec<PathBuf>,
}

impl Leftovers {
    pub fn change_groups(&mut self, change: impl FnOnce(&mut Vec<u32>)) {
        change(&mut self.groups);
        #[cfg(unix)]
        crate::watchdog::tell(&self.groups);
    }
}

/// After a signal this never returns, so no killed program is judged.
pub(crate) fn leftovers() -> MutexGuard<'static, Leftovers> {
    static WATCH: Once = Once::new();
    static LEFTOVERS: Mutex<Leftovers> =
        Mutex::new(Leftovers { groups: Vec::new(), folders: Vec::new() });
    WATCH.call_once(|| {
        #[cfg(unix)]
        signals::watch();
    });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A signal has to wait for `step`, which may start no program and make no [`Scratch`].
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let _leftovers = leftovers();
    step()
}

#[cfg(unix)]
pub(crate) fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// A temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        Scratch::inside(&std::env::temp_dir())
    }

    pub fn inside(folder: &Path) -> Result<Scratch> {
        let mut leftovers = leftovers();
        let scratch = TempDir::new_in(folder).context("making a temporary folder")?;
        leftovers.folders.push(scratch.path().into());
        Ok(Scratch(scratch))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut leftovers = leftovers();
        let _ = std::fs::remove_dir_all(self.path());
        leftovers.folders.retain(|folder| folder != self.path());
    }
}

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use std::time::Duration;
    use std::{fs, thread};

    pub fn watch() {
        let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&it| !is_ignored(it));
        let Ok(mut signals) = Signals::new(wanted) else { return };
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                let _no_more_starts = super::STARTING.write();
                let leftovers = super::leftovers();
                leftovers.groups.iter().for_each(|&leader| super::kill_group(leader));
                leftovers.folders.iter().for_each(|folder| remove(folder));
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }

    /// True of SIGHUP under `nohup`. Other systems than Linux would need `unsafe` to tell.
    fn is_ignored(signal: i32) -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
    }

    /// A dying process or another thread may still add a file.
    fn remove(folder: &std::path::Path) {
        const TRIES: u32 = 20;
        const PAUSE: Duration = Duration::from_millis(10);
        for _ in 0..TRIES {
            if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                return;
            }
            thread::sleep(PAUSE);
        }
    }
}
