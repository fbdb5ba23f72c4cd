//! Scenes, cameras, particles, translation and other helpers that most games need.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod camera_rig;
pub mod collision;
#[cfg(feature = "text")]
pub mod control_names;
pub mod effects;
#[cfg(feature = "gamepads")]
mod gamepads;
#[cfg(feature = "links")]
pub mod links;
#[cfg(not(feature = "links"))]
mod links_missing;
mod particles;
pub mod plugin;
#[cfg(feature = "storage")]
mod preferences;
mod random;
mod scenes;
pub mod sequences;
mod touch_pad;
mod trail;
mod transition;
#[cfg(feature = "translation")]
pub mod translation;

pub use camera_rig::CameraRig;
#[cfg(feature = "storage")]
pub use particles::ParticleEffect;
pub use particles::{Emitter, Particles};
#[cfg(feature = "storage")]
pub use preferences::Preferences;
pub use random::{Random, RandomRange};
pub use scenes::Scenes;
pub use touch_pad::TouchPad;
pub use trail::Trail;
pub use transition::Transition;
