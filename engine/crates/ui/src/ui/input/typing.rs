//! Input for the text field that is being edited.

use super::Reader;
use crate::ui::{
    Role,
    editor::{EditKind, Editor},
    memory::{Modifiers, Signal},
    text_cache::FieldText,
    tree::Node,
    widgets::KeyCap,
};
use engine::{
    Clipboard,
    bindings::Direction,
    input::{GamepadButton, Key},
    plugin::{
        Stepping,
        input::{KeyKinds, TakingKeys},
    },
};
use glam::{Vec2, vec2};

/// Further than any line is long.
const FAR: f32 = 1e5;

#[derive(Clone, Copy, PartialEq)]
enum ClipboardCommand {
    Copy,
    Cut,
    Paste,
}

impl Reader<'_> {
    /// `key` is what the key means in the player's layout. While the player types, the game gets only the function keys.
    pub(super) fn take_editing_key(&mut self, key: Key, is_repeat: bool) -> bool {
        let Modifiers { shift, command, alt } = self.memory.live.modifiers;
        let clipboard_command = self.clipboard_command(key);
        let Some(editor) = &mut self.memory.live.editor else { return false };
        let by_word = command || alt;
        // AltGr arrives as Control and Alt.
        let is_shortcut = command && !alt;
        let has_lines = editor.role == Role::TextArea;
        editor.has_keyboard = false;
        match key {
            _ if key.is_function_key() => return false,
            _ if !editor.composition.is_empty() => {}
            _ if let Some(command) = clipboard_command => self.use_clipboard(command),
            Key::Left | Key::Right => self.move_caret(key == Key::Right, by_word, shift),
            Key::Up | Key::Down | Key::PageUp | Key::PageDown if has_lines => self.move_across_lines(key, is_repeat),
            Key::Home | Key::End if has_lines && !command => self.move_to_line_edge(key == Key::End, shift),
            Key::Home => editor.move_to(0, shift),
            Key::End => editor.move_to(editor.now.text.len(), shift),
            Key::Backspace | Key::Delete => editor.erase(key == Key::Delete, by_word),
            Key::A if is_shortcut => editor.select(0..editor.now.text.len()),
            Key::Z | Key::Y if is_shortcut => editor.undo(key == Key::Y || shift),
            Key::Enter | Key::NumpadEnter if has_lines && !command => editor.insert("\n", EditKind::Typing),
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

    fn clipboard_command(&self, key: Key) -> Option<ClipboardCommand> {
        let Modifiers { shift, command, alt } = self.memory.live.modifiers;
        let has_selection = !self.memory.live.editor.as_ref()?.selection().is_empty();
        match key {
            _ if alt => None,
            Key::C if command => Some(ClipboardCommand::Copy),
            Key::X if command => Some(ClipboardCommand::Cut),
            Key::V if command => Some(ClipboardCommand::Paste),
            _ if self.keys.notes().is_before_format_3 => None,
            Key::Insert if shift => Some(ClipboardCommand::Paste),
            Key::Insert if command => Some(ClipboardCommand::Copy),
            Key::Delete if shift && !command && has_selection => Some(ClipboardCommand::Cut),
            _ => None,
        }
    }

    fn use_clipboard(&mut self, command: ClipboardCommand) {
        let is_secret = self.memory.live.editor.as_ref().is_some_and(|editor| editor.is_secret());
        let pasted = match command {
            ClipboardCommand::Paste if is_secret => self.pasted_password(),
            ClipboardCommand::Paste => self.cx.built_in::<Clipboard>().text(),
            ClipboardCommand::Copy | ClipboardCommand::Cut => None,
        };
        let Some(editor) = &mut self.memory.live.editor else { return };
        if command == ClipboardCommand::Paste {
            editor.insert(&pasted.unwrap_or_default(), EditKind::Pasting);
        } else if !is_secret && !editor.selection().is_empty() {
            match self.cx.built_in::<Clipboard>().set_text(&editor.now.text[editor.selection()]) {
                Ok(()) if command == ClipboardCommand::Cut => editor.replace(editor.selection(), "", EditKind::Pasting),
                Ok(()) => {}
                Err(error) => log::warn!("{error}"),
            }
        }
    }

    pub(super) fn take_character(&mut self, character: char) -> bool {
        let live = &self.memory.live;
        let is_meant = !live.ignores_text && (!live.modifiers.command || live.modifiers.alt) && !character.is_control();
        if is_meant {
            self.begin_new_password();
        }
        let live = &mut self.memory.live;
        let Some(editor) = &mut live.editor else { return live.ignores_text };
        if is_meant {
            // While a recording is made, the keys that spell a password do not arrive.
            editor.has_keyboard &= !editor.is_secret();
            editor.composition.clear();
            editor.insert(character.encode_utf8(&mut [0; 4]), EditKind::Typing);
        }
        true
    }

    pub(super) fn take_composition(&mut self, text: &str) -> bool {
        self.memory.live.ignores_text = false;
        let Some(editor) = &mut self.memory.live.editor else { return false };
        if editor.is_secret() {
            return true;
        }
        editor.has_caret_moved = true;
        if !text.is_empty() {
            editor.replace(editor.selection(), "", EditKind::Typing);
        }
        editor.composition = text.replace(char::is_control, "");
        true
    }

    pub(super) fn submit(&mut self) {
        self.memory
            .live
            .signals
            .extend(self.memory.live.editor.as_ref().map(|editor| (editor.field, Signal::Submitted)));
        self.memory.stop_editing();
    }

    fn move_caret(&mut self, is_rightward: bool, by_word: bool, extends: bool) {
        let Some((editor, _, text)) = self.edited() else { return };
        let selection = editor.selection();
        let is_forward = is_rightward != text.set.layout.is_right_to_left();
        let next = editor.neighbor(is_forward, by_word);
        let place = match extends || selection.is_empty() {
            _ if by_word => next,
            true if editor.is_secret() => next,
            true => {
                let caret = editor.now.caret;
                let is_on_other_line = text.caret(next).y != text.caret(caret).y;
                text.beside(caret, is_rightward).unwrap_or(if is_on_other_line { next } else { caret })
            }
            false if is_forward => selection.end,
            false => selection.start,
        };
        editor.move_to(editor.boundary_from(place), extends);
    }

    /// Past the first or last line the caret goes to that end of the text. From there, an arrow leaves the area.
    fn move_across_lines(&mut self, key: Key, is_repeat: bool) {
        let extends = self.memory.live.modifiers.shift;
        let tree = self.tree;
        let Some((editor, area, text)) = self.edited() else { return };
        let direction = if matches!(key, Key::Up | Key::PageUp) { Direction::Up } else { Direction::Down };
        let is_arrow = matches!(key, Key::Up | Key::Down);
        let caret = text.caret(editor.now.caret);
        let distance = if is_arrow { caret.h } else { tree.inside_control(area).h.max(caret.h) };
        let column = editor.column.unwrap_or(caret.x);
        let goal = vec2(column, caret.center().y) + direction.vector() * distance;
        let place = match goal.y {
            ..0.0 => 0,
            y if y >= text.set.size.y => editor.now.text.len(),
            _ => editor.boundary_from(text.place_at(goal)),
        };
        if is_arrow && !is_repeat && !extends && editor.selection() == (place..place) {
            return self.push(direction, true);
        }
        editor.move_to(place, extends);
        editor.column = Some(column);
    }

    fn move_to_line_edge(&mut self, is_end: bool, extends: bool) {
        let Some((editor, _, text)) = self.edited() else { return };
        let line = text.caret(editor.now.caret).center().y;
        let [left, right] = [-FAR, FAR].map(|x| text.place_at(vec2(x, line)));
        let place = if is_end { left.max(right) } else { left.min(right) };
        editor.move_to(editor.boundary_from(place), extends);
    }

    /// The place in the edited text that is nearest to a point of the screen.
    pub(super) fn place_at(&mut self, point: Vec2) -> usize {
        let tree = self.tree;
        let Some((editor, field, text)) = self.edited() else { return 0 };
        let origin = text.set.origin(field, tree.inside_control(field), editor.scroll);
        editor.place_of_shown(text.place_at(field.local(point) - origin))
    }

    /// The editor, its widget, and its text as it is shown with no composition.
    fn edited(&mut self) -> Option<(&mut Editor, &Node, FieldText<'_>)> {
        let editor = self.memory.live.editor.as_mut()?;
        let field = &self.tree.nodes[self.tree.find(editor.field)?];
        let text = if editor.is_secret() {
            self.texts.field(self.tree, field, &editor.to_string())
        } else {
            self.texts.field(self.tree, field, &editor.now.text)
        };
        Some((editor, field, text))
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
