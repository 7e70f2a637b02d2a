//! What can stop a judgement, sorted by whose fault it is.

use std::fmt::Display;

/// Why no judgement could be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting, path, manifest or case file is wrong.
    #[error("{0}")]
    Input(String),
    /// The problem's own oracle, reference, `valid` or checker is at fault.
    #[error("the problem is at fault: {0}")]
    Problem(String),
    /// A toolchain is missing, or dpjudge itself failed.
    #[error("{0}")]
    Harness(String),
    /// A source file does not build. The text is the compiler's.
    #[error("{0}")]
    Compile(String),
    /// The user stopped the run.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Where the user has no problem folder to blame, the program's name says enough.
    #[cfg(feature = "cli")]
    pub(crate) fn naming_the_program(self) -> Self {
        match self {
            Self::Problem(cause) => Self::Input(cause),
            other => other,
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Says what was being done when a lower-level error happened.
pub(crate) trait Context<T> {
    fn or_input(self, subject: impl Display) -> Result<T>;
    fn or_harness(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn or_input(self, subject: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Input(format!("{subject}: {cause}")))
    }

    fn or_harness(self, subject: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Harness(format!("{subject}: {cause}")))
    }
}
