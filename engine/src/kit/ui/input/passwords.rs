//! What a recording gets in place of a password that is pasted, or tapped on the on-screen keyboard.

use super::Reader;
use crate::{
    Clipboard,
    replay::Recording,
    ui::{editor::EditKind, memory::Signal, password::stars, tree::Id},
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
