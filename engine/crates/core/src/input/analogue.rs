//! Turns sticks and triggers into presses.

use glam::Vec2;

const WAYS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];

/// It has two thresholds, so that what is held half-way does not flicker.
pub(super) fn is_pushed(amount: f32, was_pushed: bool) -> bool {
    amount > if was_pushed { 0.4 } else { 0.5 }
}

/// A stick as four buttons.
#[derive(Clone, Copy, Debug, Default)]
pub struct StickPushes {
    down: [bool; 4],
    pressed: [bool; 4],
}

impl StickPushes {
    /// Whether it is pushed along this unit vector of an axis.
    pub fn is_down(self, way: Vec2) -> bool {
        WAYS.into_iter().zip(self.down).any(|it| it == (way, true))
    }

    /// A flick that is over within the step counts.
    pub fn was_pressed(self, way: Vec2) -> bool {
        WAYS.into_iter().zip(self.pressed).any(|it| it == (way, true))
    }

    pub(super) fn begin_step(&mut self) {
        self.pressed = [false; 4];
    }

    pub(super) fn follow(&mut self, position: Vec2) {
        for (index, way) in WAYS.into_iter().enumerate() {
            let down = is_pushed(position.dot(way), self.down[index]);
            self.pressed[index] |= down && !self.down[index];
            self.down[index] = down;
        }
    }
}
