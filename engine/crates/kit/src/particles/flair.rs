//! Emitters, curves, spin and frames. A system that is drawn with any of the last three does not stay on the GPU.

use super::{Emitter, Particles, closed};
use engine::{
    graphics::{Canvas, Color, Rect, Texture},
    plugin::graphics::{Particle, ParticleFrame},
};
use engine_animation::Lerp;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles, uvec2};
use std::ops::{RangeBounds, RangeInclusive};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Flair {
    pub emitter: Emitter,
    pub flies_outwards: bool,
    /// Between birth and death, in the order of their ages.
    pub sizes: Vec<(f32, f32)>,
    pub colors: Vec<(f32, Color)>,
    pub rotation: Option<RangeInclusive<f32>>,
    pub spin: Option<RangeInclusive<f32>>,
    pub faces_its_way: bool,
    /// Columns and rows.
    pub frames: Option<UVec2>,
    pub frame_rate: Option<f32>,
}

impl Flair {
    #[cfg(feature = "storage")]
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn turns(&self) -> bool {
        self.rotation.is_some() || self.spin.is_some()
    }

    pub fn changes_the_look(&self) -> bool {
        let has_curves = !self.sizes.is_empty() || !self.colors.is_empty();
        has_curves || self.turns() || self.faces_its_way || self.frames.is_some()
    }

    /// The part of a texture that is shown at an age, which is so many seconds.
    fn frame_of(&self, texture: &Texture, age: f32, seconds: f32) -> Rect {
        let grid = self.frames.unwrap_or(UVec2::ONE).max(UVec2::ONE);
        let count = grid.x.saturating_mul(grid.y);
        let number = match self.frame_rate {
            Some(rate) => (seconds * rate) as u32 % count,
            None => ((age * count as f32) as u32).min(count - 1),
        };
        let size = texture.size() / grid.as_vec2();
        Rect::from_top_left(uvec2(number % grid.x, number / grid.x).as_vec2() * size, size)
    }
}

fn add_key<T>(keys: &mut Vec<(f32, T)>, age: f32, value: T) {
    let age = if age > 0.0 { age.min(1.0) } else { 0.0 };
    keys.insert(keys.partition_point(|key| key.0 <= age), (age, value));
}

/// On straight lines from the value at birth, through the keys, to that at death.
#[inline]
fn value_at<T: Lerp>([birth, death]: [T; 2], keys: &[(f32, T)], age: f32) -> T {
    let passed = keys.partition_point(|key| key.0 <= age);
    let before = passed.checked_sub(1).map_or((0.0, birth), |last| keys[last]);
    let after = keys.get(passed).copied().unwrap_or((1.0, death));
    before.1.lerp(after.1, (age - before.0) / (after.0 - before.0).max(1e-6))
}

/// Shapes, curves, spin and frames.
#[allow(clippy::return_self_not_must_use)]
impl Particles {
    /// The shape that they are born in.
    pub fn emitter(mut self, shape: Emitter) -> Self {
        self.flair.emitter = shape;
        self
    }

    /// Their [`direction`](Self::direction) counts from the way out of the emitter's middle: 0 is straight out, and π is in.
    pub fn outwards(mut self) -> Self {
        self.flair.flies_outwards = true;
        self
    }

    /// Their width at an age between 0, birth, and 1, death. Call it for each point of a curve.
    pub fn size_at(mut self, age: f32, size: f32) -> Self {
        add_key(&mut self.flair.sizes, age, size);
        self
    }

    /// As [`size_at`](Self::size_at), for their colour.
    pub fn color_at(mut self, age: f32, color: Color) -> Self {
        add_key(&mut self.flair.colors, age, color);
        self
    }

    /// How far each is turned at birth, in radians.
    pub fn rotation(mut self, angle: impl RangeBounds<f32>) -> Self {
        self.flair.rotation = Some(closed(angle));
        self
    }

    /// How fast each turns, in radians a second.
    pub fn spin(mut self, speed: impl RangeBounds<f32>) -> Self {
        self.flair.spin = Some(closed(speed));
        self
    }

    /// Turns each so that the right of its texture points the way that it flies, as for sparks and rain.
    pub fn facing_velocity(mut self) -> Self {
        self.flair.faces_its_way = true;
        self
    }

    /// Takes the texture for a grid of frames, which each goes through once in its life, row by row.
    pub fn frames(mut self, columns: u32, rows: u32) -> Self {
        self.flair.frames = Some(uvec2(columns, rows));
        self
    }

    /// Shows so many [`frames`](Self::frames) a second instead, round and round.
    pub fn frame_rate(mut self, per_second: f32) -> Self {
        self.flair.frame_rate = Some(per_second);
        self
    }

    pub(super) fn draw_one_by_one(&self, canvas: &mut Canvas, frame: &ParticleFrame) {
        let flair = &self.flair;
        for (index, &Particle { motion, age, ageing }) in self.alive.iter().enumerate().skip(self.first_alive()) {
            let is_alive = age + ageing * frame.aged < 1.0;
            let age = (age + ageing * (frame.aged + frame.lead)).min(1.0);
            if !(is_alive && age >= 0.0) {
                continue;
            }
            let motion = Vec4::from(motion);
            let center = motion.xy() + motion.zw() * frame.travel + frame.shift;
            let size = value_at(self.size.into(), &flair.sizes, age);
            let color = value_at(self.color.ends, &flair.colors, age);
            let Some(texture) = &self.texture else {
                canvas.circle(center, size / 2.0, color);
                continue;
            };
            let seconds = age / ageing;
            let [rotation, spin] = self.turns.get(index).copied().unwrap_or_default();
            let heading = if flair.faces_its_way { self.drift.velocity_of(motion.zw()) } else { Vec2::ZERO };
            let angle = rotation + spin * seconds + if heading == Vec2::ZERO { 0.0 } else { heading.to_angle() };
            let sprite = canvas.sprite(texture, center).centered().rotation(angle).tint(color);
            if flair.frames.is_some() {
                let source = flair.frame_of(texture, age, seconds);
                sprite.source(source).scale(size / source.w);
            } else {
                sprite.scale(size / texture.size().x);
            }
        }
    }
}
