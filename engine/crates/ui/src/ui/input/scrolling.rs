//! Scrolls lists: by wheel, bar, swipe, stick and focus.

use super::Reader;
use crate::ui::{memory::Gesture, tree::Id};
use glam::Vec2;

/// In ems: how far a key or a notch of the wheel scrolls.
const LINE: f32 = 3.0;
/// The rest of the way to the target shrinks to about a third in this time.
const GLIDE_SECONDS: f64 = 0.05;
/// And so does the speed of a list that was flicked.
const COAST_SECONDS: f64 = 0.3;
const LEAST_SPEED: f64 = 20.0;

impl<'a> Reader<'a> {
    pub(super) fn line_length(&self) -> f32 {
        LINE * self.tree.theme().text_size
    }

    pub(super) fn scrolling_list_round(&self, index: usize) -> Option<usize> {
        self.scrolling_lists_round(index).next()
    }

    /// From the inside out. A text area counts, and what is disabled does not.
    pub(super) fn scrolling_lists_round(&self, index: usize) -> impl Iterator<Item = usize> + use<'a> {
        let tree = self.tree;
        tree.lineage(index).filter(|&list| tree.nodes[list].settled.max_scroll > 0.0 && !tree.nodes[list].is_disabled)
    }

    /// The list round the focus, or else the first one that takes input.
    pub(super) fn list_to_scroll(&self) -> Option<usize> {
        let can_scroll = |node: &crate::ui::tree::Node| {
            node.settled.max_scroll > 0.0 && !node.is_disabled && !node.is_pointer_only && self.tree.is_active(node)
        };
        self.focused()
            .and_then(|focus| self.scrolling_list_round(focus))
            .or_else(|| self.tree.nodes.iter().position(can_scroll))
    }

    /// False if it is at that end already.
    pub(super) fn scroll_by(&mut self, list: usize, distance: f32) -> bool {
        let node = self.node(list);
        let scroll = self.memory.scroll_mut(node.id);
        let before = scroll.target;
        scroll.target = (before + f64::from(distance)).max(0.0).min(node.settled.max_scroll);
        (self.memory.live.is_focus_left_behind, self.memory.live.should_reveal_focus) = (true, false);
        self.memory.scroll_mut(node.id).target != before
    }

    pub(super) fn scroll_pages(&mut self, pages: f32) -> bool {
        let Some(list) = self.list_to_scroll() else { return false };
        let node = self.node(list);
        self.scroll_by(list, pages * self.tree.view_of(node).size()[node.axis()]);
        true
    }

    pub(super) fn take_wheel(&mut self, notches: Vec2) -> bool {
        let Some(hit) = self.target_at(self.pointer()) else { return self.tree.trap().is_some() };
        // A list at its end passes the wheel on to the one round it.
        for list in self.scrolling_lists_round(hit) {
            let node = self.node(list);
            let amount = if node.axis() == 0 { notches.x * node.forward().x + notches.y } else { notches.y };
            if self.scroll_by(list, -amount * self.line_length()) {
                break;
            }
        }
        true
    }

    /// True if it was coasting.
    pub(super) fn stop_scrolling(&mut self, list: usize) -> bool {
        let id = self.node(list).id;
        let Some(scroll) = self.memory.scrolls.iter_mut().find(|scroll| scroll.list == id) else { return false };
        let was_coasting = scroll.speed.abs() > LEAST_SPEED;
        scroll.jump_to(scroll.offset);
        was_coasting
    }

    pub(super) fn swipe(&mut self, list: Id, from: Vec2, to: Vec2) {
        let Some(list) = self.tree.find(list) else { return };
        let node = self.node(list);
        let distance = (node.unmirrored(from) - node.unmirrored(to))[node.axis()];
        self.scroll_by(list, distance);
        let scroll = self.memory.scroll_mut(node.id);
        scroll.offset = scroll.target;
        // Half of the speed fades in each step, so this is an average over the last few.
        scroll.speed += 0.5 * f64::from(distance / self.seconds.max(1e-3));
    }

    pub(super) fn drag_thumb(&mut self, list: usize, to: Vec2, grip: f32) {
        let (node, axis) = (self.node(list), self.node(list).axis());
        let Some([track, thumb]) = self.tree.scroll_bar(node) else { return };
        let share =
            (node.unmirrored(to)[axis] - grip - track.top_left()[axis]) / (track.size() - thumb.size())[axis].max(1.0);
        let scroll = self.memory.scroll_mut(node.id);
        scroll.target = f64::from(share.clamp(0.0, 1.0)) * node.settled.max_scroll;
        scroll.offset = scroll.target;
        self.memory.live.is_focus_left_behind = true;
    }

    /// Scrolls each list round a widget just far enough to show it, and a little of the next.
    pub(super) fn reveal(&mut self, index: usize) {
        let mut area = self.node(index).settled.rect;
        for list in self.tree.lists_round(index).map(|list| &self.tree.nodes[list]) {
            let (axis, view) = (list.axis(), list.inside());
            let (length, room) = (area.size()[axis], view.size()[axis]);
            let margin = f64::from((length * 0.6).min((room - length) / 2.0).max(0.0));
            let start =
                list.settled.scroll.round() + f64::from(list.mirror(area).top_left()[axis] - view.top_left()[axis]);
            let scroll = self.memory.scroll_mut(list.id);
            let wanted = scroll.target.max(start + f64::from(length - room) + margin).min(start - margin);
            (scroll.target, scroll.speed) = (wanted.max(0.0).min(list.settled.max_scroll), 0.0);
            // A list that has just appeared is simply there.
            if list.previous.is_none() {
                scroll.offset = scroll.target;
            }
            area = area.translated(Vec2::AXES[axis] * list.forward() * (list.settled.scroll - scroll.target) as f32);
        }
    }

    pub(super) fn scroll_lists(&mut self) {
        if let Some(focus) = self.focused().filter(|_| std::mem::take(&mut self.memory.live.should_reveal_focus)) {
            self.reveal(focus);
        }
        let seconds = f64::from(self.seconds);
        for scroll in &mut self.memory.scrolls {
            if self.memory.live.presses.iter().any(|press| press.gesture == Gesture::Swipe(scroll.list)) {
                scroll.speed *= 0.5;
            } else if scroll.speed.abs() > LEAST_SPEED {
                scroll.target += scroll.speed * seconds;
                scroll.offset = scroll.target;
                scroll.speed *= COAST_SECONDS / (COAST_SECONDS + seconds);
            } else {
                let rest = (scroll.target - scroll.offset) * GLIDE_SECONDS / (GLIDE_SECONDS + seconds);
                (scroll.offset, scroll.speed) =
                    (if rest.abs() < 0.5 { scroll.target } else { scroll.target - rest }, 0.0);
            }
        }
    }
}
