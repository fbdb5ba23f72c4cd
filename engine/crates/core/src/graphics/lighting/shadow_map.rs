//! For each light, how far it reaches in every direction. Each has one row of a texture, so one call draws them all.

use super::{Light, Lighting};
use glam::Vec2;
use std::f32::consts::TAU;

pub(super) const DIRECTIONS: usize = 1024;
/// Every driver has textures this high.
const MOST_ROWS: usize = 2048;
/// How far a shadow's soft edge spreads to each side at most, in radians.
pub(super) const WIDEST_PENUMBRA: f32 = 0.5;
const PER_RADIAN: f32 = DIRECTIONS as f32 / TAU;

/// Both in 65,535ths of the light's radius.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Reach {
    straight: u16,
    /// The least over the directions that the lamp's own width can blur into this one.
    nearest: u16,
}

const UNBLOCKED: Reach = Reach { straight: u16::MAX, nearest: u16::MAX };

pub(super) struct ShadowMap {
    pub texels: Vec<Reach>,
    directions: Vec<Vec2>,
}

impl Default for ShadowMap {
    fn default() -> Self {
        let directions = (0..DIRECTIONS).map(|index| Vec2::from_angle((index as f32 + 0.5) / PER_RADIAN)).collect();
        Self { texels: Vec::new(), directions }
    }
}

fn edges(corners: &[Vec2], origin: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let previous = corners.last().into_iter().chain(corners);
    previous.zip(corners).map(move |(from, to)| (from - origin, to - origin))
}

fn surrounds(corners: &[Vec2], point: Vec2) -> bool {
    let crosses =
        |(from, to): &(Vec2, Vec2)| (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(*to) > 0.0) == (to.y > 0.0);
    edges(corners, point).filter(crosses).count() % 2 == 1
}

impl ShadowMap {
    pub fn rows(&self) -> usize {
        self.texels.len() / DIRECTIONS
    }

    /// Gives the light's row, unless nothing is in its way.
    pub fn add(&mut self, light: &Light, scene: &Lighting) -> Option<usize> {
        let row = Some(self.rows()).filter(|&row| light.casts_shadows && row < MOST_ROWS)?;
        for occluder in scene.occluders.iter().filter(|it| it.bounds.overlaps(light.bounds())) {
            let corners = &scene.corners[occluder.corners.clone()];
            if occluder.is_whole && surrounds(corners, light.center) {
                continue;
            }
            // Only the far sides cast shadows, so that a wall is lit itself.
            for (from, to) in edges(corners, light.center).filter(|(from, to)| from.perp_dot(*to) > 0.0) {
                let distance =
                    from.lerp(to, (from.dot(from - to) / from.distance_squared(to)).clamp(0.0, 1.0)).length();
                if distance < light.radius {
                    self.texels.resize((row + 1) * DIRECTIONS, UNBLOCKED);
                    self.block(row, from / light.radius, to / light.radius, light.softness / distance);
                }
            }
        }
        (self.rows() > row).then_some(row)
    }

    fn block(&mut self, row: usize, from: Vec2, to: Vec2, blur: f32) {
        let (texels, start) = (&mut self.texels[row * DIRECTIONS..], from.to_angle().rem_euclid(TAU));
        let end = to.to_angle().rem_euclid(TAU);
        // Both ends round alike, so two edges that share a corner leave no gap.
        let [first, past] = [start, end].map(|angle| (angle * PER_RADIAN).round() as usize);
        let count = (past + DIRECTIONS - first) % DIRECTIONS;
        let (blur, area) = ((blur.min(WIDEST_PENUMBRA) * PER_RADIAN) as usize + 2, from.perp_dot(to));
        let furthest = from.length().max(to.length());
        let reach_at = |index: usize| {
            let distance = area / self.directions[index % DIRECTIONS].perp_dot(to - from);
            (distance.abs().min(furthest) * 65_535.0) as u16
        };
        // An edge that points at the light can round to less than nothing.
        if count == 0 || count > DIRECTIONS / 2 + 1 {
            return;
        }
        for index in first..first + count {
            let (texel, reach) = (&mut texels[index % DIRECTIONS], reach_at(index));
            texel.straight = texel.straight.min(reach);
        }
        for index in first + DIRECTIONS - blur..first + DIRECTIONS + count + blur {
            let texel = &mut texels[index % DIRECTIONS];
            texel.nearest =
                texel.nearest.min(reach_at(index.clamp(first + DIRECTIONS, first + DIRECTIONS + count - 1)));
        }
    }
}
