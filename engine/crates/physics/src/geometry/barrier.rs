//! The Minkowski difference of two convex pieces: the shifts by which the first would overlap the second.

use super::{Geometry, Span, outward_of, pieces::Piece};
use glam::DVec2;

/// Lengths that differ by less are the same.
const TINY: f64 = 1e-6;

/// With the edge that starts at it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    point: DVec2,
    normal: DVec2,
    length: f64,
}

/// A convex polygon, a line or a point, grown by a radius.
#[derive(Clone, Copy)]
pub(crate) struct Barrier {
    corners: Span,
    radius: f64,
    own: Piece,
    other: Piece,
}

#[derive(Clone, Copy)]
pub(crate) struct Nearest {
    /// It is negative where the pieces overlap.
    pub distance: f64,
    /// The direction out of the other piece.
    pub normal: DVec2,
}

/// The edges of a piece, in the order of their angles from 0 to a full turn. `sign` mirrors it through the origin.
fn edges_by_angle(points: &[DVec2], sign: f64) -> (DVec2, impl Iterator<Item = DVec2>) {
    let mut first = 0;
    for (index, point) in points.iter().enumerate() {
        if (sign * point.y, sign * point.x) < (sign * points[first].y, sign * points[first].x) {
            first = index;
        }
    }
    let at = move |step: usize| sign * points[(first + step) % points.len()];
    (at(0), (0..points.len()).map(move |step| at(step + 1) - at(step)).filter(|&edge| edge != DVec2::ZERO))
}

/// Positive if `one` has the smaller angle, and 0 if they point the same way.
fn lead_of(one: DVec2, other: DVec2) -> f64 {
    let is_in_second_half = |edge: DVec2| edge.y < 0.0 || (edge.y == 0.0 && edge.x < 0.0);
    match (is_in_second_half(one), is_in_second_half(other)) {
        (false, true) => 1.0,
        (true, false) => -1.0,
        _ => one.perp_dot(other),
    }
}

impl Barrier {
    pub(super) fn between(own: Piece, other: Piece, points: &[DVec2], corners: &mut Vec<Corner>) -> Self {
        let start = corners.len();
        let (own_first, own_edges) = edges_by_angle(own.points.of(points), -1.0);
        let (other_first, other_edges) = edges_by_angle(other.points.of(points), 1.0);
        let mut own_edges = own_edges.peekable();
        let mut other_edges = other_edges.peekable();
        let mut point = own_first + other_first;
        loop {
            let lead = match (own_edges.peek(), other_edges.peek()) {
                (Some(&own_edge), Some(&other_edge)) => lead_of(own_edge, other_edge),
                (Some(_), None) => 1.0,
                (None, Some(_)) => -1.0,
                (None, None) => break,
            };
            let edge = own_edges.next_if(|_| lead >= 0.0).unwrap_or_default()
                + other_edges.next_if(|_| lead <= 0.0).unwrap_or_default();
            let length = edge.length();
            corners.push(Corner { point, normal: -edge.perp() / length, length });
            point += edge;
        }
        if corners.len() == start {
            corners.push(Corner { point, normal: DVec2::NEG_Y, length: 0.0 });
        }
        Self { corners: Span { start, end: corners.len() }, radius: own.radius + other.radius, own, other }
    }

    /// For an edge of an outline: the one side that it has.
    pub fn outward(&self) -> Option<DVec2> {
        self.other.outward
    }
}

/// How far some points reach in a direction, and from where to where along the other axis they do so.
fn furthest(points: &[DVec2], direction: DVec2) -> (f64, [f64; 2]) {
    let reach = points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max);
    let mut sides = [f64::MAX, f64::MIN];
    for point in points.iter().filter(|point| point.dot(direction) > reach - TINY) {
        let side = point.dot(direction.perp());
        sides = [sides[0].min(side), sides[1].max(side)];
    }
    (reach, sides)
}

impl Geometry {
    /// How the pieces lie when the first is shifted so.
    pub fn nearest(&self, barrier: &Barrier, shift: DVec2) -> Nearest {
        let corners = barrier.corners.of(&self.corners);
        let mut best = Nearest { distance: f64::MIN, normal: DVec2::NEG_Y };
        let mut corner_offset = DVec2::MAX;
        for corner in corners {
            let offset = shift - corner.point;
            let height = offset.dot(corner.normal);
            let along = offset.dot(corner.normal.perp());
            if height >= 0.0 && along > 0.0 && along < corner.length {
                return Nearest { distance: height - barrier.radius, normal: corner.normal };
            }
            if height > best.distance {
                best = Nearest { distance: height, normal: corner.normal };
            }
            if offset.length_squared() < corner_offset.length_squared() {
                corner_offset = offset;
            }
        }
        let is_inside = corners.len() > 2 && best.distance < 0.0;
        if !is_inside {
            let distance = corner_offset.length();
            best = Nearest { distance, normal: if distance > 1e-12 { corner_offset / distance } else { best.normal } };
        }
        Nearest { distance: best.distance - barrier.radius, ..best }
    }

    /// At what fraction of `motion` the pieces come within `gap`, and the normal there. They must be further apart at
    /// `from`, and `gap` must be above 0.
    pub fn sweep(&self, barrier: &Barrier, from: DVec2, motion: DVec2, gap: f64) -> Option<(f64, DVec2)> {
        let corners = barrier.corners.of(&self.corners);
        let radius = barrier.radius + gap;
        let stays_beyond = |corner: &Corner| {
            let height = (from - corner.point).dot(corner.normal);
            height >= radius && height + motion.dot(corner.normal) >= radius
        };
        if motion == DVec2::ZERO || corners.iter().any(stays_beyond) {
            return None;
        }
        let length = motion.length();
        let direction = motion / length;
        let mut first = None;
        let mut limit = length;
        for corner in corners {
            let offset = from - corner.point;
            let closing = -direction.dot(corner.normal);
            let height = offset.dot(corner.normal) - radius;
            if closing > 0.0 && height >= -TINY && height <= closing * limit {
                let distance = height.max(0.0) / closing;
                if (0.0..=corner.length).contains(&(offset + direction * distance).dot(corner.normal.perp())) {
                    // The shape is convex, so no corner comes before a point of an edge.
                    return Some((distance / length, corner.normal));
                }
            }
            let ahead = -offset.dot(direction);
            let aside = offset.perp_dot(direction).abs();
            if ahead > 0.0 && aside <= radius {
                let distance = (ahead - ((radius - aside) * (radius + aside)).sqrt()).max(0.0);
                if distance <= limit {
                    limit = distance;
                    first = Some((distance / length, (offset + direction * distance).normalize_or(-direction)));
                }
            }
        }
        first
    }

    /// The largest shift in a direction at which the pieces still touch.
    pub fn reach(&self, barrier: &Barrier, direction: DVec2) -> f64 {
        let reaches = barrier.corners.of(&self.corners).iter().map(|corner| corner.point.dot(direction));
        reaches.fold(f64::MIN, f64::max) + barrier.radius
    }

    /// Where on the other piece they touch. Between two edges, that is the middle of what they share.
    pub fn contact_point(&self, barrier: &Barrier, shift: DVec2, normal: DVec2) -> DVec2 {
        let (height, other) = furthest(barrier.other.points.of(&self.points), normal);
        let (_, own) = furthest(barrier.own.points.of(&self.points), -normal);
        let moved = shift.dot(normal.perp());
        let from = other[0].max(moved - own[1]).min(other[1]);
        let to = other[1].min(moved - own[0]).max(other[0]);
        normal * (height + barrier.other.radius) + normal.perp() * (from + to) / 2.0
    }

    /// The directions of the other piece's edges that start at a point. None unless that is a sharp corner of it.
    pub fn edges_from(&self, barrier: &Barrier, point: DVec2) -> impl Iterator<Item = DVec2> {
        let points = if barrier.other.radius == 0.0 { barrier.other.points.of(&self.points) } else { &[] };
        let place = points.iter().position(|corner| corner.distance_squared(point) < 1e-4);
        place.into_iter().flat_map(move |place| {
            [1, points.len() - 1]
                .map(|step| (points[(place + step) % points.len()] - points[place]).normalize_or_zero())
        })
    }

    /// Whether a point lies inside the other piece, if that is a polygon.
    pub fn is_in_other(&self, barrier: &Barrier, point: DVec2) -> bool {
        let points = barrier.other.points.of(&self.points);
        let is_behind = |(index, &corner): (usize, &DVec2)| {
            (point - corner).dot(outward_of(points[(index + 1) % points.len()] - corner)) < 0.0
        };
        points.len() > 2 && points.iter().enumerate().all(is_behind)
    }
}
