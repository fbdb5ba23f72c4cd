//! Clips that are not upright. Each is what some slabs have in common: bands that run across the whole surface.

use crate::{Error, Result};
use glam::{Affine2, IVec2, Vec2, Vec4, Vec4Swizzles, vec4};

/// Two for each angle.
pub(crate) const MAX_SLABS: usize = 16;

/// Some of the frame's [`Slabs`]. The default has none, and hides nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct TurnedClip {
    first: u32,
    count: u32,
    shift: IVec2,
}

impl TurnedClip {
    pub fn is_none(self) -> bool {
        self.count == 0
    }

    pub fn moved_by(self, pixels: IVec2) -> Self {
        if self.is_none() { self } else { Self { shift: self.shift + pixels, ..self } }
    }
}

/// Each is a direction, and the least and the most that a pixel may lie along it.
#[derive(Default)]
pub(crate) struct Slabs(Vec<Vec4>);

impl Slabs {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn of(&self, clip: TurnedClip) -> impl Iterator<Item = Vec4> {
        let slabs = self.0.iter().skip(clip.first as usize).take(clip.count as usize);
        slabs.map(move |slab| {
            let further = slab.xy().dot(clip.shift.as_vec2());
            slab + vec4(0.0, 0.0, further, further)
        })
    }

    /// The part of `outer` that lies in what a transform makes of the square from 0 to 1. That must have an area.
    pub fn narrowed(&mut self, outer: TurnedClip, square: Affine2) -> Result<TurnedClip> {
        let mut slabs = [Vec4::ZERO; MAX_SLABS];
        let mut count = slabs.iter_mut().zip(self.of(outer)).map(|(slab, outer)| *slab = outer).count();
        let between = |direction: Vec2, side: Vec2| {
            let ends = [square.translation, square.translation + side].map(|corner| corner.dot(direction));
            vec4(direction.x, direction.y, ends[0].min(ends[1]), ends[0].max(ends[1]))
        };
        for [edge, side] in [[square.x_axis, square.y_axis], [square.y_axis, square.x_axis]] {
            let direction = edge.perp().normalize_or(Vec2::X);
            let parallel = slabs[..count].iter_mut().find(|slab| slab.xy().perp_dot(direction).abs() < 1e-5);
            if let Some(slab) = parallel {
                let own = between(slab.xy(), side);
                slab.z = slab.z.max(own.z);
                slab.w = slab.w.min(own.w).max(slab.z);
            } else if count < MAX_SLABS {
                slabs[count] = between(direction, side);
                count += 1;
            } else {
                let most = MAX_SLABS / 2;
                return Err(Error::invalid(format!(
                    "clips are nested at more than {most} different angles; use a group with a mask for some of them"
                )));
            }
        }
        // The same clip again gets the same slabs, and so does not end the batch.
        if !self.0.ends_with(&slabs[..count]) {
            self.0.extend(&slabs[..count]);
        }
        Ok(TurnedClip { first: (self.0.len() - count) as u32, count: count as u32, shift: IVec2::ZERO })
    }

    /// Writes a clip's slabs as a fragment shader needs them, which counts its rows from the bottom.
    pub fn write(&self, clip: TurnedClip, surface_height: u32, slabs: &mut Vec<Vec4>) {
        slabs.clear();
        slabs.extend(self.of(clip).map(|slab| {
            let bottom = slab.y * surface_height as f32;
            vec4(slab.x, -slab.y, slab.z - bottom, slab.w - bottom)
        }));
    }
}
