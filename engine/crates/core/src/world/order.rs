//! Named values for the `order` of a service.
//!
//! Services get each hook in turn, from the lowest `order` to the highest.
//!
//! ```
//! use engine::{InputArrived, input::InputEvent, order, prelude::*};
//!
//! /// Keeps F1 from the game.
//! #[startup(order = order::TOOLS)]
//! #[derive(Default)]
//! struct HelpKey;
//!
//! #[hooks]
//! impl HelpKey {
//!     #[event]
//!     fn take_input(&self, input: &InputArrived) {
//!         if *input.event() == InputEvent::KeyPressed(Key::F1) {
//!             input.consume();
//!         }
//!     }
//! }
//! ```

/// Tools that lie over the game and take its input first, such as a console.
pub const TOOLS: i32 = i32::MIN;
/// The order at which each `Bindings` service reads the devices.
pub const BINDINGS: i32 = -10_000;
/// Services that others rely on being up to date: `Content` and `MenuInput`. Also `ScreenEffects`, the first effect.
pub const EARLY: i32 = -1000;
/// The order of a service that names none.
pub const DEFAULT: i32 = 0;
/// The order at which `Scenes` makes its changes.
pub const SCENES: i32 = 1000;
/// Dear ImGui, which paints after every other service's `end_frame`.
pub const IMGUI: i32 = i32::MAX;
