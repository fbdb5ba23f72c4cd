//! The loop, the world, graphics, input and storage. Games depend on the `engine` crate, which adds the features.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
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

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod plugin;

/// The places, layers and groups of components.
pub mod scene {
    pub use crate::world::{GroupStyle, Layer, Layers, Transform, WorldTransform};
}

pub use app::{Game, GameInfo, GameSource, LAUNCH, Launch, Options, replay, run};
#[cfg(feature = "deterministic")]
pub use base::math;
pub use base::{
    error::{Error, ErrorKind, Result},
    registry::{Discovered, Registration, Registry},
};
pub use engine_macros::{component, event, game, hooks, register, registry, service, startup};
pub use glam;
pub use glow;
#[cfg(feature = "storage")]
pub use io::storage;
pub use io::{bindings, content, snapshots};
pub use log;
pub use platform::{Clipboard, CursorGrab, CursorIcon, Fullscreen, Monitor, Orientation, VideoMode, Window};
#[cfg(feature = "serde")]
pub use serde;

pub use world::{
    Added, AnyHandle, BeforeStep, CloseRequested, Component, Context, FileDropped, FocusChanged, FrameGraph,
    GameThread, GameTime, GraphicsReset, Handle, InputAdvanced, InputArrived, PassOptions, QueryFn, Ref, RefMut,
    Removed, Service, Services, StartupEnding, This, WindowResized, hooks, order, reflect,
};
