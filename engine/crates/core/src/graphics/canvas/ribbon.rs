//! Strips that run through points, and change their width and colour on the way.

use super::{
    Canvas,
    path::{edge_normal, miter},
};
use crate::graphics::{
    Color, Rect, Texture,
    quad::{Extra, FEATHER, Quad, mode},
};
use glam::{Vec2, Vec4};

/// A textured piece is drawn as if its narrower end were further away, which keeps lines on it straight. Beyond this
/// factor, that would squeeze the texture too much.
const MOST_NARROWING: f32 = 3.0;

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

/// A ribbon where it passes a point.
#[derive(Clone, Copy)]
struct Rung {
    /// On the texture's top edge, and on its bottom one.
    ends: [Vec2; 2],
    half_width: f32,
    color: [u8; 4],
    /// From 0 at the first point to 1 at the last.
    share: f32,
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

    fn rung(&self, point: Vec2, normal: Vec2, share: f32) -> Rung {
        let [first, last] = self.widths.map(|width| width * self.canvas.state.scale * 0.5);
        let [near, far] = self.colors.map(Color::premultiplied).map(|Color { r, g, b, a }| Vec4::new(r, g, b, a));
        let mut half_width = (first + (last - first) * share).max(0.0);
        let mut color = near.lerp(far, share);
        let mut reach = half_width;
        if self.texture.is_none() {
            // What is thinner than a pixel is drawn a pixel thick, and fainter.
            color *= (half_width * 2.0).min(1.0);
            half_width = half_width.max(0.5);
            reach = half_width + FEATHER;
        }
        let color = Color::rgba(color.x, color.y, color.z, color.w).to_rgba8();
        Rung { ends: [point - normal * reach, point + normal * reach], half_width, color, share }
    }

    fn push(&mut self, start: Rung, end: Rung, part: Option<([f32; 4], u32)>) {
        let corners = [start.ends[0], end.ends[0], end.ends[1], start.ends[1]];
        let mut extra = Extra { flash: end.color, ..Extra::NONE };
        let mut mode = mode::STRIP;
        if let Some(([left, top, right, bottom], textured)) = part {
            let across = |rung: Rung| left + (right - left) * rung.share;
            let depth =
                ((start.half_width + 1e-3) / (end.half_width + 1e-3)).clamp(1.0 / MOST_NARROWING, MOST_NARROWING);
            extra.values = [across(start), top, across(end), bottom];
            extra.brightness = [depth, depth, 1.0];
            mode = textured;
        }
        let quad = Quad::with_corners(corners, start.color, mode | mode::WARPED, [start.half_width, end.half_width]);
        self.canvas.batch.push_with(quad, extra);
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
        self.canvas.trace(self.points.iter().copied(), false);
        let points = std::mem::take(&mut self.canvas.path.points);
        let part = self.texture.and_then(|texture| self.part_of(texture));
        let can_show = part.is_some() == self.texture.is_some() && self.widths.iter().all(|width| width.is_finite());
        if points.len() > 1 && can_show {
            self.canvas.batch.lengthen_for(points.len());
            let length: f32 = points.array_windows().map(|[one, next]| one.distance(*next)).sum();
            let handedness = self.canvas.state.matrix.matrix2.determinant().signum();
            let mut before = edge_normal(&points, 0);
            let mut start = self.rung(points[0], before * handedness, 0.0);
            let mut walked = 0.0;
            for index in 1..points.len() {
                let after = if index + 1 < points.len() { edge_normal(&points, index) } else { before };
                let normal = miter(before, after).unwrap_or(before);
                walked += points[index].distance(points[index - 1]);
                let end = self.rung(points[index], normal * handedness, walked / length);
                self.push(start, end, part);
                // Where it turns back on itself, the next piece starts afresh.
                start = match miter(before, after) {
                    Some(_) => end,
                    None => self.rung(points[index], after * handedness, end.share),
                };
                before = after;
            }
        }
        self.canvas.path.points = points;
    }
}

opaque_debug!(DrawRibbon<'a>);
