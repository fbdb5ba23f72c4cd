//! The scenes' data and the timing protocol that every engine in the comparison speaks. docs/performance.md has both.

mod motion;
mod protocol;

pub use motion::{Body, PALETTE, bodies, sprite_pixels};
pub use protocol::{Run, Scene};
