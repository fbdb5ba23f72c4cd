//! The keyboard on the screen, for players with a gamepad or a finger.

use crate::ui::{Alignment, Anchor, Element, Role, Ui, editor::Editor, kind, theme::Part, tree::Level};
use std::fmt::Display;

const LETTERS: &str = "1234567890\nqwertyuiop\nasdfghjkl'\nzxcvbnm,.-";
const SIGNS: &str = "!?@#$%&*()\n+=/:;\"_<>~\náàâäãåçéèê\nëíîïñóôöúü";

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ui) enum KeyCap {
    Character(char),
    Shift,
    Page,
    Erase,
    Done,
    /// Not a key: the copy of the field, which the keyboard may cover.
    Mirror,
}

impl Ui {
    pub(in crate::ui) fn declare_keyboard(&self) {
        let memory = self.memory.borrow();
        let Some(editor) = memory.live.editor.as_ref().filter(|editor| editor.has_keyboard) else { return };
        let Editor { is_shifted, shows_signs, role, .. } = *editor;
        // The copy of the field has one line, and the same places for the caret.
        let text = self.draft.borrow_mut().tree.add_text(|out| {
            let mut start = out.len();
            crate::ui::caption::append(out, editor);
            while let Some(distance) = out[start..].find('\n') {
                start += distance;
                out.replace_range(start..=start, " ");
            }
        });
        drop(memory);
        let layout =
            if shows_signs { self.phrase("ui-keyboard-signs", SIGNS) } else { self.phrase("ui-keyboard", LETTERS) };
        let mut rows = std::mem::take(&mut self.draft.borrow_mut().scratch);
        rows.clear();
        crate::ui::caption::append(&mut rows, layout);

        let panel = self.add::<kind::Container>(Role::Panel, Part::Keyboard, &("on-screen keyboard", ""));
        panel.anchor(Anchor::Bottom).right_to_left(false).with(|node| node.level = Some(Level::Keyboard)).show(|ui| {
            let mirror = ui.add::<kind::Plain>(Role::TextField, Part::Group, &("typed", ""));
            mirror.with(|node| (node.value, node.is_focusable, node.key_cap) = (text, false, Some(KeyCap::Mirror)));
            let gap = ui.theme().data().part(Part::Keyboard).0.gap.unwrap_or(0.0);
            for (row, characters) in rows.lines().enumerate() {
                ui.row().gap(gap).justify(Alignment::Center).show(|ui| {
                    for (column, character) in characters.trim().chars().enumerate() {
                        let shown =
                            if is_shifted { character.to_uppercase().next().unwrap_or(character) } else { character };
                        let key = ui.key(format_args!("{row}-{column}"), shown, KeyCap::Character(shown));
                        key.with(|node| node.is_autofocus = (row, column) == (1, 0));
                    }
                });
            }
            ui.row().gap(gap).show(|ui| {
                ui.key("shift", ui.phrase("ui-shift", "Shift"), KeyCap::Shift).selected(is_shifted).grow(1.5);
                ui.key("page", if shows_signs { "abc" } else { "#é" }, KeyCap::Page).grow(1.5);
                ui.key("space", ui.phrase("key-space", "Space"), KeyCap::Character(' ')).grow(3.5);
                ui.key("erase", ui.phrase("ui-erase", "Erase"), KeyCap::Erase).grow(1.75);
                if role == Role::TextArea {
                    ui.key("enter", ui.phrase("key-enter", "Enter"), KeyCap::Character('\n')).grow(1.75);
                }
                ui.key("done", ui.phrase("ui-done", "Done"), KeyCap::Done).grow(1.75);
            });
        });
        self.draft.borrow_mut().scratch = rows;
    }

    fn key(&self, key: impl Display, text: impl Display, cap: KeyCap) -> Element<'_> {
        self.add(Role::Button, Part::Key, &(key, text)).grow(1.0).with(|node| node.key_cap = Some(cap))
    }
}
