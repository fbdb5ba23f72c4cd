//! One cubic Bézier curve.

use glam::Vec2;

/// Its start, its two handles and its end.
#[derive(Clone, Copy)]
pub(crate) struct Cubic(pub [Vec2; 4]);

impl Cubic {
    pub fn straight(from: Vec2, to: Vec2) -> Self {
        Self([from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to])
    }

    /// With one `t` three times, this is a point of the curve. With two, it is a handle of the part between those.
    fn blossom(self, [first, second, third]: [f32; 3]) -> Vec2 {
        let [start, near, far, end] = self.0;
        let middle = near.lerp(far, first);
        start.lerp(near, first).lerp(middle, second).lerp(middle.lerp(far.lerp(end, first), second), third)
    }

    pub fn point_at(self, t: f32) -> Vec2 {
        self.blossom([t; 3])
    }

    pub fn direction_at(self, t: f32) -> Option<Vec2> {
        let slope = |t: f32| self.blossom([t, t, 1.0]) - self.blossom([t, t, 0.0]);
        // Where a handle lies on its end, the curve stands still for a moment.
        slope(t).try_normalize().or_else(|| slope(t + (0.5 - t).signum() * 0.01).try_normalize())
    }

    pub fn part(self, from: f32, to: f32) -> Self {
        Self([[from, from, from], [from, from, to], [from, to, to], [to, to, to]].map(|ts| self.blossom(ts)))
    }
}
