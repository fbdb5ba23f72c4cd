//! Input actions: name what the player can do in an enum, and bind each action to keys, the mouse and gamepads.
//!
//! ```
//! use engine::prelude::*;
//!
//! #[derive(Actions, Clone, Copy, PartialEq)]
//! enum Action {
//!     #[bind(Key::Space, MouseButton::Left, GamepadButton::South)]
//!     Fire,
//!     #[bind((Key::Q, Key::E), Binding::horizontal(Stick::Right))]
//!     Turn,
//!     #[bind(Binding::WASD, Binding::ARROWS, Stick::Left)]
//!     Walk,
//! }
//!
//! fn velocity(input: &Bindings<Action>) -> Vec2 {
//!     input.vector(Action::Walk) * if input.is_down(Action::Fire) { 50.0 } else { 100.0 }
//! }
//! ```

mod actions;
mod binding;
mod control;
pub(crate) mod rebinding;
mod service;
mod state;
#[cfg(feature = "serde")]
mod stored;

pub use crate::input::direction::Direction;
pub use actions::Actions;
pub use binding::Binding;
pub use control::Control;
pub use engine_macros::Actions;
pub use service::Bindings;
