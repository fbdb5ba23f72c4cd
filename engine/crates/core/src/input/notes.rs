//! What those who read the devices tell each other, and the loop.

use super::replay_rules::ReplayRules;
use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering},
};

/// It lies in the keyboard, which every reader has, and works through a shared reference.
#[derive(Clone, Debug, Default)]
pub struct InputNotes {
    /// The older rules of the replay that is playing.
    pub rules: ReplayRules,
    /// Whether a replay of format 1 or 2 is playing. Widgets then keep to the rules that it was recorded under.
    pub is_before_format_3: bool,
    /// The UI wants "press a key" to end in this step, with nothing bound.
    pub cancels_rebinding: bool,
    /// The same, for the next step.
    pub will_cancel_rebinding: bool,
    text_was_read: Flag,
    has_stepped: bool,
    is_rebinding: Flag,
    will_be_rebinding: Flag,
}

/// The loop asks the UI this before it records input.
#[derive(Default)]
pub struct PasswordQuestion(pub Cell<PasswordEntry>);

/// How near the player is to typing a password.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PasswordEntry {
    /// No password field is shown.
    #[default]
    NoField,
    /// A password field is shown, so that a click or a key may lead into it.
    FieldShown,
    /// One is being edited, or has the focus.
    Typing,
    /// The on-screen keyboard is open, so fingers, the mouse and gamepads spell it too.
    TypingOnScreen,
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
        self.has_stepped = true;
        self.is_rebinding = std::mem::take(&mut self.will_be_rebinding);
        self.cancels_rebinding = std::mem::take(&mut self.will_cancel_rebinding);
    }

    /// Says that something reads typed text, so that the system should offer it.
    pub fn note_text_read(&self) {
        self.text_was_read.set(true);
    }

    /// Whether any hook has read the text since this last gave an answer. `None` until a step has had its chance.
    pub(crate) fn take_text_read(&mut self) -> Option<bool> {
        std::mem::take(&mut self.has_stepped).then(|| std::mem::take(&mut self.text_was_read).get())
    }

    /// `goes_on` says it of the next step too, for bindings that the game advances itself, after the menus have read.
    pub(crate) fn note_rebinding(&self, goes_on: bool) {
        self.is_rebinding.set(true);
        self.will_be_rebinding.set(goes_on);
    }

    /// Whether this step's input is the answer to "press a key".
    pub fn is_rebinding(&self) -> bool {
        self.is_rebinding.get() && !self.rules.menus_see_rebinding
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_that_is_read_while_drawing_counts_and_a_frame_with_no_step_changes_nothing() {
        let mut notes = super::InputNotes::default();
        notes.note_text_read();
        let answers = [3, 0, 1].map(|steps| {
            (0..steps).for_each(|_| notes.begin_step());
            notes.take_text_read()
        });
        assert_eq!(answers, [Some(true), None, Some(false)]);
    }
}
