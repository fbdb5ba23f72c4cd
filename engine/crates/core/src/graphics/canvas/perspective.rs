//! Sprites with any four corners, seen in perspective.

use super::{Canvas, sprite::tinted};
use crate::graphics::{
    Color, Rect, Texture,
    quad::{Extra, Quad, mode},
};
use glam::{Vec2, Vec2Swizzles, Vec4};

impl Canvas {
    /// Draws a texture between four corners, clockwise from its top left, as a flat picture looks when it is seen at a
    /// slant. If the corners are not those of a convex shape, it is only stretched.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn draw_card(canvas: &mut Canvas, face: &Texture, card: Rect, flipped: f32) {
    ///     canvas.perspective(face, card.tilted(vec2(flipped * std::f32::consts::PI, 0.0)));
    /// }
    /// ```
    pub fn perspective<'a>(&'a mut self, texture: &'a Texture, corners: [Vec2; 4]) -> DrawPerspective<'a> {
        DrawPerspective { canvas: self, texture, corners, source: None, tint: Color::WHITE }
    }

    /// Gives the texture coordinates of a part of a texture, or of all, and the mode that reads them.
    pub(super) fn part_of(&mut self, texture: &Texture, source: Option<Rect>) -> Option<([f32; 4], u32)> {
        let placement = self.batch.use_texture(texture).then(|| texture.0.placement.get())?;
        let (uv, mode) = source.map_or((placement.uv, placement.mode), |source| {
            let corners = Vec4::from((source.top_left(), source.bottom_right()));
            let whole = texture.size().xyxy();
            let corners = if placement.repeats { corners } else { corners.max(Vec4::ZERO).min(whole) };
            placement.part(corners, !placement.repeats, false)
        });
        Some((uv.to_array(), mode))
    }
}

/// `corners` are in pixels. `None` unless they are all numbers.
pub(super) fn in_perspective(corners: [Vec2; 4], uv: [f32; 4], color: [u8; 4], mode: u32) -> Option<(Quad, Extra)> {
    // The diagonals cross at the middle of the picture. The nearer a corner is, the longer is its half of one.
    let [first, second, third, fourth] = corners;
    let crossing = (third - first).perp_dot(fourth - second);
    let along_first = (second - first).perp_dot(fourth - second) / crossing;
    let along_second = (second - first).perp_dot(third - first) / crossing;
    let is_convex = [along_first, along_second].iter().all(|share| (0.001..0.999).contains(share));
    let depths = [1.0 - along_second, along_first, along_second].map(|depth| depth / (1.0 - along_first));
    let extra = Extra { flash: color, brightness: if is_convex { depths } else { [1.0; 3] }, values: uv };
    let quad = Quad::with_corners(corners, color, mode | mode::WARPED, [0.0; 2]);
    corners.iter().all(|corner| corner.is_finite()).then_some((quad, extra))
}

/// The options of [`Canvas::perspective`]. The sprite is drawn when this is dropped.
pub struct DrawPerspective<'a> {
    canvas: &'a mut Canvas,
    texture: &'a Texture,
    corners: [Vec2; 4],
    source: Option<Rect>,
    tint: Color,
}

impl DrawPerspective<'_> {
    /// Draws only this part of the texture, such as one cell of a sheet.
    pub fn source(mut self, source: Rect) -> Self {
        self.source = Some(source);
        self
    }

    /// Multiplies its colours and its opacity.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }
}

impl Drop for DrawPerspective<'_> {
    fn drop(&mut self) {
        let Some((uv, mode)) = self.canvas.part_of(self.texture, self.source) else { return };
        let corners = self.corners.map(|corner| self.canvas.state.matrix.transform_point2(corner));
        let color = self.tint.packed();
        if let Some((quad, extra)) = in_perspective(corners, uv, color, tinted(mode, color)) {
            self.canvas.batch.push_with(quad, extra);
        }
    }
}

opaque_debug!(DrawPerspective<'a>);
