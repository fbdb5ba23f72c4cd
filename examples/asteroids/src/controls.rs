//! What the player can do.

use engine::{kit::TouchPad, prelude::*};

/// What the player can do.
#[derive(Actions, Clone, Copy)]
pub enum Action {
    /// Anticlockwise or clockwise.
    #[bind((Key::A, Key::D), (Key::Left, Key::Right), Binding::horizontal(Stick::Left))]
    Turn,
    /// Speeds the ship up.
    #[bind(Key::W, Key::Up, GamepadButton::RightTrigger)]
    Thrust,
    /// Can be held.
    #[bind(Key::Space, GamepadButton::South)]
    Fire,
    /// Starts a game.
    #[bind(Key::Enter, Key::NumpadEnter, GamepadButton::Start)]
    Start,
    /// Pauses and resumes.
    #[bind(Key::P, GamepadButton::Start)]
    Pause,
    /// Leaves the screen.
    #[bind(Key::Escape, GamepadButton::Select)]
    Back,
}

/// The same controls, for a touch screen.
pub(crate) fn touch_pad() -> TouchPad {
    TouchPad::new()
        .stick(Stick::Left)
        .button(GamepadButton::South, "Fire")
        .button(GamepadButton::RightTrigger, "Thrust")
        .menu_button(GamepadButton::Start, "II")
}

/// Fills the screen on F11, paused or not.
#[startup]
#[derive(Default)]
struct FullscreenKey;

#[hooks]
impl FullscreenKey {
    #[event]
    fn toggle(&self, _: &engine::InputAdvanced, keys: &Keyboard, window: &mut Window) {
        if keys.was_pressed(Key::F11) {
            window.toggle_fullscreen();
        }
    }
}
