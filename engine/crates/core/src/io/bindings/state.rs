//! What one action is bound to, and what its controls do in this step.

use super::{
    Binding,
    control::{Devices, THRESHOLD},
};
use glam::Vec2;

#[derive(Clone, Debug, Default)]
pub(super) struct ActionState {
    pub bindings: Vec<Binding>,
    /// Stored bindings that name no control.
    pub unreadable: Vec<String>,
    /// Whether a file said that the player chose these. They then stay, even if they are the defaults for a while.
    pub is_chosen: bool,
    pub value: Vec2,
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
}

impl ActionState {
    /// Without devices, everything is let go.
    pub fn advance(&mut self, devices: Option<Devices<'_>>) {
        let follows_values = devices.is_some_and(|devices| devices.keyboard.notes.rules.actions_follow_values);
        let (mut held, mut moved, mut down, mut pressed) = (Vec2::ZERO, Vec2::ZERO, false, false);
        let pushes = || self.bindings.iter().flat_map(Binding::pushes);
        for (index, (control, way)) in pushes().enumerate() {
            let Some(devices) = devices else { break };
            let (mut value, was_pressed) = (control.value(devices), control.was_pressed(devices));
            if follows_values {
                down |= value > THRESHOLD;
                pressed |= (was_pressed && !control.is_stick()) || (value > THRESHOLD && !self.down);
            } else if pushes().take(index).all(|earlier| earlier != (control, way)) {
                // Presses come from the devices, so that binding a control which is held is none. A stick that swings
                // round, or a mouse that keeps moving, presses only once.
                let is_down = control.is_down(devices);
                pressed |= match control.is_stick() || control.is_motion() {
                    true => !self.down && (was_pressed || (control.is_motion() && is_down)),
                    false => was_pressed,
                };
                down |= is_down;
                if was_pressed && !is_down && !control.is_relative() {
                    value = 1.0;
                }
            } else {
                continue;
            }
            *(if control.is_relative() { &mut moved } else { &mut held }) += way.vector() * value;
        }
        self.value = held.clamp_length_max(1.0) + moved;
        (self.pressed, self.released) = (pressed, !down && (self.down || pressed));
        self.down = down;
    }
}
