//! Tests a point against a shape that has been moved, turned or scaled.

use super::{Circle, polygon_contains};
use engine::{
    graphics::{Image, Rect},
    scene::WorldTransform,
};
use glam::Vec2;

/// A shape that a point can be in: a [`Rect`], a [`Circle`], the corners of a polygon, or the pixels of an [`Image`] that
/// are at least half opaque.
///
/// ```
/// use engine::{kit::collision::Area, prelude::*};
///
/// fn is_pointed_at(card: AnyHandle, pointer: Vec2, cx: &Context) -> bool {
///     let face = Rect::from_center(Vec2::ZERO, vec2(60.0, 90.0));
///     cx.world_transform(card).is_some_and(|place| face.contains_when_placed(place, pointer))
/// }
/// ```
pub trait Area {
    /// Whether a point in its own coordinates is inside.
    fn contains_point(&self, point: Vec2) -> bool;

    /// Whether a point is inside when a `Transform` or a `WorldTransform` places it. With a scale of zero, none is.
    fn contains_when_placed(&self, place: impl Into<WorldTransform>, point: Vec2) -> bool {
        let matrix = place.into().matrix();
        let local = matrix.matrix2.inverse() * (point - matrix.translation);
        local.is_finite() && self.contains_point(local)
    }
}

impl Area for Rect {
    fn contains_point(&self, point: Vec2) -> bool {
        self.contains(point)
    }
}

impl Area for Circle {
    fn contains_point(&self, point: Vec2) -> bool {
        self.contains(point)
    }
}

impl Area for [Vec2] {
    fn contains_point(&self, point: Vec2) -> bool {
        polygon_contains(self, point)
    }
}

/// Its top left corner is at the origin.
impl Area for Image {
    fn contains_point(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && self.pixel(point.x as u32, point.y as u32).is_some_and(|color| color.a >= 0.5)
    }
}
