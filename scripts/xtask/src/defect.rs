//! Why a file could not be built or bundled.

use std::fmt;

#[derive(Debug)]
pub enum Fault {
    /// This ends in status 1.
    OfSolution(Defect),
    /// Nothing is known of the solution, so this ends in status 2.
    OfCheck(anyhow::Error),
}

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

impl From<Defect> for Fault {
    fn from(defect: Defect) -> Fault {
        Fault::OfSolution(defect)
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Fault {
        Fault::OfCheck(error)
    }
}

impl From<Fault> for anyhow::Error {
    fn from(fault: Fault) -> anyhow::Error {
        match fault {
            Fault::OfSolution(defect) => anyhow::Error::msg(defect),
            Fault::OfCheck(error) => error,
        }
    }
}

/// Makes an error the solution's own.
pub fn blame(error: anyhow::Error) -> Defect {
    Defect::Refused(format!("{error:#}"))
}
