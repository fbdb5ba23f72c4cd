//! Measuring a path, and finding places on it.

use crate::{
    VectorPath,
    cubic::Cubic,
    measure::{Leg, Measure},
};
use engine::graphics::Rect;
use engine_kit::collision::Area;
use glam::Vec2;
use std::ops::Range;

/// Measuring and walking. A distance counts from the start, through one contour after another.
impl VectorPath {
    fn measure(&self) -> &Measure {
        self.0.measure.get_or_init(|| Measure::of(&self.0.contours))
    }

    /// How long it is.
    pub fn length(&self) -> f32 {
        self.measure().length()
    }

    /// The point at a distance along it. Distances go round a closed path, and stop at the ends of any other.
    pub fn point_at(&self, distance: f32) -> Vec2 {
        let start = || self.0.contours.first().map_or(Vec2::ZERO, |contour| contour.start);
        self.place_at(distance).map_or_else(start, |(curve, t)| curve.point_at(t))
    }

    /// The way that it runs there, with a length of 1. `to_angle` makes a rotation of that.
    pub fn direction_at(&self, distance: f32) -> Vec2 {
        self.place_at(distance).and_then(|(curve, t)| curve.direction_at(t)).unwrap_or(Vec2::X)
    }

    fn place_at(&self, distance: f32) -> Option<(Cubic, f32)> {
        let goes_round = matches!(&self.0.contours[..], [only] if only.is_closed);
        let distance = if goes_round { distance.rem_euclid(self.length()) } else { distance };
        self.measure().leg_at(distance).map(|leg| (leg.curve, leg.t_at(distance)))
    }

    /// The distance along it at which it comes nearest to a point.
    pub fn distance_nearest_to(&self, point: Vec2) -> f32 {
        let chords = self.measure().legs.iter().flat_map(|leg| leg.lines().zip(leg.distances.array_windows()));
        let candidates = chords.map(|([from, to], &[start, end])| {
            let share =
                ((point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            (point.distance_squared(from.lerp(to, share)), start + (end - start) * share)
        });
        candidates.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(0.0, |(_, distance)| distance)
    }

    /// Points at equal distances from its start to its end, as for a [ribbon](engine::graphics::Canvas::ribbon).
    pub fn points(&self, count: usize) -> Vec<Vec2> {
        let gaps = count.saturating_sub(1).max(1) as f32;
        (0..count).map(|number| self.point_at(self.length() * (number as f32 / gaps))).collect()
    }

    /// What lies between two distances, as for a line that draws itself.
    #[must_use]
    pub fn part(&self, distances: Range<f32>) -> Self {
        Self::of(if distances.is_empty() { Vec::new() } else { self.measure().part(distances) })
    }

    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let start = self.point_at(0.0);
        let points = self.measure().legs.iter().flat_map(Leg::lines).flatten();
        let [min, max] = points.fold([start; 2], |[min, max], point| [min.min(point), max.max(point)]);
        Rect::from_corners(min, max)
    }

    /// Whether a point lies in what [`fill_path`](crate::DrawPaths::fill_path) fills.
    pub fn contains(&self, point: Vec2) -> bool {
        let winding_of = |[from, to]: [Vec2; 2]| {
            let side = (to - from).perp_dot(point - from);
            match (from.y <= point.y, to.y <= point.y) {
                (true, false) => i32::from(side > 0.0),
                (false, true) => -i32::from(side < 0.0),
                _ => 0,
            }
        };
        let contours = self.measure().legs.chunk_by(|one, next| one.contour == next.contour);
        let closing = contours.map(|legs| [legs[legs.len() - 1].curve.0[3], legs[0].curve.0[0]]);
        self.measure().legs.iter().flat_map(Leg::lines).chain(closing).map(winding_of).sum::<i32>() != 0
    }
}

impl Area for VectorPath {
    fn contains_point(&self, point: Vec2) -> bool {
        self.contains(point)
    }
}
