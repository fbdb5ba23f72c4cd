//! Colours that change from place to place.

use super::{
    Color,
    batch::Batch,
    quad::{Extra, Quad, STOP_STEPS, mode, multiplied},
};
use glam::{Affine2, Mat2, Vec2};
use std::iter::once;

/// Colours that change along a line, or outwards from a point. Beyond its ends, the colours of those go on.
///
/// Its points are in the coordinates of the drawing call that uses it, whose own colour tints it.
///
/// ```
/// # use engine::prelude::*;
/// fn draw_sky(canvas: &mut Canvas, sky: Rect) {
///     let dusk = Gradient::linear(vec2(0.0, sky.top()), vec2(0.0, sky.bottom()), Color::BLUE, Color::ORANGE);
///     canvas.rect(sky, Color::WHITE).gradient(&dusk.with_stop(0.7, Color::MAGENTA));
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gradient {
    start: Vec2,
    /// From the start to the end.
    reach: Vec2,
    is_radial: bool,
    ends: [Color; 2],
    /// In the order of their places.
    between: Vec<(f32, Color)>,
}

impl Gradient {
    /// It has one colour at `from`, and another at `to`.
    pub fn linear(from: Vec2, to: Vec2, from_color: Color, to_color: Color) -> Self {
        Self { start: from, reach: to - from, is_radial: false, ends: [from_color, to_color], between: Vec::new() }
    }

    /// It has one colour at the centre, and another on a circle around that.
    pub fn radial(center: Vec2, radius: f32, inner: Color, outer: Color) -> Self {
        let reach = Vec2::X * radius.max(0.0);
        Self { start: center, reach, is_radial: true, ends: [inner, outer], between: Vec::new() }
    }

    /// Adds a colour at a place from 0 to 1. Two at one place make a hard edge. A shape is drawn once more for each.
    #[must_use]
    pub fn with_stop(mut self, place: f32, color: Color) -> Self {
        let place = if place > 0.0 { place.min(1.0) } else { 0.0 };
        let later = self.between.partition_point(|stop| stop.0 <= place);
        self.between.insert(later, (place, color));
        self
    }

    /// Ready for quads that were placed by a transform.
    pub(super) fn under(&self, to_pixels: Affine2) -> PlacedGradient<'_> {
        let own = to_pixels * Affine2::from_cols(self.reach, self.reach.perp(), self.start);
        // One with no length shows its last colour.
        let at_end = Affine2::from_mat2_translation(Mat2::ZERO, Vec2::X);
        let from_pixels = Some(own.inverse()).filter(Affine2::is_finite).unwrap_or(at_end);
        PlacedGradient { gradient: self, from_pixels }
    }
}

pub(super) struct PlacedGradient<'a> {
    gradient: &'a Gradient,
    from_pixels: Affine2,
}

impl PlacedGradient<'_> {
    /// Adds a shape once for each two neighbouring stops. Each shows only the pixels that lie between its two.
    pub fn push(&self, batch: &mut Batch, quad: Quad) {
        let Gradient { ends: [first, last], between, is_radial, .. } = self.gradient;
        let origin = self.from_pixels.transform_point2(quad.origin);
        let values = self.from_pixels.matrix2.to_cols_array();
        let mode = quad.mode | mode::GRADIENT | if *is_radial { mode::RADIAL } else { 0 };
        let mut start = (0, *first);
        for (place, color) in between.iter().copied().chain(once((1.0, *last))) {
            let end = ((place.min(1.0) * STOP_STEPS + 0.5) as u32, color);
            if start.0 < end.0 {
                let [color, flash] = [start.1, end.1].map(|color| multiplied(color.packed(), quad.color));
                let places = (start.0 << 12 | end.0) as f32;
                let extra = Extra { flash, brightness: [origin.x, origin.y, places], values };
                batch.push_with(Quad { color, mode, ..quad }, extra);
            }
            start = end;
        }
    }
}

/// Adds a box whose corners have their own colours, clockwise from the top left.
pub(super) fn push_with_corners(batch: &mut Batch, quad: Quad, colors: [Color; 4]) {
    let colors = colors.map(Color::packed);
    let values = colors.map(|[red, green, blue, _]| u32::from_be_bytes([0, red, green, blue]) as f32);
    let opacities = |first: usize| f32::from(u16::from_be_bytes([colors[first][3], colors[first + 1][3]]));
    let extra = Extra { flash: quad.color, brightness: [opacities(0), opacities(2), 0.0], values };
    batch.push_with(Quad { mode: quad.mode | mode::GRADIENT | mode::CORNERS, ..quad }, extra);
}
