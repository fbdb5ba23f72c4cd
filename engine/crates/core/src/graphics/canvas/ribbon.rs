//! The call that draws a ribbon, and its options.

use super::{Canvas, strip::Strip};
use crate::graphics::{Color, Rect, Texture, quad::mode};
use glam::{Vec2, Vec4};

impl Canvas {
    /// Draws a strip through the points, which can narrow, fade and carry a texture. For what a moving thing leaves
    /// behind, `kit::Trail` keeps the points.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn draw_whip(canvas: &mut Canvas, joints: &[Vec2], leather: &Texture) {
    ///     canvas.ribbon(joints, 12.0, Color::WHITE).end_width(2.0).texture(leather);
    /// }
    /// ```
    pub fn ribbon<'a>(&'a mut self, points: &'a [Vec2], width: f32, color: Color) -> DrawRibbon<'a> {
        DrawRibbon { canvas: self, points, widths: [width; 2], colors: [color; 2], texture: None, source: None }
    }
}

/// The options of [`Canvas::ribbon`]. The ribbon is drawn when this is dropped.
pub struct DrawRibbon<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    widths: [f32; 2],
    colors: [Color; 2],
    texture: Option<&'a Texture>,
    source: Option<Rect>,
}

impl<'a> DrawRibbon<'a> {
    /// Its width at the last point. It changes evenly along its length.
    pub fn end_width(mut self, width: f32) -> Self {
        self.widths[1] = width;
        self
    }

    /// Its colour at the last point.
    pub fn end_color(mut self, color: Color) -> Self {
        self.colors[1] = color;
        self
    }

    /// Stretches a texture along it, with the left edge at the first point. The colour tints it.
    pub fn texture(mut self, texture: &'a Texture) -> Self {
        self.texture = Some(texture);
        self
    }

    /// Takes only this part of the texture. On one that [repeats](crate::graphics::Wrap), a wider part tiles it, and
    /// a moving one scrolls it.
    pub fn source(mut self, source: Rect) -> Self {
        self.source = Some(source);
        self
    }

    /// Each piece would be kept inside its own sliver of the texture, so the whole keeps away from the edges instead.
    fn part_of(&mut self, texture: &Texture) -> Option<([f32; 4], u32)> {
        let (uv, mode) = self.canvas.part_of(texture, self.source)?;
        if mode & mode::CLAMPED == 0 {
            return Some((uv, mode));
        }
        let inner = self.source.map(|source| source.grown(-0.5));
        self.canvas.part_of(texture, inner).map(|(uv, mode)| (uv, mode & !mode::CLAMPED))
    }
}

impl Drop for DrawRibbon<'_> {
    fn drop(&mut self) {
        let part = self.texture.and_then(|texture| self.part_of(texture));
        if part.is_some() != self.texture.is_some() || !self.widths.iter().all(|width| width.is_finite()) {
            return;
        }
        self.canvas.trace(self.points.iter().copied(), false);
        let Canvas { batch, state, path, .. } = &mut *self.canvas;
        let strip = Strip {
            half_widths: self.widths.map(|width| width * state.scale * 0.5),
            colors: self.colors.map(Color::premultiplied).map(|Color { r, g, b, a }| Vec4::new(r, g, b, a)),
            part,
            handedness: state.matrix.matrix2.determinant().signum(),
        };
        strip.push(batch, &path.points);
    }
}

opaque_debug!(DrawRibbon<'a>);
