//! The errors that are the checked problem's own, and so end in status 1.

use std::fmt;

#[derive(Clone, Debug)]
pub enum Defect {
    /// With the compiler's messages about the user's own files.
    CargoRejects(String),
    /// One file cannot hold it, or its judge cannot take that file.
    Refused(String),
    /// With the compiler's messages about the bundled file.
    DoesNotCompile(String),
    /// On a sample or a generated input.
    FailsRun(String),
}

impl Defect {
    pub fn cause(&self) -> &str {
        let (Defect::CargoRejects(cause)
        | Defect::Refused(cause)
        | Defect::DoesNotCompile(cause)
        | Defect::FailsRun(cause)) = self;
        cause
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Defect::CargoRejects(errors) => write!(f, "it does not compile:\n{errors}"),
            Defect::DoesNotCompile(errors) => {
                write!(f, "the bundled file does not compile:\n{errors}")
            }
            Defect::Refused(cause) | Defect::FailsRun(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Defect {}

/// Makes an error the problem's own.
pub fn blame(error: anyhow::Error) -> Defect {
    Defect::Refused(format!("{error:#}"))
}
