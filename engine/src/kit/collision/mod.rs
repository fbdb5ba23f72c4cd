//! Overlap tests, ray casts, a spatial hash, and movement against tiles. `Rect` has its own tests.

mod ray;
mod shapes;
mod spatial_hash;
mod sweep;

pub use ray::{Ray, RayHit};
pub use shapes::{Circle, polygon_contains};
pub use spatial_hash::SpatialHash;
pub use sweep::{Moved, Solidity, move_and_slide};
