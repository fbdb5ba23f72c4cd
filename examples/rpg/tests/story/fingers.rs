//! Two thumbs on a touch screen: the left one keeps to the stick, and the right one does all else.

use crate::bot::Test;
use engine::{kit::TouchPad, prelude::*};

const LEFT: u32 = 0;
const RIGHT: u32 = 1;

/// A heading of zero lifts the thumb.
pub fn push_stick(test: &mut Test, heading: Vec2) {
    let middle = test.call(|pad: &TouchPad, window: &Window| pad.stick_position(Stick::Left, window).unwrap());
    _ = if heading == Vec2::ZERO { test.lift(LEFT) } else { test.touch(LEFT, middle + heading * 25.0) };
}

pub fn tap_button(test: &mut Test, button: GamepadButton) {
    let point = test.call(|pad: &TouchPad, window: &Window| pad.button_position(button, window).unwrap());
    test.touch(RIGHT, point).lift(RIGHT);
}

pub fn tap_widget(test: &mut Test, name: &str) {
    test.touch(RIGHT, test.widget(name).bounds.center()).lift(RIGHT);
}

pub fn drag_widget(test: &mut Test, from: &str, to: &str) {
    let [from, to] = [from, to].map(|name| test.widget(name).bounds.center());
    for point in [from, from.midpoint(to), to] {
        test.touch(RIGHT, point).step();
    }
    test.lift(RIGHT).steps(2);
}
