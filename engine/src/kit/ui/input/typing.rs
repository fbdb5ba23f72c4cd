//! Input for the text field that is being edited.

use super::Reader;
use crate::{
    Clipboard,
    bindings::Direction,
    input::{GamepadButton, Key},
    ui::{
        editor::EditKind,
        memory::{Modifiers, Signal},
        widgets::KeyCap,
    },
};
use glam::Vec2;

impl Reader<'_> {
    /// While the player types, the game gets only the function keys.
    pub(super) fn take_editing_key(&mut self, key: Key, is_repeat: bool) -> bool {
        let Modifiers { shift, command, alt } = self.memory.live.modifiers;
        let Some(editor) = &mut self.memory.live.editor else { return false };
        // AltGr arrives as Control and Alt.
        let (by_word, is_shortcut) = (command || alt, command && !alt);
        editor.has_keyboard = false;
        match key {
            _ if key.name().strip_prefix('F').is_some_and(|number| !number.is_empty()) => return false,
            _ if !editor.composition.is_empty() => {}
            Key::Left | Key::Right => self.move_caret(key == Key::Right, by_word, shift),
            Key::Home => editor.move_to(0, shift),
            Key::End => editor.move_to(editor.now.text.len(), shift),
            Key::Backspace | Key::Delete => editor.erase(key == Key::Delete, by_word),
            Key::A if is_shortcut => editor.select(0..editor.now.text.len()),
            Key::Z | Key::Y if is_shortcut => editor.undo(key == Key::Y || shift),
            Key::C | Key::X if is_shortcut && !editor.selection().is_empty() => {
                let copied = self.cx.built_in::<Clipboard>().set_text(&editor.now.text[editor.selection()]);
                match copied {
                    Ok(()) if key == Key::X => editor.replace(editor.selection(), "", EditKind::Pasting),
                    Ok(()) => {}
                    Err(error) => log::warn!("{error}"),
                }
            }
            Key::V if is_shortcut => {
                editor.insert(&self.cx.built_in::<Clipboard>().text().unwrap_or_default(), EditKind::Pasting)
            }
            _ if is_repeat => {}
            Key::Enter | Key::NumpadEnter => self.submit(),
            Key::Escape => self.memory.stop_editing(),
            Key::Tab => self.tab(shift),
            Key::Up => self.push(Direction::Up, true),
            Key::Down => self.push(Direction::Down, true),
            _ => {}
        }
        true
    }

    pub(super) fn take_character(&mut self, character: char) -> bool {
        let live = &mut self.memory.live;
        let is_meant = !live.ignores_text && (!live.modifiers.command || live.modifiers.alt);
        let Some(editor) = &mut live.editor else { return live.ignores_text };
        if is_meant && !character.is_control() {
            editor.composition.clear();
            editor.insert(character.encode_utf8(&mut [0; 4]), EditKind::Typing);
        }
        true
    }

    pub(super) fn take_composition(&mut self, text: &str) -> bool {
        self.memory.live.ignores_text = false;
        let Some(editor) = &mut self.memory.live.editor else { return false };
        if !text.is_empty() {
            editor.replace(editor.selection(), "", EditKind::Typing);
        }
        editor.composition = text.replace(char::is_control, "");
        true
    }

    fn submit(&mut self) {
        self.memory
            .live
            .signals
            .extend(self.memory.live.editor.as_ref().map(|editor| (editor.field, Signal::Submitted)));
        self.memory.stop_editing();
    }

    fn move_caret(&mut self, is_rightward: bool, by_word: bool, extends: bool) {
        let Some(editor) = &mut self.memory.live.editor else { return };
        let Some(field) = self.tree.find(editor.field) else { return };
        let (line, selection) =
            (self.texts.line(self.tree, &self.tree.nodes[field], &editor.now.text), editor.selection());
        let is_forward = is_rightward != line.set.layout.is_right_to_left();
        let place = match (by_word, extends || selection.is_empty()) {
            (true, _) => editor.neighbor(is_forward, true),
            (false, true) => line.beside(editor.now.caret, is_rightward),
            (false, false) if is_forward => selection.end,
            (false, false) => selection.start,
        };
        editor.move_to(editor.boundary_from(place), extends);
    }

    /// The place in the edited text that is nearest to a point of the screen.
    pub(super) fn place_at(&mut self, point: Vec2) -> usize {
        let Some((editor, field)) =
            self.memory.live.editor.as_ref().and_then(|it| Some((it, &self.tree.nodes[self.tree.find(it.field)?])))
        else {
            return 0;
        };
        let line = self.texts.line(self.tree, field, &editor.now.text);
        editor.boundary_from(
            line.place_at(field.local(point).x - line.origin(self.tree.inside_control(field), editor.scroll).x),
        )
    }

    pub(super) fn press_key_cap(&mut self, cap: KeyCap) {
        let Some(editor) = &mut self.memory.live.editor else { return };
        match cap {
            KeyCap::Character(character) => {
                editor.insert(character.encode_utf8(&mut [0; 4]), EditKind::Typing);
                editor.is_shifted = false;
            }
            KeyCap::Shift => editor.is_shifted ^= true,
            KeyCap::Page => editor.shows_signs ^= true,
            KeyCap::Erase => editor.erase(false, false),
            KeyCap::Done => self.submit(),
            KeyCap::Mirror => {}
        }
    }

    /// The gamepad's short cuts on the on-screen keyboard.
    pub(super) fn take_keyboard_button(&mut self, button: GamepadButton) -> bool {
        match button {
            _ if !self.memory.live.editor.as_ref().is_some_and(|editor| editor.has_keyboard) => return false,
            GamepadButton::West => self.press_key_cap(KeyCap::Erase),
            GamepadButton::North => self.press_key_cap(KeyCap::Character(' ')),
            GamepadButton::LeftTrigger | GamepadButton::LeftStick => self.press_key_cap(KeyCap::Shift),
            GamepadButton::Start => self.press_key_cap(KeyCap::Done),
            GamepadButton::LeftBumper | GamepadButton::RightBumper => {
                self.move_caret(button == GamepadButton::RightBumper, false, false)
            }
            _ => return false,
        }
        true
    }
}
