//! What went wrong in a run, before it is made into a report.

use super::script::Case;
use engine::{Error, ErrorKind, graphics::Image};

/// The kinds of [`Fault`](super::Fault).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The game or a check panicked.
    Panic,
    /// The game ended with an error, or could not load what it had saved.
    Error,
    /// A step did not return.
    Hang,
    /// A check did not hold.
    Check,
    /// A disturbance changed the state.
    State,
    /// A disturbance changed the picture.
    Picture,
    /// A disturbance changed the sound.
    Sound,
}

impl FaultKind {
    pub(super) fn is_difference(self) -> bool {
        matches!(self, Self::State | Self::Picture | Self::Sound)
    }
}

/// What went wrong.
#[derive(Clone)]
pub(super) struct Finding {
    pub kind: FaultKind,
    pub message: String,
    /// Of the run that was left alone, and of the disturbed one.
    pub pictures: Option<Box<[Image; 2]>>,
}

impl Finding {
    pub fn new(kind: FaultKind, message: String) -> Self {
        Self { kind, message, pictures: None }
    }

    /// Whether both are taken for the same fault. The numbers in a message may change with the input.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |finding: &Self| finding.message.replace(|it: char| !it.is_alphabetic(), "");
        match self.kind {
            _ if self.kind.is_difference() => other.kind.is_difference(),
            FaultKind::Check => self.message == other.message,
            _ => self.kind == other.kind && words(self) == words(other),
        }
    }
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        let kind = if error.kind() == ErrorKind::Panic { FaultKind::Panic } else { FaultKind::Error };
        Self::new(kind, error.to_string())
    }
}

/// What went wrong, and what led to it.
#[derive(Clone)]
pub(super) struct Failure {
    pub finding: Finding,
    pub case: Case,
    /// Whether it has happened again in a fresh game.
    pub is_reproduced: bool,
}

impl Failure {
    pub fn new(finding: Finding, case: Case) -> Self {
        Self { finding, case, is_reproduced: false }
    }
}
