//! Paints the text of a field, with its selection and caret.

use super::{Inherited, Painter, faded, paint_text};
use crate::ui::{Role, theme::Part, tree::Node, widgets::KeyCap};
use engine::{graphics::Rect, plugin::graphics::Painting};

const HINT_OPACITY: f32 = 0.4;
/// The caret is shown for this long, and then hidden for as long.
const BLINK_SECONDS: f32 = 0.53;
/// How wide a selected line break is shown, in ems.
const LINE_BREAK_WIDTH: f32 = 0.3;

impl Painter<'_> {
    pub(super) fn paint_field(&mut self, node: &Node, own: &Inherited) {
        let tree = self.tree;
        let inside = tree.inside_control(node);
        let is_mirror = node.key_cap == Some(KeyCap::Mirror);
        let editor = self.memory.live.editor.as_ref().filter(|editor| editor.field == node.id || is_mirror);
        let value = tree.text(node.value);
        let caret_width = (node.settled.text_size / 12.0).round().max(1.0);
        self.enter(&Inherited { cut: Some(self.cut_to(inside.grown(caret_width), own)), ..*own });
        if value.is_empty() {
            let faint = Inherited { opacity: own.opacity * HINT_OPACITY, ..*own };
            self.paint_idle_text(node, tree.text(node.hint), &faint);
        }
        let Some(editor) = editor else { return self.paint_idle_text(node, value, own) };

        let text = self.texts.field(tree, node, value);
        let composing = editor.composing();
        let selection = editor.shown_place(editor.selection().start)..editor.shown_place(editor.selection().end);
        let caret = text.caret(composing.end);
        let scroll = if is_mirror { (caret.x - inside.w).max(0.0) } else { editor.scroll };
        let origin = text.set.origin(node, inside, scroll);
        let ink = faded(own.color, own.opacity);
        let highlight = tree.theme().part(Part::Selection).0.looks[0].background;
        for character in text.characters {
            let mut area = character.bounds.translated(origin);
            if composing.contains(&character.bytes.start) {
                let area = self.canvas.on_pixels(area);
                self.canvas.rect(Rect::new(area.x, area.bottom() - caret_width, area.w, caret_width), ink);
            } else if let Some(color) = highlight.filter(|_| selection.contains(&character.bytes.start)) {
                if value.get(character.bytes.clone()) == Some("\n") {
                    area.w = LINE_BREAK_WIDTH * node.settled.text_size;
                }
                self.canvas.rect(self.canvas.on_pixels(area), faded(color, own.opacity));
            }
        }
        paint_text(self.canvas, text.set, value, &[], origin, own, None);
        if editor.idle_seconds % (2.0 * BLINK_SECONDS) < BLINK_SECONDS {
            let mut caret = caret.translated(origin);
            // Spaces at the end of a wrapped line hang outside the box.
            if node.role == Role::TextArea {
                caret.x = caret.x.min(inside.right()).max(inside.left());
            }
            let area = Rect { x: caret.x - (caret_width / 2.0).floor(), w: caret_width, ..caret };
            self.canvas.rect(self.canvas.on_pixels(area), ink);
        }
    }

    fn paint_idle_text(&mut self, node: &Node, text: &str, own: &Inherited) {
        let set = self.texts.idle_field(self.tree, node, text);
        let origin = set.origin(node, self.tree.inside_control(node), 0.0);
        paint_text(self.canvas, set, text, &[], origin.round(), own, None);
    }
}
