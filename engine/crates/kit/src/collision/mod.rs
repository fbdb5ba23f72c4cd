//! Collision tests that need no physics: overlaps, ray casts, a spatial hash, and movement against tiles.
//! [`Rect`](engine::graphics::Rect) has overlap tests of its own.
//!
//! ```
//! use engine::{kit::collision::{Circle, Ray}, prelude::*};
//!
//! fn can_see(guard: Vec2, hero: Vec2, pillar: Circle) -> bool {
//!     Ray::new(guard, hero).cast_circle(pillar).is_none()
//! }
//! ```

mod area;
mod ray;
mod shapes;
mod spatial_hash;
mod sweep;

pub use area::Area;
pub use ray::{Ray, RayHit};
pub use shapes::{Circle, polygon_contains};
pub use spatial_hash::SpatialHash;
pub use sweep::{Moved, Solidity, move_and_slide};
