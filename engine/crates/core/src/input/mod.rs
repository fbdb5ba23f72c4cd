//! The state of the keyboard, mouse, touch screen and gamepads in the current step. Each is a service that a hook can
//! ask for. For actions that the player can rebind, see [`bindings`](crate::bindings).
//!
//! ```
//! use engine::prelude::*;
//!
//! fn fires_at(keys: &Keyboard, mouse: &Mouse) -> Option<Vec2> {
//!     let fires = keys.was_pressed(Key::Space) || mouse.was_pressed(MouseButton::Left);
//!     fires.then(|| mouse.position())
//! }
//! ```

pub(crate) mod analogue;
mod buttons;
pub(crate) mod direction;
mod event;
mod gamepad;
mod gamepad_button;
mod gestures;
mod key;
mod keyboard;
mod layout;
mod mouse;
mod mouse_button;
pub(crate) mod notes;
pub(crate) mod questions;
pub(crate) mod queue;
pub(crate) mod replay_rules;
mod touch;

pub use event::{GamepadEvent, GamepadId, InputEvent, TouchId, TouchPhase, WidgetAction, WidgetId};
pub use gamepad::{Gamepad, Gamepads, Rumble};
pub use gamepad_button::{GamepadButton, Stick};
pub use gestures::{Pinch, Swipe};
pub use key::Key;
pub(crate) use key::with_keys;
pub use keyboard::Keyboard;
#[cfg(target_family = "wasm")]
pub(crate) use keyboard::is_key_in_use;
pub(crate) use layout::LayoutWatcher;
pub use mouse::Mouse;
pub use mouse_button::MouseButton;
pub(crate) use notes::{PasswordEntry, PasswordQuestion};
pub use queue::InputQueue;
pub use touch::{Touch, Touches};
