//! Polylines and polygons. Their pieces share edges, so that a translucent one is even.

use super::Canvas;
use crate::graphics::{
    Color,
    batch::Batch,
    quad::{FEATHER, Quad, mode},
};
use glam::Vec2;

/// A corner whose point would reach further than this many half thicknesses is cut off.
const MITER_LIMIT: f32 = 4.0;

#[derive(Default)]
pub(super) struct Scratch {
    points: Vec<Vec2>,
    triangulator: earcut::Earcut<f32>,
    triangles: Vec<u32>,
}

impl Canvas {
    /// Draws connected lines through the points, one pixel thick unless told otherwise.
    pub fn polyline<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> DrawPolyline<'a> {
        DrawPolyline { canvas: self, points, color, thickness: 1.0 }
    }

    /// Draws a filled polygon. It may be concave and run either way round, but its edges should not cross.
    pub fn polygon<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> DrawPolygon<'a> {
        DrawPolygon { canvas: self, points, color, outline: None }
    }

    /// Puts the points into the scratch buffer, in pixels, without those that repeat the one before.
    fn trace(&mut self, points: &[Vec2], closed: bool) {
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-6;
        let traced = &mut self.path.points;
        traced.clear();
        traced.extend(points.iter().map(|&point| self.state.matrix.transform_point2(point)).filter(|p| p.is_finite()));
        traced.dedup_by(|a, b| same(*a, *b));
        if closed && traced.len() > 1 && same(traced[0], traced[traced.len() - 1]) {
            traced.pop();
        }
    }

    fn stroke(&mut self, points: &[Vec2], color: Color, thickness: f32, closed: bool) {
        self.trace(points, closed);
        let (points, pixels) = (&self.path.points, thickness * self.state.scale);
        let count = points.len();
        if count < 2 || pixels <= 0.0 {
            return;
        }
        let closed = closed && count > 2;
        let (half, color) = (pixels.max(1.0) * 0.5, color.with_alpha(color.a * pixels.min(1.0)).packed());
        let reach = half + FEATHER;
        let segments = if closed { count } else { count - 1 };
        let normal = |segment: usize| edge_normal(points, segment);
        for segment in 0..segments {
            let own = normal(segment);
            let joint = |other: Option<usize>| other.and_then(|other| miter(own, normal(other))).unwrap_or(own) * reach;
            let start = joint((closed || segment > 0).then(|| (segment + count - 1) % count));
            let end = joint((closed || segment + 1 < segments).then(|| (segment + 1) % count));
            let (a, b) = (points[segment], points[(segment + 1) % count]);
            push(&mut self.batch, [a - start, b - end, b + end, a + start], color, mode::STRIP, [half, 0.0]);
        }
    }

    fn fill(&mut self, points: &[Vec2], color: Color) {
        self.trace(points, true);
        let Scratch { points, triangulator, triangles } = &mut self.path;
        let count = points.len();
        if count < 3 {
            return;
        }
        let area: f32 = (1..count - 1).map(|i| (points[i] - points[0]).perp_dot(points[i + 1] - points[0])).sum();
        if area == 0.0 {
            return;
        }
        // A solid inside, half a pixel smaller, and a fringe of one pixel that fades out.
        let inwards = |corner: usize| {
            let (before, after) = (edge_normal(points, (corner + count - 1) % count), edge_normal(points, corner));
            let offset = miter(before, after).unwrap_or_else(|| (before + after).normalize_or_zero() * MITER_LIMIT);
            offset * FEATHER * area.signum()
        };
        let color = color.packed();
        triangulator.earcut(points.iter().map(Vec2::to_array), &[], triangles);
        for triangle in triangles.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| points[corner as usize] + inwards(corner as usize));
            push(&mut self.batch, [a, b, c, c], color, mode::RAMP, [1.0, 1.0]);
        }
        for corner in 0..count {
            let next = (corner + 1) % count;
            let (a, b, a_in, b_in) = (points[corner], points[next], inwards(corner), inwards(next));
            push(&mut self.batch, [a + a_in, b + b_in, b - b_in, a - a_in], color, mode::RAMP, [1.0, 0.0]);
        }
    }
}

fn edge_normal(points: &[Vec2], edge: usize) -> Vec2 {
    (points[(edge + 1) % points.len()] - points[edge]).normalize_or_zero().perp()
}

/// The offset that lies one unit from both edges, unless the corner is too sharp.
fn miter(a: Vec2, b: Vec2) -> Option<Vec2> {
    let agreement = 1.0 + a.dot(b);
    (agreement > 2.0 / (MITER_LIMIT * MITER_LIMIT)).then(|| (a + b) / agreement)
}

fn push(batch: &mut Batch, corners: [Vec2; 4], color: [u8; 4], mode: u32, values: [f32; 2]) {
    // On a grid, the shader's `origin + side` is exactly the corner that the neighbouring piece has.
    let [origin, beside, opposite, below] = corners.map(|corner| (corner * 256.0).round() / 256.0);
    let data = [opposite.x, opposite.y, values[0], values[1]];
    batch.push(Quad { origin, color, mode, across: beside - origin, down: below - origin, data });
}

/// The options of [`Canvas::polyline`]. The lines are drawn when this is dropped.
pub struct DrawPolyline<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    color: Color,
    thickness: f32,
}

impl DrawPolyline<'_> {
    /// How thick the lines are.
    pub fn thickness(mut self, thickness: f32) -> Self {
        self.thickness = thickness;
        self
    }
}

impl Drop for DrawPolyline<'_> {
    fn drop(&mut self) {
        self.canvas.stroke(self.points, self.color, self.thickness, false);
    }
}

/// The options of [`Canvas::polygon`]. The polygon is drawn when this is dropped.
pub struct DrawPolygon<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    color: Color,
    outline: Option<f32>,
}

impl DrawPolygon<'_> {
    /// Draws only a line of this thickness, centred on the edge.
    pub fn outline(mut self, thickness: f32) -> Self {
        self.outline = Some(thickness);
        self
    }
}

impl Drop for DrawPolygon<'_> {
    fn drop(&mut self) {
        match self.outline {
            Some(thickness) => self.canvas.stroke(self.points, self.color, thickness, true),
            None => self.canvas.fill(self.points, self.color),
        }
    }
}

opaque_debug!(DrawPolygon<'a>, DrawPolyline<'a>);
