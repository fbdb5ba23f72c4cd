//! Where a tile's picture lies. Its collision shapes go with it.

use super::{
    grid::{Grid, Layout},
    tile::Flips,
    tileset::TileKind,
};
use engine::{graphics::Rect, plugin::graphics::Form};
use glam::{IVec2, Vec2, Vec2Swizzles};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

/// The picture fills `area`, is flipped, and is then turned about its middle.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub area: Rect,
    pub flips: Flips,
    pub angle: f32,
}

impl Placement {
    #[inline]
    pub fn in_cell(kind: &TileKind, mut flips: Flips, grid: &Grid, at: IVec2) -> Self {
        let mut corner = grid.foot(at) - Vec2::Y * kind.size.y + kind.offset;
        let mut angle = 0.0;
        if let Layout::Staggered { hexagonal: true, .. } = grid.layout {
            angle = (f32::from(flips.diagonal) + 2.0 * f32::from(flips.third_of_a_turn)) * FRAC_PI_3;
            flips.diagonal = false;
        } else if flips.diagonal {
            corner += (kind.padding.y - kind.padding.x) / 2.0;
        }
        Self { area: Rect::from_top_left(corner, kind.size), flips, angle }
    }

    pub fn moved(self, offset: Vec2) -> Self {
        Self { area: self.area.translated(offset), ..self }
    }

    /// A tile that is flipped on its diagonal keeps its bottom left corner.
    #[inline]
    fn center_shift(&self) -> Vec2 {
        if !self.flips.diagonal {
            return Vec2::ZERO;
        }
        Vec2::from_angle(self.angle).rotate(Vec2::splat((self.area.h - self.area.w) / 2.0))
    }

    /// Where a point of the picture lies, given as a fraction of its size.
    pub fn point(&self, fraction: Vec2) -> Vec2 {
        let mut from_center = (fraction - 0.5) * self.area.size();
        if self.flips.diagonal {
            from_center = from_center.yx();
        }
        let flipped = Vec2::select([self.flips.x, self.flips.y].into(), -from_center, from_center);
        self.area.center() + self.center_shift() + Vec2::from_angle(self.angle).rotate(flipped)
    }

    /// The position and form of its sprite, but for the source, and a box that holds it.
    #[inline]
    pub fn sprite(&self) -> (Vec2, Form, Rect) {
        let Self { flips, angle, .. } = *self;
        let area = self.area.translated(self.center_shift());
        let size = area.size();
        let mut form =
            Form { size, angle, has_source: true, has_size: true, flip_x: flips.x, flip_y: flips.y, ..Form::PLAIN };
        if flips.diagonal {
            // The diagonal flip comes first. With the others it makes a quarter turn of a flipped tile.
            form = Form { angle: angle + FRAC_PI_2, flip_x: flips.y, flip_y: !flips.x, ..form };
        }
        if form.angle == 0.0 {
            return (area.top_left(), form, area);
        }
        (area.center(), Form { anchor: Vec2::splat(0.5), ..form }, area.grown(size.max_element() / 2.0))
    }
}
