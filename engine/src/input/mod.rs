//! The keyboard, mouse and gamepads: plain state that each step advances.

mod analogue;
mod buttons;
mod event;
mod gamepad;
mod gamepad_button;
mod key;
mod keyboard;
mod mouse;
mod notes;
mod queue;

pub use event::InputEvent;
pub use gamepad::{Gamepad, GamepadEvent, GamepadId, Gamepads, Rumble, Stick};
pub use gamepad_button::GamepadButton;
pub use key::Key;
pub(crate) use key::with_keys;
pub use keyboard::Keyboard;
pub use mouse::{Mouse, MouseButton};
pub use queue::InputQueue;
