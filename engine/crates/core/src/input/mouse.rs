use super::{InputEvent, MouseButton, buttons::Buttons, questions::Question};
use glam::Vec2;

/// The service that holds the mouse's state for this step.
///
/// ```
/// # use engine::prelude::*;
/// fn is_clicked(button: Rect, mouse: &Mouse) -> bool {
///     mouse.was_pressed(MouseButton::Left) && button.contains(mouse.position())
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mouse {
    buttons: Buttons<MouseButton>,
    position: Option<Vec2>,
    /// A position that the player did not move it to: where it was found, or where a change of scale has put it.
    pub(crate) resting_at: Option<Vec2>,
    delta: Vec2,
    motion: Vec2,
    wheel: Vec2,
}

impl Mouse {
    /// Where the pointer is, in the canvas's coordinates before any camera. It follows a virtual resolution.
    pub fn position(&self) -> Vec2 {
        Question::Pointer.note();
        self.position.unwrap_or_default()
    }

    /// How far the pointer moved in this step.
    pub fn delta(&self) -> Vec2 {
        Question::Pointer.note();
        self.delta
    }

    /// How far the mouse itself moved in this step, in its own units. It goes on while the pointer is locked.
    pub fn motion(&self) -> Vec2 {
        Question::Motion.note();
        self.motion
    }

    /// How many notches the wheel turned in this step: `y` is positive away from the player, `x` to the left.
    pub fn wheel(&self) -> Vec2 {
        Question::Wheel.note();
        self.wheel
    }

    /// Whether the button is held.
    pub fn is_down(&self, button: MouseButton) -> bool {
        Question::MouseButton(button).note();
        self.buttons.down.contains(&button)
    }

    /// Whether the button went down in this step.
    pub fn was_pressed(&self, button: MouseButton) -> bool {
        Question::MouseButton(button).note();
        self.buttons.pressed.contains(&button)
    }

    /// Whether the button came up in this step.
    pub fn was_released(&self, button: MouseButton) -> bool {
        Question::MouseButton(button).note();
        self.buttons.released.contains(&button)
    }

    pub(crate) fn begin_step(&mut self) {
        self.buttons.begin_step();
        (self.delta, self.motion, self.wheel) = Default::default();
    }

    /// False if the event has to wait for the next step.
    pub(crate) fn take(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::MousePressed(button) => return self.buttons.set(button, true),
            InputEvent::MouseReleased(button) => return self.buttons.set(button, false),
            InputEvent::MouseMoved(to) => self.delta += to - self.position.replace(to).unwrap_or(to),
            InputEvent::MouseMotion(by) => self.motion += by,
            InputEvent::Wheel(by) => self.wheel += by,
            _ => {}
        }
        true
    }

    pub(crate) fn resting_at(&self) -> Option<Vec2> {
        self.resting_at
    }
}

/// For the UI, which hides from the game what it takes.
impl Mouse {
    pub(crate) fn hide(&mut self, button: MouseButton) {
        self.buttons.hide(button);
    }

    pub(crate) fn hide_wheel(&mut self, notches: Vec2) {
        self.wheel = Some(self.wheel - notches).filter(|rest| rest.length_squared() > 1e-8).unwrap_or_default();
    }

    pub(crate) fn was_hidden(&self, button: MouseButton) -> bool {
        self.buttons.was_hidden(button)
    }

    pub(crate) fn is_really_down(&self, button: MouseButton) -> bool {
        self.buttons.is_really_down(button)
    }
}
