//! What the player can do.

use engine::prelude::*;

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
