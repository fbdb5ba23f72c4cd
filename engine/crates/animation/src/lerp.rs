//! Blending two values.

use engine::{
    graphics::{Color, Rect},
    plugin::shortest_turn,
    scene::Transform,
};
use glam::{Vec2, Vec3, Vec4};

/// A value that can be blended with another. `#[derive(Lerp)]` blends a struct field by field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be blended",
    note = "for a struct of numbers, vectors and colours, write `#[derive(Clone, Copy, Lerp)]`"
)]
pub trait Lerp: Copy {
    /// The value that lies the fraction `t` of the way to `other`. `t` may be outside 0 to 1.
    fn lerp(self, other: Self, t: f32) -> Self;

    /// How far it is to `other`, so that a path is followed at an even speed. Unless a type says otherwise, each leg of
    /// a path takes the same time.
    fn distance_to(self, other: Self) -> f32 {
        let _ = other;
        1.0
    }
}

/// `start + (to - from) * factor`, for a type that can only be blended.
pub(crate) fn shifted<T: Lerp>(start: T, from: T, to: T, factor: f32) -> T {
    let opposite_corner = from.lerp(start.lerp(to, 0.5), 2.0);
    start.lerp(opposite_corner, factor)
}

impl Lerp for f32 {
    #[inline]
    fn lerp(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }

    fn distance_to(self, other: Self) -> f32 {
        (other - self).abs()
    }
}

macro_rules! vectors {
    ($($type:ty),*) => {$(
        impl Lerp for $type {
            #[inline]
            fn lerp(self, other: Self, t: f32) -> Self {
                <$type>::lerp(self, other, t)
            }

            fn distance_to(self, other: Self) -> f32 {
                self.distance(other)
            }
        }
    )*};
}

vectors!(Vec2, Vec3, Vec4);

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        /// It is rounded, as for a score that counts up.
        impl Lerp for $type {
            fn lerp(self, other: Self, t: f32) -> Self {
                (f64::from(self) + (f64::from(other) - f64::from(self)) * f64::from(t)).round() as Self
            }
        }
    )*};
}

whole_numbers!(i32, u32);

impl Lerp for Color {
    fn lerp(self, other: Self, t: f32) -> Self {
        Self::lerp(self, other, t)
    }
}

impl Lerp for Rect {
    fn lerp(self, other: Self, t: f32) -> Self {
        Self::from_top_left(self.top_left().lerp(other.top_left(), t), self.size().lerp(other.size(), t))
    }
}

/// It turns the shorter way.
impl Lerp for Transform {
    fn lerp(self, other: Self, t: f32) -> Self {
        let rotation = self.rotation + shortest_turn(self.rotation, other.rotation) * t;
        Self::at(self.position.lerp(other.position, t))
            .with_rotation(rotation)
            .with_scale(self.scale.lerp(other.scale, t))
    }

    fn distance_to(self, other: Self) -> f32 {
        self.position.distance(other.position)
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    fn lerp(self, other: Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].lerp(other[index], t))
    }
}
