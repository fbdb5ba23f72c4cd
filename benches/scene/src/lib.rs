//! What each scene shows, and how it is timed. benches/peers/README.md describes both.

pub mod art;
pub mod layout;
mod motion;
#[cfg(not(target_family = "wasm"))]
pub mod painted;
#[cfg(not(target_family = "wasm"))]
mod run;
#[cfg(not(target_family = "wasm"))]
pub mod updates;

pub use motion::{Body, Turn, fountain, tiles};
#[cfg(not(target_family = "wasm"))]
pub use run::{Run, Scene};

/// Of the window.
pub const WIDTH: u32 = 1280;
/// Of the window.
pub const HEIGHT: u32 = 720;
