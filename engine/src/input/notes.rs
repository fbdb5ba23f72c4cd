//! What those who read the devices tell each other, and the loop.

use std::sync::atomic::{AtomicBool, Ordering};

/// It lies in the keyboard, which every reader has, and works through a shared reference.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputNotes {
    /// Whether a replay of format 1 is playing. Bindings and menus then keep to the rules that it was recorded under.
    pub is_format_1: bool,
    text_was_read: Flag,
    is_rebinding: Flag,
    will_be_rebinding: Flag,
}

/// Atomic, so that a keyboard can be shared between threads.
#[derive(Debug, Default)]
struct Flag(AtomicBool);

impl Flag {
    fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn set(&self, on: bool) {
        self.0.fetch_or(on, Ordering::Relaxed);
    }
}

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl InputNotes {
    pub(super) fn begin_step(&mut self) {
        (self.text_was_read, self.is_rebinding) = (Flag::default(), std::mem::take(&mut self.will_be_rebinding));
    }

    pub(super) fn note_text_read(&self) {
        self.text_was_read.set(true);
    }

    pub fn was_text_read(&self) -> bool {
        self.text_was_read.get()
    }

    /// `goes_on` says it of the next step too, for bindings that the game advances itself, after the menus have read.
    pub fn note_rebinding(&self, goes_on: bool) {
        self.is_rebinding.set(true);
        self.will_be_rebinding.set(goes_on);
    }

    /// Whether this step's input is the answer to "press a key".
    #[cfg(feature = "text")]
    pub fn is_rebinding(&self) -> bool {
        self.is_rebinding.get() && !self.is_format_1
    }
}
