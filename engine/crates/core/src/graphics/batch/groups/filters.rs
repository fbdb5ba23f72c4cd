//! Makes a blurred or a widened picture from another.

use super::{Groups, Picture, pages::Work};
use crate::{Result, graphics::batch::Batch};
use glam::{UVec2, Vec2};

/// A wider blur is made from a picture with fewer pixels, so its cost does not grow.
const WIDEST_DIRECT_BLUR: f32 = 4.0;
/// In pixels. Up to this width, every pixel in reach of an outline is read.
const WIDEST_DISC: f32 = 3.0;

/// As `filters.glsl` numbers them.
#[derive(Clone, Copy)]
enum Filter {
    Blur,
    Disc,
    Circle,
}

/// How many pixels a blur spreads a picture by.
pub(in crate::graphics) fn blur_reach(radius: f32) -> i32 {
    (radius * 3.0).ceil() as i32
}

/// How many pixels each way a blur takes for one. If a picture's edges lie on that grid, it does not shimmer as it moves.
pub(in crate::graphics) fn grid_of_blur(radius: f32) -> u32 {
    ((radius / WIDEST_DIRECT_BLUR).ceil() as u32).next_power_of_two()
}

impl Groups {
    /// `radius` is the standard deviation, in pixels. Beyond its edges the picture is taken to go on as it is there.
    pub fn blurred(&mut self, batch: &Batch, picture: &Picture, radius: f32) -> Result<Picture> {
        let mut picture = picture.clone();
        if radius == 0.0 {
            return Ok(picture);
        }
        let grid = grid_of_blur(radius);
        for _ in 0..grid.ilog2() {
            let half = (picture.slot.size() + 1) / 2;
            picture = self.filtered(batch, picture, half, Filter::Blur, Vec2::ZERO, 0.0)?;
        }
        // Shrinking it and stretching it again blur it too, by half a pixel of the small picture.
        let rest = if grid == 1 { radius } else { ((radius / grid as f32).powi(2) - 0.25).sqrt() };
        let size = picture.slot.size();
        let across = self.filtered(batch, picture, size, Filter::Blur, Vec2::X, rest)?;
        self.filtered(batch, across, size, Filter::Blur, Vec2::Y, rest)
    }

    /// The shape of a picture, with its edge moved out by `width` pixels.
    pub fn widened(&mut self, batch: &Batch, picture: &Picture, width: f32) -> Result<Picture> {
        let size = picture.slot.size();
        let mut reached = width.min(WIDEST_DISC);
        let mut picture = self.filtered(batch, picture.clone(), size, Filter::Disc, Vec2::ZERO, reached)?;
        // Each further pass reads only a circle, which must not be so wide that the thinnest line so far slips through.
        while width - reached > 0.01 {
            let step = (width - reached).min((1.7 * reached).floor());
            picture = self.filtered(batch, picture, size, Filter::Circle, Vec2::ZERO, step)?;
            reached += step;
        }
        Ok(picture)
    }

    fn filtered(
        &mut self,
        batch: &Batch,
        picture: Picture,
        size: UVec2,
        filter: Filter,
        direction: Vec2,
        radius: f32,
    ) -> Result<Picture> {
        let area = picture.area;
        let values = [direction.x, direction.y, radius, f32::from(filter as u8)];
        self.pages.add(batch, &self.pool, Work::Filter(picture, values), size, area)
    }
}
