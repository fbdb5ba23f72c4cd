//! What the player can do.

use crate::level::Level;
use engine::{kit::TouchPad, prelude::*};

/// What the player can do. The options screen rebinds the first three.
#[stored]
#[derive(Actions, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Runs left.
    #[bind(Key::A, Key::Left, GamepadButton::Left)]
    Left,
    /// Runs right.
    #[bind(Key::D, Key::Right, GamepadButton::Right)]
    Right,
    /// Higher for as long as it is held.
    #[bind(Key::Space, Key::Up, GamepadButton::South)]
    Jump,
    /// Runs either way.
    #[bind(Binding::horizontal(Stick::Left))]
    Steer,
    /// Opens the menu.
    #[bind(Key::Escape, GamepadButton::Start)]
    Pause,
    /// Turns time back for as long as it is held.
    #[bind(Key::R, GamepadButton::West)]
    Rewind,
    /// Saves the game where it stands.
    #[bind(Key::F5)]
    QuickSave,
    /// Goes back to that.
    #[bind(Key::F9)]
    QuickLoad,
}

/// The same controls, for a touch screen.
pub(crate) fn touch_pad() -> TouchPad {
    TouchPad::new()
        .stick(Stick::Left)
        .button(GamepadButton::South, "Jump")
        .button(GamepadButton::West, "◀◀")
        .menu_button(GamepadButton::Start, "II")
}

/// Takes them away while a menu is open, since a finger works that by itself.
#[startup(transient)]
#[derive(Default)]
struct TouchPadSwitch;

#[hooks]
impl TouchPadSwitch {
    fn late_update(&self, pad: &mut TouchPad, scenes: &Scenes) {
        pad.set_enabled(scenes.is_top::<Level>());
    }
}
