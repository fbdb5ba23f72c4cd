use std::time::Duration;

/// What the loop does once it has taken in some events.
#[derive(Clone, Copy)]
pub enum TickKind {
    /// Nothing yet.
    Wait,
    /// It starts a frame, this long after the last.
    Frame(Duration),
    /// It runs a later step of that frame.
    Step,
}
