//! From a Linux device's codes to the standard layout, after the kernel's Documentation/input/gamepad.rst.

use crate::input::{GamepadButton as Button, GamepadEvent, Stick};
use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use glam::Vec2;

/// Their drivers name the face buttons by place. Others follow the Xbox driver, whose X has the code of north.
const BY_PLACE: [u16; 2] = [0x054c, 0x057e];

pub(super) struct Layout {
    by_place: bool,
    /// Each axis with its least and greatest value.
    ranges: Vec<(Axis, i32, i32)>,
    sticks: [Vec2; 2],
}

impl Layout {
    pub fn new(vendor: u16, ranges: Vec<(Axis, i32, i32)>) -> Self {
        Self { by_place: BY_PLACE.contains(&vendor), ranges, sticks: Default::default() }
    }

    fn has(&self, axis: Axis) -> bool {
        self.ranges.iter().any(|range| range.0 == axis)
    }

    pub fn key(&self, code: KeyCode, value: i32) -> Option<GamepadEvent> {
        let analog_triggers = self.has(Axis::ABS_BRAKE) || (self.has(Axis::ABS_Z) && self.has(Axis::ABS_RX));
        let button = match code {
            KeyCode::BTN_SOUTH => Button::South,
            KeyCode::BTN_EAST => Button::East,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST if (code == KeyCode::BTN_NORTH) == self.by_place => Button::North,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST => Button::West,
            KeyCode::BTN_TL => Button::LeftBumper,
            KeyCode::BTN_TR => Button::RightBumper,
            KeyCode::BTN_TL2 if !analog_triggers => Button::LeftTrigger,
            KeyCode::BTN_TR2 if !analog_triggers => Button::RightTrigger,
            KeyCode::BTN_SELECT => Button::Select,
            KeyCode::BTN_START => Button::Start,
            KeyCode::BTN_MODE => Button::Guide,
            KeyCode::BTN_THUMBL => Button::LeftStick,
            KeyCode::BTN_THUMBR => Button::RightStick,
            KeyCode::BTN_DPAD_UP => Button::Up,
            KeyCode::BTN_DPAD_DOWN => Button::Down,
            KeyCode::BTN_DPAD_LEFT => Button::Left,
            KeyCode::BTN_DPAD_RIGHT => Button::Right,
            _ => return None,
        };
        Some(GamepadEvent::Button(button, f32::from(value != 0)))
    }

    pub fn axis(&mut self, axis: Axis, value: i32, emit: &mut dyn FnMut(GamepadEvent)) {
        let Some(&(_, least, greatest)) = self.ranges.iter().find(|range| range.0 == axis && range.1 < range.2) else {
            return;
        };
        let unit = ((value as f32 - least as f32) / (greatest as f32 - least as f32)).clamp(0.0, 1.0);
        let signed = unit * 2.0 - 1.0;
        // Pads that follow Android's layout have the right stick where the others have their triggers.
        let z_is_stick = !self.has(Axis::ABS_RX);
        let mut hat = |buttons: [Button; 2]| {
            buttons
                .into_iter()
                .zip([signed < -0.5, signed > 0.5])
                .for_each(|(button, down)| emit(GamepadEvent::Button(button, down.into())));
        };
        let (stick, part) = match axis {
            Axis::ABS_X => (Stick::Left, 0),
            Axis::ABS_Y => (Stick::Left, 1),
            Axis::ABS_RX => (Stick::Right, 0),
            Axis::ABS_RY => (Stick::Right, 1),
            Axis::ABS_Z if z_is_stick => (Stick::Right, 0),
            Axis::ABS_RZ if z_is_stick => (Stick::Right, 1),
            Axis::ABS_HAT0X => return hat([Button::Left, Button::Right]),
            Axis::ABS_HAT0Y => return hat([Button::Up, Button::Down]),
            Axis::ABS_Z | Axis::ABS_BRAKE => return emit(GamepadEvent::Button(Button::LeftTrigger, unit)),
            Axis::ABS_RZ | Axis::ABS_GAS => return emit(GamepadEvent::Button(Button::RightTrigger, unit)),
            _ => return,
        };
        self.sticks[stick as usize][part] = signed;
        emit(GamepadEvent::Stick(stick, self.sticks[stick as usize]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(layout: &mut Layout, axis: Axis, value: i32) -> Vec<GamepadEvent> {
        let mut events = Vec::new();
        layout.axis(axis, value, &mut |event| events.push(event));
        events
    }

    #[test]
    fn the_top_button_is_north_on_either_kind_of_pad() {
        let north = Some(GamepadEvent::Button(Button::North, 1.0));
        assert_eq!(Layout::new(0x054c, Vec::new()).key(KeyCode::BTN_NORTH, 1), north);
        assert_eq!(Layout::new(0x045e, Vec::new()).key(KeyCode::BTN_WEST, 1), north);
    }

    #[test]
    fn axes_become_sticks_triggers_and_the_directional_pad() {
        let ranges = vec![(Axis::ABS_RX, -32768, 32767), (Axis::ABS_Z, 0, 255), (Axis::ABS_HAT0Y, -1, 1)];
        let mut pad = Layout::new(0, ranges);
        assert_eq!(moved(&mut pad, Axis::ABS_RX, -32768), [GamepadEvent::Stick(Stick::Right, Vec2::NEG_X)]);
        assert_eq!(moved(&mut pad, Axis::ABS_Z, 51), [GamepadEvent::Button(Button::LeftTrigger, 0.2)]);
        assert_eq!(
            moved(&mut pad, Axis::ABS_HAT0Y, -1),
            [GamepadEvent::Button(Button::Up, 1.0), GamepadEvent::Button(Button::Down, 0.0)]
        );
        assert_eq!(pad.key(KeyCode::BTN_TL2, 1), None);
        let mut android = Layout::new(0, vec![(Axis::ABS_Z, 0, 255)]);
        assert_eq!(moved(&mut android, Axis::ABS_Z, 255), [GamepadEvent::Stick(Stick::Right, Vec2::X)]);
    }
}
