use super::{InputEvent, Key, MouseButton, TouchId, TouchPhase};
use glam::Vec2;
use std::{cell::RefCell, collections::VecDeque};

/// The event that asks the services that read devices for what has happened. It is not raised in a replay.
#[derive(Debug, Default)]
pub struct PollDevices(pub(crate) RefCell<Vec<InputEvent>>);

impl PollDevices {
    /// Adds an event to this frame's input.
    pub fn report(&self, event: InputEvent) {
        self.0.borrow_mut().push(event);
    }
}

/// The service in which input waits for a step. The window and the gamepads feed it, and so can a plugin.
#[derive(Clone, Debug, Default)]
pub struct InputQueue {
    waiting: VecDeque<InputEvent>,
    /// What will be held once everything that waits has been seen.
    keys: Vec<Key>,
    buttons: Vec<MouseButton>,
    fingers: Vec<(TouchId, Vec2)>,
    /// The finger that works the mouse.
    first_finger: Option<TouchId>,
    pointer: Vec2,
}

impl InputQueue {
    /// Adds an event for the next step. A press of what is held, or a release of what is not, is left out.
    pub fn push(&mut self, event: InputEvent) {
        self.share_mouse_with_finger(&event);
        let changes = match event {
            InputEvent::KeyPressed(key) => hold(&mut self.keys, key, true),
            InputEvent::KeyReleased(key) => hold(&mut self.keys, key, false),
            InputEvent::MousePressed(button) => hold(&mut self.buttons, button, true),
            InputEvent::MouseReleased(button) => hold(&mut self.buttons, button, false),
            InputEvent::Touch(id, phase, position) => {
                let was_down = self.fingers.extract_if(.., |(other, _)| *other == id).count() > 0;
                let is_press = phase == TouchPhase::Pressed;
                self.fingers.extend(((was_down || is_press) && !phase.is_end()).then_some((id, position)));
                was_down != is_press
            }
            _ => true,
        };
        if changes {
            self.waiting.push_back(event);
        }
    }

    /// A click of the real mouse, away from the finger that works it, takes the mouse back.
    fn share_mouse_with_finger(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::MouseMoved(to) => self.pointer = to,
            InputEvent::MousePressed(MouseButton::Left) => {
                let finger = self.fingers.iter().find(|finger| Some(finger.0) == self.first_finger);
                if finger.is_some_and(|finger| finger.1 != self.pointer) && self.buttons.contains(&MouseButton::Left) {
                    self.first_finger = None;
                    self.push(InputEvent::MouseReleased(MouseButton::Left));
                }
            }
            _ => {}
        }
    }

    /// Lets go of every key, mouse button and finger that is held, as losing the focus does. A tool calls it when it takes over.
    pub fn release_all(&mut self) {
        self.waiting.extend(self.keys.drain(..).map(InputEvent::KeyReleased));
        self.waiting.extend(self.buttons.drain(..).map(InputEvent::MouseReleased));
        self.waiting.extend(self.fingers.drain(..).map(|(id, at)| InputEvent::Touch(id, TouchPhase::Cancelled, at)));
        self.first_finger = None;
    }

    /// Whether this finger works the mouse, which is free unless another finger or its own button holds it.
    pub(crate) fn follow_first_finger(&mut self, id: TouchId, phase: TouchPhase) -> bool {
        if phase == TouchPhase::Pressed && !self.buttons.contains(&MouseButton::Left) {
            self.first_finger.get_or_insert(id);
        }
        let is_first = self.first_finger == Some(id);
        self.first_finger.take_if(|_| is_first && phase.is_end());
        is_first
    }

    /// Whether steps have seen all that was pushed.
    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Where the pointer will be, if it has moved since the last step.
    pub(crate) fn latest_pointer(&self) -> Option<Vec2> {
        self.waiting
            .iter()
            .rev()
            .find_map(|event| if let InputEvent::MouseMoved(to) = event { Some(*to) } else { None })
    }

    /// Takes back the newest event, if that moves the pointer to this place.
    pub(crate) fn withdraw_move_to(&mut self, position: Vec2) {
        self.waiting.pop_back_if(|event| *event == InputEvent::MouseMoved(position));
    }

    pub(crate) fn replace_waiting(&mut self, events: &[InputEvent]) {
        self.waiting.clear();
        self.waiting.extend(events.iter().cloned());
    }

    pub(crate) fn pop_if(&mut self, take: impl FnOnce(&InputEvent) -> bool) -> Option<InputEvent> {
        self.waiting.pop_front_if(|event| take(event))
    }
}

fn hold<B: Copy + PartialEq>(held: &mut Vec<B>, button: B, down: bool) -> bool {
    let changes = held.contains(&button) != down;
    held.retain(|&other| other != button);
    held.extend(down.then_some(button));
    changes
}
