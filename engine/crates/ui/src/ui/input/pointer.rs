//! Routes the events of the mouse and fingers. Each is a pointer of its own, with its own press.

use super::Reader;
use crate::ui::{
    InputDevice,
    memory::{Gesture, Press},
    tree::Id,
};
use engine::{
    input::{InputEvent, MouseButton, TouchId, TouchPhase},
    plugin::input::{TakingMouse, TakingTouches, TouchEnd},
};
use glam::Vec2;

impl Reader<'_> {
    /// In the UI's units.
    pub(super) fn pointer(&self) -> Vec2 {
        self.memory.live.pointer.unwrap_or(self.mouse.position() / self.tree.scale)
    }

    pub(super) fn take_pointer(&mut self, event: &InputEvent) -> bool {
        let (scale, last_touch) = (self.tree.scale, self.memory.live.last_touch);
        match *event {
            InputEvent::Touch(id, phase, at) => {
                let is_taken = self.take_finger(id, phase, at / scale);
                self.memory.live.last_touch = Some((at, is_taken));
                is_taken
            }
            // The first finger works the mouse too, and has been seen already.
            InputEvent::MouseMoved(_) if last_touch.is_some() => false,
            InputEvent::MouseMoved(to) if self.mouse.resting_at() == Some(to) => {
                self.memory.live.pointer = Some(to / scale);
                false
            }
            InputEvent::MouseMoved(to) => {
                self.move_pointer(None, to / scale);
                false
            }
            InputEvent::MousePressed(button) => {
                let at = self.pointer();
                let is_taken = match last_touch {
                    Some((_, is_taken)) => is_taken,
                    None if button == MouseButton::Left => self.press(None, at),
                    None => self.tree.trap().is_some() || self.tree.hit(at).is_some(),
                };
                if is_taken {
                    self.mouse.hide(button);
                }
                is_taken
            }
            InputEvent::MouseReleased(MouseButton::Left) => {
                self.release(None, true);
                false
            }
            InputEvent::Wheel(notches) => {
                let is_taken = self.take_wheel(notches);
                if is_taken {
                    self.mouse.hide_wheel(notches);
                }
                is_taken
            }
            _ => false,
        }
    }

    fn take_finger(&mut self, id: TouchId, phase: TouchPhase, at: Vec2) -> bool {
        if phase == TouchPhase::Pressed {
            self.memory.live.fingers.retain(|&other| other != id);
            if self.press(Some(id), at) {
                self.memory.live.fingers.push(id);
                self.touches.hide(id);
            }
        }
        let is_taken = self.memory.live.fingers.contains(&id);
        if is_taken {
            self.move_pointer(Some(id), at);
        }
        if phase.is_end() && is_taken {
            self.release(Some(id), phase == TouchPhase::Released);
            self.memory.live.fingers.retain(|&other| other != id);
            self.memory.live.pointer = self.memory.live.presses.last().map(|press| press.position);
        }
        is_taken
    }

    /// What a new press would act on.
    pub(super) fn target_at(&self, at: Vec2) -> Option<usize> {
        self.target_of_held_press(at).filter(|&target| self.tree.is_active(self.node(target)))
    }

    /// The innermost widget there that takes input, or else what merely stops it.
    pub(super) fn target_of_held_press(&self, at: Vec2) -> Option<usize> {
        let hit = self.tree.hit(at).filter(|&hit| self.tree.is_within_reach(self.node(hit)))?;
        let takes_input = |&index: &usize| {
            self.node(index).is_focusable || self.node(index).hears_drop && self.memory.live.is_dragging()
        };
        self.tree.lineage(hit).find(takes_input).or(Some(hit))
    }

    /// The focus follows without scrolling, since what is under the pointer must stay there.
    pub(super) fn focus_under_pointer(&mut self, index: usize) {
        if self.tree.can_focus(index, false) {
            self.memory.focus = Some(self.node(index).id);
            self.memory.live.is_focus_left_behind = true;
        }
    }

    /// Takes a pointer's press out of the list, to change it or to end it.
    pub(super) fn take_press(&mut self, finger: Option<TouchId>) -> Option<Press> {
        self.memory.live.presses.extract_if(.., |press| press.finger == finger).next()
    }

    /// A slider or a list follows only the pointer that took it first.
    pub(super) fn is_steered(&self, widget: Id) -> bool {
        self.memory.live.presses.iter().any(|press| press.steered() == Some(widget))
    }

    pub(super) fn keep_press(&mut self, press: Press) {
        let presses = &mut self.memory.live.presses;
        // They stay in the order in which they began.
        presses.insert(presses.partition_point(|other| other.seconds >= press.seconds), press);
    }

    fn move_pointer(&mut self, finger: Option<TouchId>, to: Vec2) {
        self.memory.live.pointer = Some(to);
        if let Some(mut press) = self.take_press(finger) {
            self.move_press(&mut press, to);
            self.keep_press(press);
        } else if self.memory.device == InputDevice::Mouse
            && self.memory.live.editor.is_none()
            && !self.is_carrying()
            && let Some(index) = self.target_at(to)
        {
            self.focus_under_pointer(index);
        }
    }

    /// What changes with time, or because widgets have moved under a pointer that has not.
    pub(super) fn follow_pointers(&mut self) {
        for place in 0..self.memory.live.presses.len() {
            let mut press = self.memory.live.presses[place];
            let under = self.target_of_held_press(press.position);
            press.over = under.map(|index| self.node(index).id).filter(|&id| match press.gesture {
                Gesture::Drag(..) => true,
                Gesture::Swipe(_) => false,
                _ => id == press.widget,
            });
            self.hold_press(&mut press, under);
            self.memory.live.presses[place] = press;
        }
        let live = &self.memory.live;
        let mouse = live.pointer.filter(|_| self.memory.device == InputDevice::Mouse);
        self.memory.live.hovered = match live.presses.last() {
            Some(press) => press.over,
            None => mouse.and_then(|mouse| self.target_at(mouse)).map(|index| self.node(index).id),
        };
    }
}
