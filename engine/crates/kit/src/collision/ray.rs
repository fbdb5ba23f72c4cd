use super::Circle;
use engine::graphics::Rect;
use engine::plugin::squared;
use glam::{IVec2, Vec2};

/// No ray is followed through more cells than this.
const MAX_CELLS: usize = 1 << 16;

/// A line from one point to another, which stops at the first thing that it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    origin: Vec2,
    direction: Vec2,
    length: f32,
}

/// Where a [`Ray`] hit something. One that starts inside hits at once, with a normal of zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RayHit {
    /// The place.
    pub point: Vec2,
    /// The way that the surface faces there.
    pub normal: Vec2,
    /// From the ray's start.
    pub distance: f32,
}

impl Ray {
    /// Between two points.
    pub fn new(from: Vec2, to: Vec2) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { origin: from, direction, length }
    }

    fn hit(self, distance: f32, normal: Vec2) -> Option<RayHit> {
        (0.0..=self.length).contains(&distance).then(|| RayHit {
            point: self.origin + self.direction * distance,
            normal,
            distance,
        })
    }

    /// Where it enters a rectangle.
    pub fn cast_rect(self, rect: Rect) -> Option<RayHit> {
        let (mut enter, mut leave, mut normal) = (0.0, f32::INFINITY, Vec2::ZERO);
        for axis in 0..2 {
            let [low, high] = [rect.top_left(), rect.bottom_right()].map(|corner| corner[axis] - self.origin[axis]);
            let way = self.direction[axis];
            if way == 0.0 {
                leave = if low <= 0.0 && high > 0.0 { leave } else { -1.0 };
                continue;
            }
            let (near, far) = ((low / way).min(high / way), (low / way).max(high / way));
            if near >= enter {
                (enter, normal) = (near, Vec2::AXES[axis] * -way.signum());
            }
            leave = leave.min(far);
        }
        self.hit(enter, normal).filter(|_| enter < leave)
    }

    /// Where it enters a circle.
    pub fn cast_circle(self, circle: Circle) -> Option<RayHit> {
        if circle.contains(self.origin) {
            return self.hit(0.0, Vec2::ZERO);
        }
        let to_center = circle.center - self.origin;
        let distance = to_center.dot(self.direction)
            - (squared(circle.radius) - squared(to_center.perp_dot(self.direction))).sqrt();
        self.hit(distance, (self.direction * distance - to_center).normalize_or_zero())
    }

    /// Where it crosses the line between two points.
    pub fn cast_segment(self, a: Vec2, b: Vec2) -> Option<RayHit> {
        let (along, crossing) = (b - a, self.direction.perp_dot(b - a));
        let share = (a - self.origin).perp_dot(self.direction) / crossing;
        let normal = along.perp().normalize_or_zero() * crossing.signum();
        self.hit((a - self.origin).perp_dot(along) / crossing, normal).filter(|_| (0.0..=1.0).contains(&share))
    }

    /// The first cell of a grid that `is_solid` holds for, and where it enters that.
    pub fn cast_grid(self, cell_size: Vec2, mut is_solid: impl FnMut(IVec2) -> bool) -> Option<(IVec2, RayHit)> {
        let (mut cell, step) = ((self.origin / cell_size).floor().as_ivec2(), self.direction.signum());
        let mut entered = self.hit(0.0, Vec2::ZERO)?;
        for _ in 0..MAX_CELLS {
            if is_solid(cell) {
                return Some((cell, entered));
            }
            let exits = ((cell.as_vec2() + step.max(Vec2::ZERO)) * cell_size - self.origin) / self.direction;
            let exits = Vec2::select(self.direction.cmpeq(Vec2::ZERO), Vec2::INFINITY, exits);
            let axis = exits.min_position();
            entered = self.hit(exits[axis].max(0.0), Vec2::AXES[axis] * -step[axis])?;
            cell[axis] = cell[axis].checked_add(step[axis] as i32)?;
        }
        None
    }
}
