//! Lays frames of one size out in a picture.

use crate::sheets::SheetFrame;
use engine::{
    Result,
    graphics::{Color, Image, Rect},
    plugin::graphics::ImagePixels,
};
use glam::{UVec2, uvec2};
use std::time::Duration;

pub(super) struct Grid {
    pub image: Image,
    pub frames: Vec<SheetFrame>,
    columns: u32,
}

impl Grid {
    /// The columns and rows that are nearest to a square. Fails if the picture would be too large.
    pub fn shape(count: usize, size: UVec2) -> Result<UVec2> {
        let rough = (count as f64 * f64::from(size.y) / f64::from(size.x.max(1))).sqrt() as u32;
        let columns = rough.clamp(1, count.max(1) as u32);
        let shape = uvec2(columns, (count as u32).div_ceil(columns));
        let whole = size.saturating_mul(shape);
        Image::checked_area(whole.x, whole.y)
            .map(|_| shape)
            .map_err(|error| error.context(format_args!("with {count} frames")))
    }

    pub fn new(count: usize, size: UVec2) -> Result<Self> {
        let shape = Self::shape(count, size)?;
        Ok(Self { image: Image::new(size * shape, Color::TRANSPARENT)?, frames: Vec::new(), columns: shape.x })
    }

    pub fn push(&mut self, frame: &Image, duration: Duration) {
        let index = self.frames.len() as u32;
        let (corner, stride) =
            (uvec2(index % self.columns, index / self.columns) * frame.size(), self.image.width() as usize);
        for (row, y) in frame.rows().zip(corner.y as usize..) {
            self.image.rgba_mut().as_chunks_mut().0[y * stride + corner.x as usize..][..row.len()].copy_from_slice(row);
        }
        self.frames.push(SheetFrame::new(Rect::from_top_left(corner.as_vec2(), frame.size().as_vec2()), duration));
    }
}
