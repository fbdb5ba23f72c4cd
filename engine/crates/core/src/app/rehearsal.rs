//! What the loop and the services that reach outside the game tell each other about the step under way.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU8, Ordering::Relaxed},
};

/// Why a step is being run, which decides what it may do outside the world.
#[derive(Clone, Copy, PartialEq)]
pub enum StepMode {
    /// It runs for the first time, and counts.
    Real,
    /// It counts, but runs too fast to be heard.
    Hurried,
    /// It will be undone, so it must leave no trace outside the world.
    Ahead,
    /// It has run before. It leaves no trace, and takes nothing in.
    Again,
    /// It has run before with a guess at another player's input. The journal lets through only what is new.
    Corrected,
}

/// Holds the mode of the step under way. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Rehearsal(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    mode: AtomicU8,
    is_muted: AtomicBool,
    was_influenced: AtomicBool,
}

impl Rehearsal {
    /// Whether the step under way is of this mode.
    pub fn is(&self, mode: StepMode) -> bool {
        self.0.mode.load(Relaxed) == mode as u8
    }

    /// Whether the step must leave no trace outside the world.
    pub fn is_on(&self) -> bool {
        self.is(StepMode::Ahead) || self.is(StepMode::Again) || self.is(StepMode::Corrected)
    }

    /// Whether sounds that start now must not be heard.
    pub fn is_silent(&self) -> bool {
        !(self.is(StepMode::Real) || self.is(StepMode::Corrected)) || self.0.is_muted.load(Relaxed)
    }

    /// For the rest of a step that is about to be taken back.
    pub(crate) fn set_muted(&self, is_muted: bool) {
        self.0.is_muted.store(is_muted, Relaxed);
    }

    pub(crate) fn set(&self, mode: StepMode) {
        self.0.mode.store(mode as u8, Relaxed);
    }

    /// Runs `work` in a mode, and goes back to the one before.
    pub fn during<R>(&self, mode: StepMode, work: impl FnOnce() -> R) -> R {
        let outer = self.0.mode.swap(mode as u8, Relaxed);
        let outcome = work();
        self.0.mode.store(outer, Relaxed);
        outcome
    }

    /// Says that something has reached the world which simulating again would not repeat.
    pub fn note_outside_influence(&self) {
        self.0.was_influenced.store(true, Relaxed);
    }

    /// Whether anything from outside has changed the world since the last call.
    pub fn take_outside_influence(&self) -> bool {
        self.0.was_influenced.load(Relaxed) && self.0.was_influenced.swap(false, Relaxed)
    }
}
