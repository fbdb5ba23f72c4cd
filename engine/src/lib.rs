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

// The engine's extras use its own attributes, whose expansions start with `::engine`.
extern crate self as engine;

#[macro_use]
mod opaque;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[cfg(feature = "audio")]
pub mod audio;
pub mod bindings;
mod components;
pub mod content;
mod error;
#[cfg(any(feature = "links", feature = "storage"))]
mod files;
mod game;
#[cfg(feature = "gamepads")]
mod gamepads;
pub mod graphics;
pub mod hosting;
#[cfg(feature = "imgui")]
pub mod imgui;
pub mod input;
#[cfg(feature = "inspector")]
mod inspector;
pub mod kit;
#[cfg(feature = "links")]
pub mod links;
mod platform;
pub mod prelude;
mod random;
mod registry;
pub mod replay;
mod services;
pub mod sheets;
#[cfg(feature = "storage")]
pub mod storage;
pub mod testing;
mod text_file;
#[cfg(feature = "tilemap")]
pub mod tilemap;
mod type_name;

pub use components::{AnyHandle, Handle, This};
pub use engine_macros::{component, event, game, hooks, register, registry, service, startup};
pub use error::{Error, ErrorKind, Result};
pub use game::{
    CloseRequested, Component, Context, FileDropped, FocusChanged, FrameGraph, Game, GameInfo, GameThread, GameTime,
    InputAdvanced, InputArrived, LAUNCH, Launch, Options, PassOptions, Service, Services, WindowResized, hooks,
    reflect, run,
};
pub use platform::{Clipboard, CursorGrab, CursorIcon, Fullscreen, Monitor, VideoMode, Window};
pub use random::{Random, RandomRange};
pub use registry::{Discovered, Registration, Registry};
#[cfg(feature = "serde")]
pub use serde;
pub use services::{Ref, RefMut};
pub use {glam, glow, log};
