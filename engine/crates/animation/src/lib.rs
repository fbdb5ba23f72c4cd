//! Sprite sheets, keyframes, tweens and timers.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

#[cfg(feature = "storage")]
mod clips;
mod curve;
mod lerp;
mod playback;
pub mod plugin;
pub mod sheets;
mod spring;
mod states;
mod timer;
mod tween;
mod way;

#[cfg(feature = "storage")]
pub use clips::{ClipPlayer, Clips};
pub use curve::{Bezier, Curve, Ease};
pub use lerp::Lerp;
pub use spring::Spring;
pub use states::{Animated, Rule};
pub use timer::Timer;
pub use tween::{PathTween, Tween};
pub use way::{Straight, Way, Waypoints};
