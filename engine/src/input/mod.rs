//! The keyboard, mouse and gamepads: plain state that each step advances.

mod buttons;
mod event;
mod gamepad;
mod key;
mod keyboard;
mod mouse;
mod queue;

pub use event::InputEvent;
pub use gamepad::{Gamepad, GamepadButton, GamepadEvent, GamepadId, Gamepads, Rumble, Stick};
pub use key::Key;
pub(crate) use key::with_keys;
pub use keyboard::Keyboard;
pub use mouse::{Mouse, MouseButton};
pub use queue::InputQueue;
