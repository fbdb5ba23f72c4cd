//! The things that the maps place. Each type's name is an object's class in Tiled, and its properties fill the fields.

mod fires;
mod passages;
mod puzzles;
mod treasures;

pub use fires::*;
pub use passages::*;
pub use puzzles::*;
pub use treasures::*;

use engine::{physics::*, prelude::*};

/// The body of what stands on a narrow foot.
fn foot() -> Body {
    Body::fixed(Shape::circle(4.0).with_offset(vec2(0.0, 2.0)))
}
