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

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The engine's extras use its own attributes, whose expansions start with `::engine`.
extern crate self as engine;

// The layers, lowest first. Each uses only those before it; docs/architecture.md says what they hold.
#[macro_use]
mod base;

pub mod graphics;
pub mod input;

mod platform;

mod world;

mod app;

mod io;

pub mod kit;
// These lie in the kit's layer without being part of its public module.
#[path = "kit/effects/mod.rs"]
pub mod effects;
#[path = "kit/navigation/mod.rs"]
pub mod navigation;
#[cfg(feature = "netplay")]
#[path = "kit/netplay/mod.rs"]
pub mod netplay;
#[cfg(feature = "physics")]
#[path = "kit/physics/mod.rs"]
pub mod physics;
#[path = "kit/scene/mod.rs"]
pub mod scene;
#[path = "kit/sequences/mod.rs"]
pub mod sequences;
#[path = "kit/sheets/mod.rs"]
pub mod sheets;
#[cfg(feature = "tilemap")]
#[path = "kit/tilemap/mod.rs"]
pub mod tilemap;
#[cfg(feature = "translation")]
#[path = "kit/translation/mod.rs"]
pub mod translation;
#[cfg(feature = "ui")]
#[path = "kit/ui/mod.rs"]
pub mod ui;

mod tools;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod prelude;

pub use app::{Game, GameInfo, LAUNCH, Launch, Options, replay, run};
#[cfg(feature = "deterministic")]
pub use base::math;
pub use base::{
    error::{Error, ErrorKind, Result},
    registry::{Discovered, Registration, Registry},
};
pub use engine_macros::{component, event, game, hooks, register, registry, service, startup};
pub use glam;
pub use glow;
#[cfg(feature = "audio")]
pub use io::audio;
#[cfg(feature = "links")]
pub use io::links;
#[cfg(feature = "storage")]
pub use io::storage;
pub use io::{bindings, content, snapshots};
pub use kit::random::{Random, RandomRange};
pub use log;
pub use platform::{Clipboard, CursorGrab, CursorIcon, Fullscreen, Monitor, VideoMode, Window};
#[cfg(feature = "serde")]
pub use serde;
#[cfg(not(target_family = "wasm"))]
pub use tools::hosting;
#[cfg(all(feature = "imgui", not(target_family = "wasm")))]
pub use tools::imgui;
pub use tools::testing;

#[cfg(all(feature = "imgui", target_family = "wasm"))]
compile_error!("Dear ImGui and the inspector do not run in a browser; build for the web without those features");

pub use world::{
    AnyHandle, BeforeStep, CloseRequested, Component, Context, FileDropped, FocusChanged, FrameGraph, GameThread,
    GameTime, GraphicsReset, Handle, InputAdvanced, InputArrived, PassOptions, Ref, RefMut, Service, Services,
    StartupEnding, This, WindowResized, hooks, order, reflect,
};
