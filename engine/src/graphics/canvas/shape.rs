//! Lines, rectangles and circles: each is a rounded box, and one quad.

use super::Canvas;
use crate::graphics::{
    Color, Rect,
    quad::{FEATHER, FILLED, Quad, mode},
};
use glam::{Vec2, vec2};

impl Canvas {
    /// Draws a line, one pixel thick unless told otherwise.
    #[inline]
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> DrawLine<'_> {
        DrawLine { canvas: self, from, to, color, thickness: 1.0, round: false }
    }

    /// Draws a filled rectangle.
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) -> DrawShape<'_> {
        DrawShape { shape: RoundedBox::new(rect.center(), rect.size().abs() * 0.5, 0.0, color), canvas: self }
    }

    /// Draws a filled circle.
    #[inline]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> DrawShape<'_> {
        DrawShape { shape: RoundedBox::new(center, Vec2::splat(radius), radius, color), canvas: self }
    }

    #[inline(always)]
    fn rounded_box(&mut self, shape: &RoundedBox) {
        let (matrix, scale) = (self.state.matrix, self.state.scale);
        let wanted = shape.half_size * scale;
        if !wanted.cmpgt(Vec2::ZERO).all() {
            return;
        }
        // What is thinner than a pixel is drawn a pixel thick, and fainter.
        let half_size = wanted.max(Vec2::splat(0.5));
        let color = shape.color.with_alpha(shape.color.a * wanted.element_product() / half_size.element_product());
        let reach = (half_size + FEATHER) / scale;
        let across = matrix.transform_vector2(shape.facing * reach.x);
        let down = matrix.transform_vector2(shape.facing.perp() * reach.y);
        let radius = (shape.radius * scale).min(half_size.min_element()).max(0.0);
        self.batch.push(Quad {
            origin: matrix.transform_point2(shape.center) - across - down,
            color: color.packed(),
            mode: mode::BOX,
            across: across * 2.0,
            down: down * 2.0,
            data: [half_size.x, half_size.y, radius, shape.outline.map_or(FILLED, |outline| outline.max(0.0) * scale)],
        });
    }
}

struct RoundedBox {
    center: Vec2,
    half_size: Vec2,
    facing: Vec2,
    radius: f32,
    outline: Option<f32>,
    color: Color,
}

impl RoundedBox {
    #[inline]
    fn new(center: Vec2, half_size: Vec2, radius: f32, color: Color) -> Self {
        Self { center, half_size, facing: Vec2::X, radius, outline: None, color }
    }
}

/// The options of [`Canvas::rect`] and [`Canvas::circle`]. The shape is drawn when this is dropped.
pub struct DrawShape<'a> {
    canvas: &'a mut Canvas,
    shape: RoundedBox,
}

impl DrawShape<'_> {
    /// Draws only a band of this thickness, inside the edge.
    #[inline]
    pub fn outline(mut self, thickness: f32) -> Self {
        self.shape.outline = Some(thickness);
        self
    }

    /// Rounds the corners.
    #[inline]
    pub fn rounded(mut self, radius: f32) -> Self {
        self.shape.radius = radius;
        self
    }

    /// Turns it clockwise about its middle, in radians.
    #[inline]
    pub fn rotation(mut self, angle: f32) -> Self {
        self.shape.facing = Vec2::from_angle(angle);
        self
    }
}

impl Drop for DrawShape<'_> {
    #[inline]
    fn drop(&mut self) {
        self.canvas.rounded_box(&self.shape);
    }
}

/// The options of [`Canvas::line`]. The line is drawn when this is dropped.
pub struct DrawLine<'a> {
    canvas: &'a mut Canvas,
    from: Vec2,
    to: Vec2,
    color: Color,
    thickness: f32,
    round: bool,
}

impl DrawLine<'_> {
    /// How thick it is.
    #[inline]
    pub fn thickness(mut self, thickness: f32) -> Self {
        self.thickness = thickness;
        self
    }

    /// Adds a half circle to each end.
    #[inline]
    pub fn round_ends(mut self) -> Self {
        self.round = true;
        self
    }
}

impl Drop for DrawLine<'_> {
    #[inline]
    fn drop(&mut self) {
        let (facing, length) = (self.to - self.from).normalize_and_length();
        let radius = if self.round { self.thickness * 0.5 } else { 0.0 };
        let half_size = vec2(length * 0.5 + radius, self.thickness * 0.5);
        let shape = RoundedBox::new(self.from.midpoint(self.to), half_size, radius, self.color);
        self.canvas.rounded_box(&RoundedBox { facing, ..shape });
    }
}

opaque_debug!(DrawLine<'a>, DrawShape<'a>);
