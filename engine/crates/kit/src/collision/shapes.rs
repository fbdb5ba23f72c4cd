use engine::graphics::Rect;
use glam::Vec2;

/// A disc. As with [`Rect`], touching is not overlapping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// Half its width.
    pub radius: f32,
}

impl Circle {
    /// From the middle and the radius.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether the point is inside.
    pub fn contains(self, point: Vec2) -> bool {
        self.center.distance_squared(point) < self.radius * self.radius
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        Self::new(self.center, self.radius + other.radius).contains(other.center)
    }

    /// Whether it shares any area with a rectangle.
    pub fn overlaps_rect(self, rect: Rect) -> bool {
        self.contains(self.center.max(rect.top_left()).min(rect.bottom_right()))
    }

    /// The box around it.
    pub fn bounds(self) -> Rect {
        Rect::from_center(self.center, Vec2::splat(self.radius * 2.0))
    }
}

/// Whether a point is inside a polygon, which may be concave.
pub fn polygon_contains(corners: &[Vec2], point: Vec2) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let is_crossed = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(is_crossed).count() % 2 == 1
}
