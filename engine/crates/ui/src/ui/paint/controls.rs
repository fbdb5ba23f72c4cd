//! Paints the track, switch or box beside a caption.

use super::{Inherited, Painter, smooth};
use crate::ui::{Role, WidgetState, theme::Part, tree::Node};
use engine::graphics::Rect;
use glam::{Vec2, vec2};

impl Painter<'_> {
    /// Areas are worked out from left to right, and mirrored as they are painted.
    pub(super) fn paint_control(&mut self, node: &Node, own: &Inherited) {
        let Some(part) = node.control_part() else { return };
        let tree = self.tree;
        let amounts = &node.settled.amounts;
        let own = &Inherited { color: self.paint_part(part, node.settled.control, amounts, own, None), ..*own };
        let control = node.mirror(node.settled.control);
        let padding = tree.theme().part(part).0.padding.unwrap_or_default();
        let inside = Rect::from_center(control.center(), (control.size() - 2.0 * padding).max(Vec2::ZERO));
        let after = Rect::from_corners(vec2(control.right(), control.y), vec2(node.inside().right(), control.bottom()));
        match node.role {
            Role::Toggle => {
                let travel = (inside.w - inside.h) * smooth(node.amount(WidgetState::Selected));
                let knob = Rect::new(inside.x + travel, inside.y, inside.h, inside.h);
                self.paint_part(Part::Knob, node.mirror(knob), amounts, own, None);
            }
            Role::Slider => {
                let (start, length) = tree.knob_path(node);
                let middle = start + Vec2::X * (length * node.fraction).round();
                let filled = Rect { w: middle.x - inside.x, ..inside };
                let knob = Rect::from_center(middle, tree.theme().min_size(Part::Knob));
                self.paint_part(Part::Fill, node.mirror(filled), amounts, own, node.accent);
                self.paint_part(Part::Knob, node.mirror(knob), amounts, own, None);
                self.paint_value(node, after, 1.0, own);
            }
            Role::ProgressBar => {
                if node.fraction > 0.0 {
                    let filled = Rect { w: (inside.w * node.fraction).ceil(), ..inside };
                    self.paint_part(Part::Fill, node.mirror(filled), amounts, own, node.accent);
                }
                let (area, share) = if node.text.is_empty() { (control, 0.5) } else { (after, 1.0) };
                self.paint_value(node, area, share, own);
            }
            Role::Choice | Role::DropDown => self.paint_chosen_option(node, own),
            _ => self.paint_field(node, own),
        }
    }

    fn paint_chosen_option(&mut self, node: &Node, own: &Inherited) {
        let inside = self.tree.inside_control(node);
        let arrows = Inherited { opacity: own.opacity * 0.7, ..*own };
        let is_choice = node.role == Role::Choice;
        if is_choice {
            self.paint_plain(node, "◂", inside, 0.0, &arrows);
            self.paint_plain(node, "▸", inside, 1.0, &arrows);
        } else {
            self.paint_plain(node, "▾", inside, f32::from(!node.settled.is_mirrored), &arrows);
        }
        let arrow = node.settled.text_size * 0.7;
        let start = if is_choice { arrow } else { 0.0 };
        let area = Rect::new(node.mirror(inside).x + start, inside.y, (inside.w - start - arrow).max(0.0), inside.h);
        self.enter(&Inherited { cut: Some(self.cut_to(node.mirror(area), own)), ..*own });
        self.paint_value(node, area, if is_choice { 0.5 } else { 0.0 }, own);
    }

    /// `share` of the area's spare room lies before the text.
    fn paint_value(&mut self, node: &Node, area: Rect, share: f32, own: &Inherited) {
        let share = if node.settled.is_mirrored { 1.0 - share } else { share };
        self.paint_plain(node, self.tree.text(node.value), node.mirror(area), share, own);
    }
}
