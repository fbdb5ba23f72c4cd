//! Lines, rectangles and circles: each is a rounded box, and one quad.

use super::{Canvas, CanvasState};
use crate::graphics::{
    Color, Gradient, Rect,
    gradient::push_with_corners,
    quad::{FEATHER, FILLED, Quad, mode},
};
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};

impl Canvas {
    /// Draws a line, one pixel thick unless told otherwise.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> DrawLine<'_> {
        DrawLine { canvas: self, from, to, color, thickness: 1.0, round: false, finish: draw_line }
    }

    /// Draws a filled rectangle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rect(&mut self, rect: Rect, color: Color) -> DrawShape<'_> {
        let shape = RoundedBox::new(rect.center(), rect.size().abs() * 0.5, 0.0, color);
        DrawShape { canvas: self, shape, paint: Paint::Even, finish: draw_shape }
    }

    /// Draws a filled circle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> DrawShape<'_> {
        let shape = RoundedBox::new(center, Vec2::splat(radius), radius, color);
        DrawShape { canvas: self, shape, paint: Paint::Even, finish: draw_shape }
    }

    #[inline(always)]
    fn rounded_box(&mut self, shape: RoundedBox) {
        self.batch.ensure_room();
        if let Some(quad) = shape.placed(&self.state) {
            self.batch.push_into_room(quad);
        }
    }
}

/// Half a pixel, as a half size.
const THINNEST: f32 = 0.5;

#[derive(Clone, Copy)]
struct RoundedBox {
    center: Vec2,
    half_size: Vec2,
    facing: Option<Vec2>,
    radius: f32,
    outline: Option<f32>,
    /// As a vector, which the compiler keeps whole. Four floats it may pack with their neighbours, through memory.
    color: Vec4,
}

impl RoundedBox {
    #[inline]
    fn new(center: Vec2, half_size: Vec2, radius: f32, color: Color) -> Self {
        Self { center, half_size, facing: None, radius, outline: None, color: vec4(color.r, color.g, color.b, color.a) }
    }

    /// `None` if it has no size.
    #[inline(always)]
    fn placed(mut self, state: &CanvasState) -> Option<Quad> {
        let mut half_size = self.half_size * state.scale;
        if !half_size.cmpge(Vec2::splat(THINNEST)).all() {
            std::hint::cold_path();
            if !half_size.cmpgt(Vec2::ZERO).all() {
                return None;
            }
            // What is thinner than a pixel is drawn a pixel thick, and fainter.
            let drawn = half_size.max(Vec2::splat(THINNEST));
            self.color *= vec4(1.0, 1.0, 1.0, (half_size / drawn).element_product());
            half_size = drawn;
        }
        Some(self.quad(state, half_size))
    }

    /// `half_size` is in pixels.
    #[inline(always)]
    fn quad(self, state: &CanvasState, half_size: Vec2) -> Quad {
        let axes = Vec4::from_array(state.matrix.matrix2.to_cols_array());
        let turn = |facing: Vec2| axes * facing.x + axes.zwxy() * vec4(1.0, 1.0, -1.0, -1.0) * facing.y;
        let turned = self.facing.map_or(axes, turn);
        let reach = turned * (half_size.xxyy() + FEATHER) / state.scale;
        let offset = axes * self.center.xxyy() - reach;
        let (origin, sides) = (offset + offset.zwzw() + state.shifts[1], reach + reach);
        let shorter = if half_size.x < half_size.y { half_size.x } else { half_size.y };
        let radius =
            at_least_zero(if self.radius * state.scale < shorter { self.radius * state.scale } else { shorter });
        let outline = self.outline.map_or(FILLED, |outline| at_least_zero(outline) * state.scale);
        let [r, g, b, a] = self.color.to_array();
        let (color, data) = (Color { r, g, b, a }.packed(), [half_size.x, half_size.y, radius, outline]);
        Quad { origin: origin.xy(), color, mode: mode::BOX, across: sides.xy(), down: sides.zw(), data }
    }
}

/// One instruction, where `max` takes five.
#[inline(always)]
fn at_least_zero(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

/// The options of [`Canvas::rect`] and [`Canvas::circle`]. The shape is drawn when this is dropped.
pub struct DrawShape<'a> {
    canvas: &'a mut Canvas,
    shape: RoundedBox,
    paint: Paint<'a>,
    finish: fn(&mut DrawShape<'_>),
}

#[derive(Clone, Copy)]
enum Paint<'a> {
    Even,
    Gradient(&'a Gradient),
    Corners([Color; 4]),
}

impl<'a> DrawShape<'a> {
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
        self.shape.facing = Some(Vec2::from_angle(angle));
        self
    }

    /// Paints it with a gradient, which its colour tints. The gradient does not follow its [`rotation`](Self::rotation).
    #[inline]
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.paint = Paint::Gradient(gradient);
        self.finish = draw_painted_shape;
        self
    }

    /// Gives each corner a colour, clockwise from the top left. Its own colour tints them.
    #[inline]
    pub fn corner_colors(mut self, colors: [Color; 4]) -> Self {
        self.paint = Paint::Corners(colors);
        self.finish = draw_painted_shape;
        self
    }
}

impl Drop for DrawShape<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.finish)(self);
    }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn draw_shape(call: &mut DrawShape<'_>) {
    call.canvas.rounded_box(call.shape);
}

fn draw_painted_shape(call: &mut DrawShape<'_>) {
    let Canvas { batch, state, .. } = &mut *call.canvas;
    let Some(quad) = call.shape.placed(state) else { return };
    match call.paint {
        Paint::Even => batch.push(quad),
        Paint::Gradient(gradient) => gradient.under(state.matrix).push(batch, quad),
        Paint::Corners(colors) => push_with_corners(batch, quad, colors),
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
    finish: fn(&mut DrawLine<'_>),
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
    #[inline(always)]
    fn drop(&mut self) {
        (self.finish)(self);
    }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn draw_line(call: &mut DrawLine<'_>) {
    let (facing, length) = (call.to - call.from).normalize_and_length();
    let radius = if call.round { call.thickness * 0.5 } else { 0.0 };
    let half_size = vec2(length * 0.5 + radius, call.thickness * 0.5);
    let shape = RoundedBox::new(call.from.midpoint(call.to), half_size, radius, call.color);
    call.canvas.rounded_box(RoundedBox { facing: Some(facing), ..shape });
}

opaque_debug!(DrawLine<'a>, DrawShape<'a>);
