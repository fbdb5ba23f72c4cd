//! Input for a password field that is not being edited, and what a recording gets in place of a password that is pasted
//! or tapped on the on-screen keyboard.

use super::Reader;
use crate::ui::{
    editor::EditKind,
    memory::{Modifiers, Signal},
    password::stars,
    tree::Id,
};
use engine::{
    Clipboard,
    input::Key,
    plugin::{Stepping, input::KeyKinds, platform::SystemClipboard},
    replay::Recording,
};
use unicode_segmentation::UnicodeSegmentation;

/// All that a replay may know of a password. Both numbers count characters.
#[derive(Clone, Copy)]
pub(super) struct PasswordOutline {
    field: Id,
    length: usize,
    caret: usize,
}

impl Reader<'_> {
    /// A password field that has the focus takes every key that spells, since W or S would send the rest of the
    /// password elsewhere. Backspace and pasting start the editing. `key` is what the key means in the player's layout.
    pub(super) fn take_idle_password_key(&mut self, key: Option<Key>) -> bool {
        if self.memory.idle_password_field(self.tree).is_none() {
            return false;
        }
        let Modifiers { command, alt, .. } = self.memory.live.modifiers;
        match key {
            Some(key @ Key::Backspace) => self.begin_new_password() && self.take_editing_key(key, false),
            Some(key @ Key::V) if command && !alt => self.begin_new_password() && self.take_editing_key(key, false),
            Some(key) if key.is_editing_key() || key.is_function_key() || key.is_modifier() => false,
            // AltGr arrives as Control and Alt.
            _ => command == alt,
        }
    }

    /// Starts to edit the password field that has the focus, so that what comes next replaces its text.
    pub(super) fn begin_new_password(&mut self) -> bool {
        let Some(field) = self.memory.idle_password_field(self.tree) else { return false };
        // The game has yet to read the one that was submitted.
        if self.memory.has_signal(field.id, Signal::Submitted) {
            return false;
        }
        self.memory.start_editing(self.tree, field);
        if let Some(editor) = &mut self.memory.live.editor {
            editor.select(0..editor.now.text.len());
        }
        true
    }

    pub(super) fn pasted_password(&self) -> Option<String> {
        let mut text = None;
        let stand_in = self.cx.built_in::<Recording>().capture("engine/password-paste", || {
            text = self.cx.built_in::<Clipboard>().unrecorded_text();
            text.as_ref().map(|text| stars(text.trim_end_matches(['\r', '\n'])).to_string())
        });
        text.or(stand_in)
    }

    pub(super) fn password_on_screen(&self) -> Option<PasswordOutline> {
        let editor = self.memory.live.editor.as_ref().filter(|editor| editor.is_secret() && editor.has_keyboard)?;
        self.outline_of(editor.field)
    }

    /// `None` if its editor has closed with nothing changed.
    fn outline_of(&self, field: Id) -> Option<PasswordOutline> {
        if let Some(editor) = self.memory.editor_of(field) {
            let length = editor.shown_place(editor.now.text.len());
            return Some(PasswordOutline { field, length, caret: editor.shown_place(editor.now.caret) });
        }
        let edit = self.memory.live.finished_edits.iter().rfind(|edit| edit.0 == field)?;
        let length = edit.1.graphemes(true).count();
        Some(PasswordOutline { field, length, caret: length })
    }

    /// The recording has none of the taps on the keyboard, so it gets what came of them, and a replay acts that out.
    pub(super) fn record_password_on_screen(&mut self, before: PasswordOutline) {
        let recording = self.cx.built_in::<Recording>().clone();
        let field = before.field;
        let now = self.outline_of(field).unwrap_or(before);
        let is_closed = self.memory.editor_of(field).is_none();
        let is_submitted = self.memory.has_signal(field, Signal::Submitted);
        let length =
            recording.capture("engine/password-length", || (now.length != before.length).then_some(now.length));
        let caret = recording.capture("engine/password-caret", || (now.caret != before.caret).then_some(now.caret));
        let ending = recording.capture("engine/password-submitted", || is_closed.then_some(is_submitted));
        if !recording.is_replaying() || is_closed {
            return;
        }
        let Some(editor) = &mut self.memory.live.editor else { return };
        if let Some(length) = length.filter(|&length| length != now.length) {
            editor.replace(0..editor.now.text.len(), &"*".repeat(length.min(editor.max_length)), EditKind::Typing);
        }
        if length.or(caret).is_some() {
            editor.move_to(editor.place_of_shown(caret.unwrap_or(before.caret)), false);
        }
        match ending {
            Some(true) => self.submit(),
            Some(false) => self.memory.stop_editing(),
            None => {}
        }
    }
}
