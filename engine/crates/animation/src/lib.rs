//! Sprite sheets, tweens and timers.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

pub mod plugin;
pub mod sheets;
mod timer;
mod tween;

pub use timer::Timer;
pub use tween::{Ease, Lerp, Tween};
