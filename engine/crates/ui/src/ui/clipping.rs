//! How much of a widget the lists round it let through, however they are turned.

use super::tree::{Node, Tree};
use engine::{graphics::Rect, plugin::graphics::RectBounds};
use glam::Vec2;

impl Tree {
    /// The part of a list in which its rows are seen. They run under the padding, where a focus ring needs the room.
    pub(super) fn window_of(&self, list: &Node) -> Rect {
        list.settled.rect.grown(-self.theme().border_width(list.part))
    }

    /// Whether every list round a widget lets a point of the screen through.
    pub(super) fn is_unclipped_at(&self, index: usize, point: Vec2) -> bool {
        let Some(clip) = self.nodes[index].settled.clip else { return true };
        let lists = self.lists_round(index).map(|list| &self.nodes[list]);
        let mut turned = lists.filter(|list| list.is_turned() && !self.is_in_old_replay);
        clip.contains(point) && turned.all(|list| self.window_of(list).contains(list.local(point)))
    }

    /// The part of a widget that is not scrolled out of view, as its own rectangles measure it.
    pub(super) fn visible_part(&self, index: usize) -> Option<Rect> {
        let node = &self.nodes[index];
        let to_local = node.settled.transform.unwrap_or_default().inverse();
        let mut part = node.settled.rect;
        for list in self.lists_round(index).map(|list| &self.nodes[list]) {
            let from_list = to_local * list.settled.transform.unwrap_or_default();
            part = part.intersection(self.window_of(list).bounds_under(from_list))?;
        }
        Some(part)
    }
}
