//! rapier has a version of glam of its own.

use glam::Vec2;
use rapier2d::math::{Pose, Vector};

/// Further from the origin, or larger or faster, the solver's sums lose all precision.
pub(super) const LARGEST: f32 = 1e7;

/// False for NaN too.
pub(super) fn is_in_range(vector: Vec2) -> bool {
    vector.abs().cmple(Vec2::splat(LARGEST)).all()
}

pub(super) fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

pub(super) fn from_rapier(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub(super) fn pose(position: Vec2, rotation: f32) -> Option<Pose> {
    (is_in_range(position) && rotation.is_finite()).then(|| Pose::new(to_rapier(position), rotation))
}
