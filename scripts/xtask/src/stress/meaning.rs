//! What the two verdicts on an input mean. This runs nothing.

use gridkit_runner::Verdict;

pub struct Facts {
    /// How the trusted side ended, if it ran.
    pub trusted: Option<Verdict>,
    pub tested: Verdict,
    /// Whether the crate is the trusted side, and a command the tested one.
    pub trusts_crate: bool,
    /// Whether the task may well have no input of this size.
    pub is_optional: bool,
    /// Whether any input has passed yet.
    pub has_answers: bool,
}

#[derive(Debug, PartialEq)]
pub enum Meaning {
    Passed,
    Failed,
    /// The crate passed, but the brute force gave no answer. That is normal on a large input.
    Unanswered,
    /// The brute force crashes on every input so far, so no failure of the crate's counts.
    MayBeInvalid,
    /// Nothing can be compared any more.
    TrustedCrateFailed,
    Skipped,
}

impl Facts {
    pub fn meaning(&self) -> Meaning {
        let passes = self.tested.is_accepted();
        match self.trusted.filter(|verdict| !verdict.is_accepted()) {
            Some(_) if self.is_optional => Meaning::Skipped,
            Some(_) if self.trusts_crate => Meaning::TrustedCrateFailed,
            Some(failure) if failure.is_runtime_error() && !self.has_answers => {
                Meaning::MayBeInvalid
            }
            Some(_) if passes => Meaning::Unanswered,
            None if passes => Meaning::Passed,
            _ => Meaning::Failed,
        }
    }
}
