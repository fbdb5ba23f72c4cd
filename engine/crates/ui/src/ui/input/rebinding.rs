//! Input while the game waits for the player to "press a key".

use super::Reader;
use engine::{
    input::{InputEvent, MouseButton, TouchPhase},
    plugin::input::{TakingKeys, TakingMouse},
};
use glam::Vec2;

impl Reader<'_> {
    /// All input is the answer, but for a finger and for a click that is meant for something else. Those cancel.
    pub(super) fn take_while_rebinding(&mut self, event: &InputEvent) -> bool {
        let live = &mut self.memory.live;
        let is_old_replay = self.keys.notes().is_before_format_3;
        match *event {
            InputEvent::Touch(_, phase, at) => {
                live.last_touch = Some((at, true));
                if phase != TouchPhase::Pressed || is_old_replay && self.tree.waiting_row.is_none() {
                    return false;
                }
                self.keys.notes_mut().cancels_rebinding = true;
                !is_old_replay && self.is_elsewhere(at / self.tree.scale) && self.take_pointer(event)
            }
            InputEvent::MouseMoved(to) if live.last_touch.is_none() => {
                live.pointer = Some(to / self.tree.scale);
                false
            }
            InputEvent::MousePressed(MouseButton::Left) if live.last_touch.is_some() => self.take_pointer(event),
            InputEvent::MousePressed(MouseButton::Left) if !is_old_replay && self.is_elsewhere(self.pointer()) => {
                self.keys.notes_mut().cancels_rebinding = true;
                self.take_pointer(event);
                self.mouse.hide(MouseButton::Left);
                true
            }
            _ => false,
        }
    }

    /// Whether a point is off the row that waits. On a screen of the game's own, that row is taken to have the focus,
    /// and only other widgets that take input count.
    fn is_elsewhere(&self, point: Vec2) -> bool {
        let target = self.target_at(point).map(|index| self.node(index));
        match self.tree.waiting_row {
            Some(row) => target.is_none_or(|node| node.id != row),
            None => target.is_some_and(|node| node.is_focusable && self.memory.focus != Some(node.id)),
        }
    }
}
