//! Where particles are born.

use crate::Random;
use glam::{Vec2, vec2};

/// The shape that [particles](super::Particles::emitter) are born in, around the position that they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Emitter {
    /// At the position itself.
    #[default]
    Point,
    /// Anywhere inside a circle of this radius.
    Disc(f32),
    /// On a circle of this radius.
    Ring(f32),
    /// Anywhere inside a rectangle of this size, whose middle is at the position.
    Rect(Vec2),
    /// On a line that starts at the position, and reaches this far.
    Line(Vec2),
}

impl Emitter {
    /// Every part of the shape is as likely as any other of its size.
    pub(super) fn pick(self, random: &Random) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Disc(radius) => random.direction() * radius * random.unit().sqrt(),
            Self::Ring(radius) => random.direction() * radius,
            Self::Rect(size) => (vec2(random.unit(), random.unit()) - 0.5) * size,
            Self::Line(reach) => reach * random.unit(),
        }
    }
}
