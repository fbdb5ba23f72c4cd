//! Turns a ribbon into quads.

use super::path::miter;
use crate::graphics::{
    Color,
    batch::Batch,
    quad::{Extra, FEATHER, Quad, mode},
};
use glam::{Vec2, Vec4};

/// A textured piece is drawn as if its narrower end were further away, which keeps lines on it straight. Beyond this
/// factor, that would squeeze the texture too much.
const MOST_NARROWING: f32 = 3.0;

/// In pixels. The pairs are for the first point and the last.
pub(super) struct Strip {
    pub half_widths: [f32; 2],
    /// Premultiplied.
    pub colors: [Vec4; 2],
    /// The texture coordinates, and the mode that reads them.
    pub part: Option<([f32; 4], u32)>,
    /// -1 under a transform that mirrors.
    pub handedness: f32,
}

/// A strip where it passes a point.
#[derive(Clone, Copy)]
struct Rung {
    /// On the texture's top edge, and on its bottom one.
    ends: [Vec2; 2],
    half_width: f32,
    color: [u8; 4],
    /// From 0 at the first point to 1 at the last.
    share: f32,
}

impl Strip {
    /// No two neighbouring points may be the same.
    pub fn push(&self, batch: &mut Batch, points: &[Vec2]) {
        let share_of_a_pixel = points.array_windows().map(|[one, next]| one.distance(*next)).sum::<f32>().recip();
        let mut legs = points.array_windows().map(|&[from, to]| {
            let length = from.distance(to);
            (to, (to - from).perp() * (self.handedness / length), length * share_of_a_pixel)
        });
        let Some((mut point, mut normal, mut share)) = legs.next() else { return };
        batch.lengthen_for(points.len());
        let mut start = self.rung(points[0], normal, 0.0);
        for (next_point, next_normal, next_share) in legs {
            let joint = miter(normal, next_normal);
            let end = self.rung(point, joint.unwrap_or(normal), share);
            self.push_piece(batch, start, end);
            // Where it turns back on itself, the next piece starts afresh.
            start = if joint.is_some() { end } else { self.rung(point, next_normal, share) };
            point = next_point;
            normal = next_normal;
            share += next_share;
        }
        self.push_piece(batch, start, self.rung(point, normal, 1.0));
    }

    #[inline(always)]
    fn rung(&self, point: Vec2, normal: Vec2, share: f32) -> Rung {
        let [first, last] = self.half_widths;
        let mut half_width = (first + (last - first) * share).max(0.0);
        let mut color = self.colors[0] + (self.colors[1] - self.colors[0]) * share;
        // What is thinner than a pixel is drawn a pixel thick, and fainter.
        if self.part.is_none() && half_width < 0.5 {
            color *= half_width * 2.0;
            half_width = 0.5;
        }
        let reach = normal * (half_width + if self.part.is_none() { FEATHER } else { 0.0 });
        let color = Color::rgba(color.x, color.y, color.z, color.w).to_rgba8();
        Rung { ends: [point - reach, point + reach], half_width, color, share }
    }

    #[inline(always)]
    fn push_piece(&self, batch: &mut Batch, start: Rung, end: Rung) {
        let corners = [start.ends[0], end.ends[0], end.ends[1], start.ends[1]];
        let mut extra = Extra { flash: end.color, ..Extra::NONE };
        let mut mode = mode::STRIP;
        if let Some(([left, top, right, bottom], textured)) = self.part {
            let across = |rung: Rung| left + (right - left) * rung.share;
            let narrowing = (start.half_width + 1e-3) / (end.half_width + 1e-3);
            let depth = narrowing.clamp(1.0 / MOST_NARROWING, MOST_NARROWING);
            extra.values = [across(start), top, across(end), bottom];
            extra.brightness = [depth, depth, 1.0];
            mode = textured;
        }
        let half_widths = [start.half_width, end.half_width];
        batch.push_with(Quad::with_corners(corners, start.color, mode | mode::WARPED, half_widths), extra);
    }
}
