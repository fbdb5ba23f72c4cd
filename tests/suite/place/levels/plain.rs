//! Geometry of the test's own, which shares nothing with the engine's.

use engine::glam::{DVec2, dvec2};

pub type Line = [DVec2; 2];

/// A character's shape: a box or a line, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub half_core: DVec2,
    pub radius: f64,
}

fn distance_to_line(point: DVec2, [from, to]: Line) -> f64 {
    let along = (point - from).dot(to - from) / (to - from).length_squared().max(1e-30);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

pub fn crosses([a, b]: Line, [c, d]: Line) -> bool {
    let side = |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from) > 0.0;
    side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b)
}

pub fn edges(corners: &[DVec2]) -> impl Iterator<Item = Line> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

pub fn is_inside(point: DVec2, outline: &[Line]) -> bool {
    outline.iter().filter(|&&line| crosses(line, [point, point + dvec2(0.123, -1e7)])).count() % 2 == 1
}

impl Figure {
    pub fn half_size(self) -> DVec2 {
        self.half_core + self.radius
    }

    /// From its surface to a line, with its middle at `middle`. It is 0 or less if they overlap.
    pub fn gap_to(self, middle: DVec2, line: Line) -> f64 {
        let line = line.map(|end| end - middle);
        let half = self.half_core;
        let corners = [-half, dvec2(half.x, -half.y), half, dvec2(-half.x, half.y)];
        if edges(&corners).any(|edge| crosses(edge, line)) {
            return -self.radius.max(1.0);
        }
        let from_ends = line.map(|end| (end.abs() - half).max(DVec2::ZERO).length());
        let from_corners = corners.map(|corner| distance_to_line(corner, line));
        from_ends.into_iter().chain(from_corners).fold(f64::MAX, f64::min) - self.radius
    }
}
