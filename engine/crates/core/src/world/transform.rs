//! Where a component is: relative to its parent, and in the world.

use glam::{Affine2, Vec2};
use std::{
    f32::consts::{PI, TAU},
    ops::Mul,
};

/// A position, rotation and scale, relative to the parent. Mark a component's field `#[transform]` to place it.
///
/// ```
/// use engine::{prelude::*, scene::*};
///
/// #[component]
/// struct Wheel {
///     #[transform]
///     at: Transform,
/// }
///
/// #[hooks]
/// impl Wheel {
///     fn update(&mut self, time: &GameTime) {
///         self.at.rotation += time.delta_seconds();
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.line(vec2(-20.0, 0.0), vec2(20.0, 0.0), Color::WHITE);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Transform {
    /// Where its origin is.
    pub position: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// How much it is enlarged along each of its own axes. A negative factor mirrors it.
    pub scale: Vec2,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

impl Transform {
    /// A transform at a position, with no rotation and a scale of 1.
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// The matrix from its own coordinates to its parent's.
    #[inline]
    pub fn matrix(self) -> Affine2 {
        let facing = if self.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(self.rotation) };
        Affine2::from_cols(facing * self.scale.x, facing.perp() * self.scale.y, self.position)
    }

    /// Where it is drawn between two steps. It turns the short way round, and mirrors at once.
    #[inline]
    pub(crate) fn blend_from(self, previous: Self, fraction: f32) -> Self {
        let back = 1.0 - fraction;
        let mut blended = Self { position: self.position + (previous.position - self.position) * back, ..self };
        if (previous.rotation, previous.scale) != (self.rotation, self.scale) {
            blended.rotation += shortest_turn(self.rotation, previous.rotation) * back;
            let keeps_side = (previous.scale * self.scale).cmpge(Vec2::ZERO);
            blended.scale += Vec2::select(keeps_side, previous.scale - self.scale, Vec2::ZERO) * back;
        }
        blended
    }
}

/// The angle, from -π to π, that leads from one direction to another.
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// A component's place in the world: its [`Transform`] inside those of all its ancestors.
///
/// [`Context::world_transform`](crate::Context::world_transform) and [`This`](crate::This) give one. Multiply it by a
/// `Transform` to go one level down.
///
/// ```
/// # use engine::{prelude::*, scene::*};
/// fn muzzle(at: Transform, this: &This) -> Vec2 {
///     (this.parent_transform() * at).to_world(vec2(12.0, 0.0))
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorldTransform {
    matrix: Affine2,
    /// The matrix cannot tell a mirrored component from a turned one.
    rotation: f32,
}

impl WorldTransform {
    /// Where the component's origin is.
    pub fn position(self) -> Vec2 {
        self.matrix.translation
    }

    /// Its rotation and its ancestors' together.
    pub fn rotation(self) -> f32 {
        self.rotation
    }

    /// The matrix from the component's coordinates to the world's.
    pub fn matrix(self) -> Affine2 {
        self.matrix
    }

    /// Converts a point from the component's coordinates to the world's.
    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.matrix.transform_point2(point)
    }

    /// Converts a point from the world's coordinates to the component's. With a scale of zero, it gives the origin.
    pub fn to_local(self, point: Vec2) -> Vec2 {
        let local = self.matrix.matrix2.inverse_or_zero() * (point - self.matrix.translation);
        if local.is_finite() { local } else { Vec2::ZERO }
    }

    /// -1 if it mirrors, so that what turns inside it turns the other way. Otherwise 1.
    pub fn handedness(self) -> f32 {
        if self.matrix.matrix2.determinant() < 0.0 { -1.0 } else { 1.0 }
    }

    pub(crate) fn inside(self, outer: Self) -> Self {
        Self { matrix: outer.matrix * self.matrix, rotation: outer.rotation + outer.handedness() * self.rotation }
    }
}

impl From<Transform> for WorldTransform {
    /// That of a component with no parent.
    fn from(transform: Transform) -> Self {
        Self { matrix: transform.matrix(), rotation: transform.rotation }
    }
}

impl Mul<Transform> for WorldTransform {
    type Output = Self;

    fn mul(self, child: Transform) -> Self {
        Self::from(child).inside(self)
    }
}
