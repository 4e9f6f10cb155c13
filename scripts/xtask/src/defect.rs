//! The errors that are the checked problem's own, and so end in status 1.

use std::fmt;

#[derive(Debug)]
pub enum Fault {
    /// With the compiler's messages.
    DoesNotCompile(String),
    /// One file cannot hold it, or a sample fails.
    Other(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::DoesNotCompile(errors) => {
                write!(f, "the bundled file does not compile:\n{errors}")
            }
            Fault::Other(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Fault {}

/// Sets a fault apart from the errors that stop a check.
pub fn catch<T>(result: anyhow::Result<T>) -> anyhow::Result<Result<T, Fault>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => error.downcast().map(Err),
    }
}

/// Makes an error the problem's own.
pub fn blame(error: anyhow::Error) -> Fault {
    Fault::Other(format!("{error:#}"))
}
