//! A child that takes its own children with it.

use crate::Usage;
use crate::cleanup::{STARTING, leftovers};
use crate::usage::{MIB, may_be_inherited};
use anyhow::{Context, Result};
#[cfg(unix)]
use rustix::process::{Pid, Resource, WaitId, WaitIdOptions, getrlimit, setrlimit, waitid};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use wait4::Wait4;

/// What Codeforces gives.
pub const STACK: u64 = 256 * MIB;

/// A running program, on Unix in a process group of its own. Dropping it kills the group.
pub struct Process {
    child: Child,
    /// Gets a message when the program ends.
    #[cfg(unix)]
    end: std::sync::mpsc::Receiver<()>,
    is_stopped: bool,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Process> {
        #[cfg(unix)]
        {
            raise_stack_limit();
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        let _starting = STARTING.read();
        let child = command.spawn();
        let child =
            child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        leftovers().change_groups(|groups| groups.push(child.id()));
        Ok(Process {
            #[cfg(unix)]
            end: watch(Pid::from_child(&child)),
            child,
            is_stopped: false,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Returns as soon as it has ended.
    pub fn ends_within(&mut self, time: Duration) -> bool {
        #[cfg(unix)]
        return self.end.recv_timeout(time) != Err(std::sync::mpsc::RecvTimeoutError::Timeout);
        #[cfg(not(unix))]
        return !matches!(wait_timeout::ChildExt::wait_timeout(&mut self.child, time), Ok(None));
    }

    /// Kills what is left of it, and tells what it used. The memory is 0 if that cannot be told.
    pub fn stop(&mut self) -> Result<(ExitStatus, Usage)> {
        self.is_stopped = true;
        #[cfg(unix)]
        crate::cleanup::kill_group(self.id());
        leftovers().change_groups(|groups| groups.retain(|&leader| leader != self.id()));
        let _ = self.child.kill();
        let wait4::ResUse { status, rusage } = self.child.wait4()?;
        let memory = if may_be_inherited(rusage.maxrss) { 0 } else { rusage.maxrss };
        Ok((status, Usage { time: rusage.utime + rusage.stime, memory, stderr: 0 }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_stopped {
            let _ = self.stop();
        }
    }
}

/// The child is not reaped, since its figures would go with it.
#[cfg(unix)]
fn watch(child: Pid) -> std::sync::mpsc::Receiver<()> {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let wait = || waitid(WaitId::Pid(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        let _ = rustix::io::retry_on_intr(wait);
        sender.send(())
    });
    receiver
}

/// Children inherit the limit.
#[cfg(unix)]
fn raise_stack_limit() {
    let mut limit = getrlimit(Resource::Stack);
    let allowed = limit.maximum.map_or(STACK, |maximum| maximum.min(STACK));
    if limit.current.is_some_and(|current| current < allowed) {
        limit.current = Some(allowed);
        let _ = setrlimit(Resource::Stack, limit);
    }
}

/// The bytes of stack that a started program has, or `None` if there is no limit.
pub(crate) fn stack() -> Option<u64> {
    #[cfg(unix)]
    return getrlimit(Resource::Stack).current;
    #[cfg(not(unix))]
    return Some(STACK);
}
