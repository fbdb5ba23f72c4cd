//! Smooth curves through points: centripetal Catmull-Rom splines, which make no loops between two of them.

use crate::VectorPath;
use glam::Vec2;

impl VectorPath {
    /// A smooth curve through the points.
    pub fn spline(points: &[Vec2]) -> Self {
        let points = distinct(points);
        let ([first, second, ..], [.., last_but_one, last]) = (&points[..], &points[..]) else {
            return Self::polyline(&points);
        };
        through(&[&[first * 2.0 - second], &points[..], &[last * 2.0 - last_but_one]].concat())
    }

    /// A smooth loop through the points.
    pub fn closed_spline(points: &[Vec2]) -> Self {
        let mut points = distinct(points);
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let [first, second, .., last] = points[..] else { return Self::polyline(&points).close() };
        through(&[&[last], &points[..], &[first, second]].concat()).close()
    }
}

fn distinct(points: &[Vec2]) -> Vec<Vec2> {
    let mut points = Vec::from_iter(points.iter().copied().filter(|point| point.is_finite()));
    points.dedup_by(|one, other| one.distance(*other) == 0.0);
    points
}

/// From the second point to the last but one.
fn through(points: &[Vec2]) -> VectorPath {
    points.array_windows().fold(VectorPath::starting_at(points[1]), |path, &[before, from, to, after]| {
        path.cubic_to(handle(before, from, to), handle(after, to, from), to)
    })
}

/// That at `point`, for the piece that leads to `next`.
fn handle(other: Vec2, point: Vec2, next: Vec2) -> Vec2 {
    let behind = other.distance(point).sqrt();
    let ahead = point.distance(next).sqrt();
    let velocity = ((point - other) * (ahead / behind) + (next - point) * (behind / ahead)) / (behind + ahead);
    point + velocity * ahead / 3.0
}
