//! Polylines and polygons. Their pieces share edges, so that a translucent one is even.

use super::{Canvas, oval::Oval};
use crate::graphics::{
    Color, Gradient,
    batch::Batch,
    gradient::PlacedGradient,
    quad::{FEATHER, Quad, mode},
};
use glam::{Affine2, Vec2};

/// A corner whose point would reach further than this many half thicknesses is cut off.
const MITER_LIMIT: f32 = 4.0;

#[derive(Default)]
pub(super) struct Scratch {
    pub points: Vec<Vec2>,
    triangulator: earcut::Earcut<f32>,
    triangles: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Outline<'a> {
    Points(&'a [Vec2]),
    Oval(Oval),
}

#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub color: Color,
    pub gradient: Option<&'a Gradient>,
}

impl<'a> Brush<'a> {
    fn dipped(self, to_pixels: Affine2, opacity: f32) -> Ink<'a> {
        let color = self.color.with_alpha(self.color.a * opacity).packed();
        Ink { color, gradient: self.gradient.map(|gradient| gradient.under(to_pixels)) }
    }
}

/// A brush, ready for pieces whose corners are in pixels.
struct Ink<'a> {
    color: [u8; 4],
    gradient: Option<PlacedGradient<'a>>,
}

impl Ink<'_> {
    fn push(&self, batch: &mut Batch, corners: [Vec2; 4], mode: u32, values: [f32; 2]) {
        let quad = Quad::with_corners(corners, self.color, mode, values);
        match &self.gradient {
            Some(gradient) => gradient.push(batch, quad),
            None => batch.push(quad),
        }
    }

    fn solid(&self, batch: &mut Batch, [first, second, third]: [Vec2; 3]) {
        self.push(batch, [first, second, third, third], mode::RAMP, [1.0, 1.0]);
    }

    /// It fades out from the first two corners to the others.
    fn fringe(&self, batch: &mut Batch, corners: [Vec2; 4]) {
        self.push(batch, corners, mode::RAMP, [1.0, 0.0]);
    }
}

impl Canvas {
    /// Draws connected lines through the points, one pixel thick unless told otherwise.
    pub fn polyline<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> DrawPolyline<'a> {
        DrawPolyline { canvas: self, points, brush: Brush { color, gradient: None }, thickness: 1.0 }
    }

    /// Draws a filled polygon. It may be concave and run either way round, but its edges should not cross.
    pub fn polygon<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> DrawPolygon<'a> {
        DrawPolygon::new(self, Outline::Points(points), color)
    }

    pub(crate) fn transform_to_pixels(&self) -> Affine2 {
        self.state.matrix
    }

    pub(crate) fn fill_pieces(
        &mut self,
        solid: &[[Vec2; 3]],
        fringe: &[[Vec2; 4]],
        to_pixels: Affine2,
        color: Color,
        gradient: Option<&Gradient>,
    ) {
        let ink = Brush { color, gradient }.dipped(self.state.matrix, 1.0);
        for corners in solid {
            ink.solid(&mut self.batch, corners.map(|corner| to_pixels.transform_point2(corner)));
        }
        for corners in fringe {
            ink.fringe(&mut self.batch, corners.map(|corner| to_pixels.transform_point2(corner)));
        }
    }

    /// Puts the points into the scratch buffer, in pixels, without those that repeat the one before.
    pub(super) fn trace(&mut self, points: impl Iterator<Item = Vec2>, closed: bool) {
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-6;
        let traced = &mut self.path.points;
        traced.clear();
        traced.extend(points.map(|point| self.state.matrix.transform_point2(point)).filter(|point| point.is_finite()));
        traced.dedup_by(|a, b| same(*a, *b));
        if closed && traced.len() > 1 && same(traced[0], traced[traced.len() - 1]) {
            traced.pop();
        }
    }

    fn trace_outline(&mut self, outline: Outline, thickness: f32, closed: bool) {
        let longer_axis = self.state.matrix.x_axis.length().max(self.state.matrix.y_axis.length());
        match outline {
            Outline::Points(points) => self.trace(points.iter().copied(), closed),
            Outline::Oval(oval) => self.trace(oval.points(longer_axis, thickness), closed),
        }
    }

    pub(super) fn stroke(&mut self, outline: Outline, brush: Brush, thickness: f32, closed: bool) {
        let pixels = thickness * self.state.scale;
        if !(pixels > 0.0 && pixels.is_finite()) {
            return;
        }
        self.trace_outline(outline, thickness, closed);
        let points = &mut self.path.points;
        let count = points.len();
        if count < 2 {
            return;
        }
        let closed = closed && count > 2;
        let ink = brush.dipped(self.state.matrix, pixels.min(1.0));
        let half = pixels.max(1.0) * 0.5;
        let reach = half + FEATHER;
        if !closed {
            // Each end gives up half a pixel, for a fringe of one.
            for (end, next) in [(0, 1), (count - 1, count - 2)] {
                let (outwards, length) = (points[end] - points[next]).normalize_and_length();
                points[end] -= outwards * FEATHER.min(length * 0.49);
                let [left, right] = [-half, half].map(|side| points[end] + outwards.perp() * side);
                ink.fringe(&mut self.batch, [left, right, right + outwards, left + outwards]);
            }
        }
        let segments = if closed { count } else { count - 1 };
        let normal = |segment: usize| edge_normal(points, segment);
        for segment in 0..segments {
            let own = normal(segment);
            let joint = |other: Option<usize>| other.and_then(|other| miter(own, normal(other))).unwrap_or(own) * reach;
            let start = joint((closed || segment > 0).then(|| (segment + count - 1) % count));
            let end = joint((closed || segment + 1 < segments).then(|| (segment + 1) % count));
            let (a, b) = (points[segment], points[(segment + 1) % count]);
            ink.push(&mut self.batch, [a - start, b - end, b + end, a + start], mode::STRIP, [half, half]);
        }
    }

    fn fill(&mut self, outline: Outline, brush: Brush) {
        self.trace_outline(outline, 0.0, true);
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
        let ink = brush.dipped(self.state.matrix, 1.0);
        triangulator.earcut(points.iter().map(Vec2::to_array), &[], triangles);
        for triangle in triangles.as_chunks::<3>().0 {
            ink.solid(&mut self.batch, triangle.map(|corner| points[corner as usize] + inwards(corner as usize)));
        }
        for corner in 0..count {
            let next = (corner + 1) % count;
            let (a, b, a_in, b_in) = (points[corner], points[next], inwards(corner), inwards(next));
            ink.fringe(&mut self.batch, [a + a_in, b + b_in, b - b_in, a - a_in]);
        }
    }
}

fn edge_normal(points: &[Vec2], edge: usize) -> Vec2 {
    (points[(edge + 1) % points.len()] - points[edge]).normalize_or_zero().perp()
}

/// The offset that lies one unit from both edges, unless the corner is too sharp.
#[inline]
pub(super) fn miter(a: Vec2, b: Vec2) -> Option<Vec2> {
    let agreement = 1.0 + a.dot(b);
    (agreement > 2.0 / (MITER_LIMIT * MITER_LIMIT)).then(|| (a + b) / agreement)
}

/// The options of [`Canvas::polyline`]. The lines are drawn when this is dropped.
pub struct DrawPolyline<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    brush: Brush<'a>,
    thickness: f32,
}

impl<'a> DrawPolyline<'a> {
    /// How thick the lines are.
    pub fn thickness(mut self, thickness: f32) -> Self {
        self.thickness = thickness;
        self
    }

    /// Paints them with a gradient, which their colour tints.
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.brush.gradient = Some(gradient);
        self
    }
}

impl Drop for DrawPolyline<'_> {
    fn drop(&mut self) {
        self.canvas.stroke(Outline::Points(self.points), self.brush, self.thickness, false);
    }
}

/// The options of [`Canvas::polygon`], [`Canvas::ellipse`] and [`Canvas::pie`]. The shape is drawn when this is dropped.
pub struct DrawPolygon<'a> {
    canvas: &'a mut Canvas,
    shape: Outline<'a>,
    brush: Brush<'a>,
    outline: Option<f32>,
}

impl<'a> DrawPolygon<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, shape: Outline<'a>, color: Color) -> Self {
        Self { canvas, shape, brush: Brush { color, gradient: None }, outline: None }
    }

    /// Draws only a line of this thickness, centred on the edge.
    pub fn outline(mut self, thickness: f32) -> Self {
        self.outline = Some(thickness);
        self
    }

    /// Paints it with a gradient, which its colour tints.
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.brush.gradient = Some(gradient);
        self
    }
}

impl Drop for DrawPolygon<'_> {
    fn drop(&mut self) {
        match self.outline {
            Some(thickness) => self.canvas.stroke(self.shape, self.brush, thickness, true),
            None => self.canvas.fill(self.shape, self.brush),
        }
    }
}

opaque_debug!(DrawPolygon<'a>, DrawPolyline<'a>);
