//! What a judge says of one run.

use crate::usage::{mebibytes, milliseconds};
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    /// In processor time.
    TimeLimit {
        used: Duration,
        limit: Duration,
    },
    /// The program waits, and computes next to nothing.
    IdleLimit {
        waited: Duration,
        limit: Duration,
    },
    /// In bytes.
    MemoryLimit {
        used: u64,
        limit: u64,
    },
    OutputLimit,
    RuntimeError(ExitStatus),
}

impl Verdict {
    pub fn is_accepted(self) -> bool {
        self == Verdict::Accepted
    }

    /// Whether the program was stopped for what it used.
    pub fn is_limit(self) -> bool {
        self.is_time_limit() || matches!(self, Verdict::MemoryLimit { .. } | Verdict::OutputLimit)
    }

    /// Whether the program ended well, and its output is at fault.
    pub fn rejects_answer(self) -> bool {
        !self.is_accepted() && !self.is_limit() && !self.is_runtime_error()
    }

    pub fn is_time_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit { .. } | Verdict::IdleLimit { .. })
    }

    pub fn is_runtime_error(self) -> bool {
        matches!(self, Verdict::RuntimeError(_))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Verdict::Accepted => write!(f, "accepted"),
            Verdict::WrongAnswer => write!(f, "wrong answer"),
            Verdict::TimeLimit { used, limit } => {
                let (used, limit) = (milliseconds(used), milliseconds(limit));
                write!(f, "time limit exceeded ({used} ms of {limit} ms)")
            }
            Verdict::IdleLimit { waited, limit } => {
                let (waited, limit) = (milliseconds(waited), milliseconds(limit));
                write!(f, "time limit exceeded (still waiting after {waited} ms of {limit} ms)")
            }
            Verdict::MemoryLimit { used, limit } => {
                let (used, limit) = (mebibytes(used), mebibytes(limit));
                write!(f, "memory limit exceeded ({used} MiB of {limit} MiB)")
            }
            Verdict::OutputLimit => write!(f, "output limit exceeded"),
            Verdict::RuntimeError(status) if status.success() => {
                write!(f, "run-time error (a thread panicked)")
            }
            Verdict::RuntimeError(status) => write!(f, "run-time error ({status})"),
        }
    }
}
