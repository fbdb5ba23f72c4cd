//! Paints the track, switch or box beside a caption.

use super::{Inherited, Painter, faded, paint_text, smooth};
use crate::{
    graphics::Rect,
    ui::{Role, WidgetState, theme::Part, tree::Node, widgets::KeyCap},
};
use glam::{Vec2, vec2};

const HINT_OPACITY: f32 = 0.4;
/// The caret is shown for this long, and then hidden for as long.
const BLINK_SECONDS: f32 = 0.53;

impl Painter<'_> {
    pub(super) fn paint_control(&mut self, node: &Node, own: &Inherited) {
        let (tree, control, amounts) = (self.tree, node.settled.control, &node.settled.amounts);
        let Some(part) = node.control_part() else { return };
        let own = &Inherited { color: self.paint_part(part, control, amounts, own, None), ..*own };
        let padding = tree.theme().part(part).0.padding.unwrap_or_default();
        let inside = Rect::from_center(control.center(), (control.size() - 2.0 * padding).max(Vec2::ZERO));
        let value = tree.text(node.value);
        let after = Rect::from_corners(vec2(control.right(), control.y), vec2(node.inside().right(), control.bottom()));
        match node.role {
            Role::Toggle => {
                let travel = (inside.w - inside.h) * smooth(node.amount(WidgetState::Selected));
                self.paint_part(
                    Part::Knob,
                    Rect::new(inside.x + travel, inside.y, inside.h, inside.h),
                    amounts,
                    own,
                    None,
                );
            }
            Role::Slider => {
                let (start, length) = tree.knob_path(node);
                let knob = start + Vec2::X * (length * node.fraction).round();
                self.paint_part(Part::Fill, Rect { w: knob.x - inside.x, ..inside }, amounts, own, node.accent);
                self.paint_part(
                    Part::Knob,
                    Rect::from_center(knob, tree.theme().min_size(Part::Knob)),
                    amounts,
                    own,
                    None,
                );
                self.paint_plain(node, value, after, 1.0, own);
            }
            Role::ProgressBar => {
                if node.fraction > 0.0 {
                    self.paint_part(
                        Part::Fill,
                        Rect { w: (inside.w * node.fraction).ceil(), ..inside },
                        amounts,
                        own,
                        node.accent,
                    );
                }
                let (area, share) = if node.text.is_empty() { (control, 0.5) } else { (after, 1.0) };
                self.paint_plain(node, value, area, share, own);
            }
            Role::TextField => self.paint_field(node, own),
            _ => {
                let (inside, arrows) = (tree.inside_control(node), Inherited { opacity: own.opacity * 0.7, ..*own });
                let is_choice = node.role == Role::Choice;
                self.paint_plain(node, if is_choice { "◂" } else { "" }, inside, 0.0, &arrows);
                self.paint_plain(node, if is_choice { "▸" } else { "▾" }, inside, 1.0, &arrows);
                let arrow = node.settled.text_size * 0.7;
                let start = if is_choice { arrow } else { 0.0 };
                let area = Rect::new(inside.x + start, inside.y, (inside.w - start - arrow).max(0.0), inside.h);
                self.enter(&Inherited { cut: Some(self.cut_to(area, own)), ..*own });
                self.paint_plain(node, value, area, if is_choice { 0.5 } else { 0.0 }, own);
            }
        }
    }

    fn paint_field(&mut self, node: &Node, own: &Inherited) {
        let (tree, inside) = (self.tree, self.tree.inside_control(node));
        let is_mirror = node.key_cap == Some(KeyCap::Mirror);
        let editor = self.memory.live.editor.as_ref().filter(|editor| editor.field == node.id || is_mirror);
        let (text, caret_width) = (tree.text(node.value), (node.settled.text_size / 12.0).round().max(1.0));
        self.enter(&Inherited { cut: Some(self.cut_to(inside.grown(caret_width), own)), ..*own });
        if text.is_empty() {
            self.paint_plain(
                node,
                tree.text(node.hint),
                inside,
                0.0,
                &Inherited { opacity: own.opacity * HINT_OPACITY, ..*own },
            );
        }
        let Some(editor) = editor else {
            let share = f32::from(self.texts.plain(tree, node, text).layout.is_right_to_left());
            return self.paint_plain(node, text, inside, share, own);
        };
        let line = self.texts.line(tree, node, text);
        let (composing, selection) = (editor.composing(), editor.selection());
        let caret = line.caret_x(composing.end);
        let origin = line.origin(inside, if is_mirror { (caret - inside.w).max(0.0) } else { editor.scroll });
        let (ink, highlight) =
            (faded(own.color, own.opacity), tree.theme().part(Part::Selection).0.looks[0].background);
        for character in line.characters {
            let area = self.canvas.on_pixels(character.bounds.translated(origin));
            if composing.contains(&character.bytes.start) {
                self.canvas.rect(Rect::new(area.x, area.bottom() - caret_width, area.w, caret_width), ink);
            } else if let Some(color) = highlight.filter(|_| selection.contains(&character.bytes.start)) {
                self.canvas.rect(area, faded(color, own.opacity));
            }
        }
        paint_text(self.canvas, line.set, text, &[], origin, own, None);
        if editor.idle_seconds % (2.0 * BLINK_SECONDS) < BLINK_SECONDS {
            let area = self.canvas.on_pixels(Rect::new(
                origin.x + caret - (caret_width / 2.0).floor(),
                origin.y,
                caret_width,
                line.set.size.y,
            ));
            self.canvas.rect(area, ink);
        }
    }
}
