//! The mouse and fingers.

use super::Reader;
use crate::{
    graphics::Rect,
    input::{InputEvent, MouseButton, TouchId, TouchPhase},
    ui::{
        InputDevice, Role,
        memory::{Drag, Gesture, Press, Signal},
        tree::Level,
    },
};
use glam::Vec2;

/// A pointer that moves less than this many of the UI's units is still pressing one place.
pub(super) const SLOP: f32 = 6.0;
/// A finger that rests this long picks up what it is on, where moving at once would scroll.
const HOLD_SECONDS: f32 = 0.35;
const DOUBLE_CLICK_SECONDS: f32 = 0.35;
/// A list scrolls while something is dragged this near to its end.
const EDGE: f32 = 24.0;

impl Reader<'_> {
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
            InputEvent::MouseMoved(to) => {
                self.move_pointer(None, to / scale);
                false
            }
            InputEvent::MousePressed(button) => {
                let at = self.memory.live.pointer.unwrap_or(self.mouse.position() / scale);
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
            InputEvent::MouseReleased(MouseButton::Left) if last_touch.is_none() => {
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
            self.memory.live.pointer = None;
        }
        is_taken
    }

    /// What a pointer would act on: the innermost widget there that takes input, or else what merely stops it.
    pub(super) fn target_at(&self, at: Vec2) -> Option<usize> {
        let hit = self.tree.hit(at).filter(|&hit| self.tree.is_active(self.node(hit)))?;
        let takes_input = |&index: &usize| {
            self.node(index).is_focusable || self.node(index).hears_drop && self.memory.live.drag.is_some()
        };
        self.tree.lineage(hit).find(takes_input).or(Some(hit))
    }

    fn press(&mut self, finger: Option<TouchId>, at: Vec2) -> bool {
        (self.memory.live.pointer, self.memory.live.drag) = (Some(at), None);
        let target = self.target_at(at);
        let is_on_keyboard = target.is_some_and(|index| self.tree.root_of(self.node(index)).level == Level::Keyboard);
        let was_editing = target.is_some_and(|index| self.memory.editor_of(self.node(index).id).is_some());
        if !is_on_keyboard && !was_editing {
            self.memory.stop_editing();
        }
        let Some(index) = target else {
            let trap = self.tree.trap();
            trap.filter(|trap| trap.level == Level::Popup)
                .into_iter()
                .for_each(|popup| self.signal(popup.node, Signal::Back));
            return trap.is_some();
        };
        let mut press =
            Press { widget: self.node(index).id, finger, start: at, position: at, seconds: 0.0, gesture: Gesture::Tap };
        let on_bar = self.tree.lineage(index).find_map(|list| Some((list, self.grip_on_bar(list, at)?)));
        let node = self.node(index);
        if let Some((list, grip)) = on_bar.filter(|_| finger.is_none()) {
            (press.widget, press.gesture) = (self.node(list).id, Gesture::Thumb(grip));
        } else if !node.is_disabled {
            self.focus_under_pointer(index);
            let is_on_control = node.local(at).x >= node.settled.control.x - SLOP;
            // In a list, a finger has to show first which way it is going.
            let may_scroll = finger.is_some() && self.scrolling_list_round(index).is_some();
            match node.role {
                Role::Slider if is_on_control && !may_scroll => press.gesture = Gesture::Slide,
                Role::TextField if is_on_control && finger.is_none() && node.key_cap.is_none() => {
                    self.memory.start_editing(self.tree, node);
                    let (place, extends) = (self.place_at(at), was_editing && self.memory.live.modifiers.shift);
                    let Some(editor) = &mut self.memory.live.editor else { return true };
                    if was_editing && editor.idle_seconds < DOUBLE_CLICK_SECONDS && editor.selection() == (place..place)
                    {
                        editor.select(editor.word_at(place));
                        return true;
                    }
                    editor.move_to(place, extends);
                    press.gesture = Gesture::Select;
                }
                _ => {}
            }
        }
        self.tree.lists_round(index).chain([index]).for_each(|list| self.stop_scrolling(list));
        self.memory.live.press = Some(press);
        self.move_pointer(finger, at);
        true
    }

    /// The focus follows without scrolling, since what is under the pointer must stay there.
    fn focus_under_pointer(&mut self, index: usize) {
        if self.tree.can_focus(index, false) {
            (self.memory.focus, self.memory.live.is_focus_left_behind) = (Some(self.node(index).id), true);
        }
    }

    fn grip_on_bar(&self, list: usize, at: Vec2) -> Option<f32> {
        let (node, [track, thumb]) = (self.node(list), self.tree.scroll_bar(self.node(list))?);
        let (at, axis) = (node.local(at), node.axis());
        let grip = at[axis] - thumb.top_left()[axis];
        let is_on_thumb = (0.0..thumb.size()[axis]).contains(&grip);
        track.grown(SLOP / 2.0).contains(at).then_some(if is_on_thumb { grip } else { thumb.size()[axis] / 2.0 })
    }

    fn move_pointer(&mut self, finger: Option<TouchId>, to: Vec2) {
        self.memory.live.pointer = Some(to);
        let Some(mut press) = self.memory.live.press.filter(|press| press.finger == finger) else {
            let is_free =
                self.memory.device == InputDevice::Mouse && self.memory.live.editor.is_none() && !self.is_carrying();
            self.target_at(to).filter(|_| is_free).into_iter().for_each(|index| self.focus_under_pointer(index));
            return;
        };
        let moved = to - press.start;
        if let Some(index) =
            self.tree.find(press.widget).filter(|_| press.gesture == Gesture::Tap && moved.length() > SLOP)
        {
            let (node, way) = (self.node(index), usize::from(moved.y.abs() > moved.x.abs()));
            let list =
                self.scrolling_list_round(index).filter(|&list| finger.is_some() && self.node(list).axis() == way);
            match list {
                Some(list) => (press.gesture, press.position) = (Gesture::Swipe(self.node(list).id), press.start),
                None if node.is_disabled => {}
                None if node.role == Role::Slider && node.local(press.start).x >= node.settled.control.x - SLOP => {
                    press.gesture = Gesture::Slide
                }
                None => self.start_drag(&mut press),
            }
        }
        match (press.gesture, self.tree.find(press.widget)) {
            (Gesture::Swipe(list), _) => self.swipe(list, press.position - to),
            (Gesture::Slide, Some(index)) => self.slide(index, to),
            (Gesture::Thumb(grip), Some(list)) => self.drag_thumb(list, to, grip),
            (Gesture::Select, _) if to != press.position => {
                let place = self.place_at(to);
                self.memory.live.editor.iter_mut().for_each(|editor| editor.move_to(place, true));
            }
            _ => {}
        }
        self.memory.live.press = Some(Press { position: to, ..press });
    }

    fn start_drag(&mut self, press: &mut Press) {
        let source = self
            .tree
            .find(press.widget)
            .and_then(|index| self.tree.lineage(index).map(|it| self.node(it)).find(|it| it.payload.is_some()));
        if let Some((node, payload)) = source.and_then(|node| Some((node, node.payload.filter(|_| !node.is_disabled)?)))
        {
            press.gesture = Gesture::Drag;
            self.memory.live.drag =
                Some(Drag { source: node.id, payload, grip: Some(node.bounds().center() - press.start) });
        }
    }

    fn slide(&mut self, index: usize, to: Vec2) {
        let (start, length) = self.tree.knob_path(self.node(index));
        self.signal(index, Signal::SlidTo(((self.node(index).local(to).x - start.x) / length).clamp(0.0, 1.0)));
    }

    fn release(&mut self, finger: Option<TouchId>, counts: bool) {
        let Some(press) = self.memory.live.press.take_if(|press| press.finger == finger) else { return };
        let under = self.target_at(press.position).filter(|_| counts);
        let drag = self.memory.live.drag.take();
        match (press.gesture, under, drag) {
            (Gesture::Drag, _, Some(drag)) => {
                let hit = self.tree.hit(press.position).filter(|_| under.is_some());
                self.drop_on(hit, drag);
            }
            (Gesture::Tap, Some(index), _) if self.node(index).id == press.widget && self.node(index).is_focusable => {
                let node = self.node(index);
                let (control, at): (Rect, _) = (node.settled.control, node.local(press.position));
                match node.role {
                    _ if node.is_disabled => self.activate(index),
                    Role::Slider if at.x >= control.x - SLOP => self.slide(index, press.position),
                    Role::Choice if (control.x..control.x + control.w / 3.0).contains(&at.x) => {
                        self.signal(index, Signal::Stepped(-1))
                    }
                    _ => self.activate(index),
                }
            }
            _ => {}
        }
    }

    /// What changes with time, or because widgets have moved under a pointer that has not.
    pub(super) fn follow_pointer(&mut self) {
        let is_pointing = self.memory.device == InputDevice::Mouse || self.memory.live.press.is_some();
        let pointer = self.memory.live.pointer.filter(|_| is_pointing);
        let under = pointer.and_then(|pointer| self.target_at(pointer));
        let press = self.memory.live.press;
        let is_free = |&index: &usize| match press.map(|press| (press.gesture, press.widget)) {
            None | Some((Gesture::Drag, _)) => true,
            Some((gesture, widget)) => widget == self.node(index).id && !matches!(gesture, Gesture::Swipe(_)),
        };
        self.memory.live.hovered = under.filter(is_free).map(|index| self.node(index).id);
        let Some(mut press) = press else { return };
        press.seconds += self.seconds;
        if press.gesture == Gesture::Tap && press.finger.is_some() && press.seconds >= HOLD_SECONDS {
            self.start_drag(&mut press);
        }
        self.memory.live.press = Some(press);
        if let Some(list) =
            under.and_then(|under| self.scrolling_list_round(under)).filter(|_| press.gesture == Gesture::Drag)
        {
            let (area, axis) = (self.node(list).bounds().grown(-EDGE), self.node(list).axis());
            let at = press.position[axis];
            self.scroll_by(
                list,
                ((at - area.bottom_right()[axis]).max(0.0) + (at - area.top_left()[axis]).min(0.0))
                    * 25.0
                    * self.seconds,
            );
        }
    }
}
