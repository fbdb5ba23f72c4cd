//! What the player can do.

use engine::{kit::TouchPad, prelude::*};

/// What the player can do.
#[derive(Actions, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Walks.
    #[bind(Binding::WASD, Binding::ARROWS, Stick::Left)]
    Walk,
    /// Swings the sword, or goes on with a talk.
    #[bind(Key::Space, GamepadButton::South)]
    Act,
    /// Skips a cut-scene.
    #[bind(Key::Escape, GamepadButton::Start)]
    Skip,
    /// Saves the game where it stands.
    #[bind(Key::F5)]
    QuickSave,
    /// Goes back to that.
    #[bind(Key::F9)]
    QuickLoad,
    /// Shows the outline of every body for as long as it is held.
    #[bind(Key::F3)]
    ShowBodies,
}

/// The same controls, for a touch screen.
pub(crate) fn touch_pad() -> TouchPad {
    TouchPad::new().stick(Stick::Left).button(GamepadButton::South, "Act").menu_button(GamepadButton::Start, "▶▶")
}
