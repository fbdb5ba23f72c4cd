//! A code-first 2D game engine: a game is a struct with hooks, and attributes write the glue.
//!
//! ```no_run
//! use engine::prelude::*;
//!
//! #[game(title = "Hello")]
//! struct Hello;
//!
//! #[hooks]
//! impl Hello {
//!     fn draw(&self, canvas: &mut Canvas, mouse: &Mouse) {
//!         canvas.circle(mouse.position(), 24.0, Color::ORANGE);
//!     }
//! }
//!
//! fn main() -> engine::Result {
//!     Hello.run()
//! }
//! ```
//!
//! Start with [`game`](macro@game) and [`hooks`](macro@hooks), then [`component`] and [`service`]. The [`prelude`] has
//! everything that most games need.

#![warn(missing_docs)]

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod animation;
pub mod kit;
pub mod prelude;
pub mod scene;

#[doc(inline)]
pub use engine_animation::sheets;
#[cfg(feature = "audio")]
#[doc(inline)]
pub use engine_audio as audio;
#[doc(inline)]
pub use engine_core::*;
// Named, since rustdoc gives these modules no page when they come through the glob.
#[cfg(feature = "deterministic")]
#[doc(inline)]
pub use engine_core::math;
#[cfg(feature = "storage")]
#[doc(inline)]
pub use engine_core::storage;
#[doc(inline)]
pub use engine_core::{bindings, content, hooks, order, reflect, replay, snapshots};
#[cfg(feature = "links")]
#[doc(inline)]
pub use engine_kit::links;
#[cfg(feature = "translation")]
#[doc(inline)]
pub use engine_kit::translation;
#[doc(inline)]
pub use engine_kit::{Random, RandomRange, effects, sequences};
#[cfg(feature = "tilemap")]
#[doc(inline)]
pub use engine_levels as tilemap;
#[doc(inline)]
pub use engine_navigation as navigation;
#[cfg(feature = "netplay")]
#[doc(inline)]
pub use engine_netplay as netplay;
#[cfg(feature = "paths")]
#[doc(inline)]
pub use engine_paths as paths;
#[cfg(feature = "physics")]
#[doc(inline)]
pub use engine_physics as physics;
#[cfg(feature = "scripts")]
#[doc(inline)]
pub use engine_scripts as scripts;
#[cfg(feature = "skeletons")]
#[doc(inline)]
pub use engine_skeletons as skeletons;
#[cfg(not(target_family = "wasm"))]
#[doc(inline)]
pub use engine_tools::hosting;
#[cfg(all(feature = "imgui", not(target_family = "wasm")))]
#[doc(inline)]
pub use engine_tools::imgui;
#[cfg(all(feature = "inspector", not(target_family = "wasm")))]
#[doc(inline)]
pub use engine_tools::inspector;
#[doc(inline)]
pub use engine_tools::testing;
#[cfg(feature = "ui")]
#[doc(inline)]
pub use engine_ui::ui;

#[cfg(all(feature = "imgui", target_family = "wasm"))]
compile_error!("Dear ImGui and the inspector do not run in a browser; build for the web without those features");
