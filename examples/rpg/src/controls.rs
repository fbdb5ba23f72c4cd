//! What the player can do.

use engine::{kit::TouchPad, prelude::*};

/// What the player can do. The options screen rebinds them all.
#[derive(Actions, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Walks.
    #[bind(Binding::WASD, Binding::ARROWS, Stick::Left, Binding::DPAD)]
    Walk,
    /// Uses what is within reach, or else swings the sword. It also goes on with a talk.
    #[bind(Key::Space, GamepadButton::South)]
    Act,
    /// Darts forward, out of harm's way.
    #[bind(Key::ShiftLeft, GamepadButton::East)]
    Dash,
    /// Drinks a potion.
    #[bind(Key::Q, GamepadButton::West)]
    Drink,
    /// Opens the bag, and closes it.
    #[bind(Key::E, GamepadButton::North)]
    Bag,
    /// Opens the menu, or skips a cut-scene.
    #[bind(Key::Escape, GamepadButton::Start)]
    Pause,
    /// Saves the game where it stands.
    #[bind(Key::F5)]
    QuickSave,
    /// Goes back to that.
    #[bind(Key::F9)]
    QuickLoad,
}

/// The same controls, for a touch screen. The bag and the potions are buttons of the HUD.
pub(crate) fn touch_pad() -> TouchPad {
    TouchPad::new()
        .stick(Stick::Left)
        .button(GamepadButton::South, "⚔")
        .button(GamepadButton::East, "»")
        .menu_button(GamepadButton::Start, "II")
}
