//! Moves points among a grid's walls.

use super::{NavGrid, grid::cell_of};
use glam::{Vec2, ivec2, vec2};

/// How far from a wall a point may stop, in cells.
const CLOSE_ENOUGH: f32 = 1.0 / 32.0;
/// How far a point in a wall looks for the way out, in cells.
const SIGHT: i32 = 4;

impl NavGrid {
    /// Moves a point up to the blocked cells in its way, and along them. It is for crowds that have no bodies. A point
    /// that is in a blocked cell can leave by the nearest side, and goes no deeper.
    #[inline]
    pub fn slide(&self, position: Vec2, motion: Vec2) -> Vec2 {
        let (from, to) = (self.in_cells(position), self.in_cells(position + motion));
        if !to.is_finite() {
            position
        } else if self.cost(cell_of(from)).is_none() {
            self.slide_out(position, motion)
        } else if cell_of(from) == cell_of(to) || self.is_cheap(from, to, u8::MAX) {
            position + motion
        } else {
            let stop = self.furthest_towards(position, position + motion);
            let at = self.in_cells(stop);
            let [one, other] =
                [vec2(to.x, at.y), vec2(at.x, to.y)].map(|to| self.furthest_towards(stop, self.in_world(to)));
            if one.distance_squared(stop) >= other.distance_squared(stop) { one } else { other }
        }
    }

    /// Each try is checked in the world's coordinates, since rounding could take it into the wall.
    fn furthest_towards(&self, from: Vec2, goal: Vec2) -> Vec2 {
        if self.is_clear(from, goal) {
            return goal;
        }
        let (mut free, mut blocked) = (from, goal);
        let mut gap = self.in_cells(from).distance(self.in_cells(goal)).min(f32::MAX);
        while gap > CLOSE_ENOUGH {
            let middle = free.midpoint(blocked);
            *(if self.is_clear(from, middle) { &mut free } else { &mut blocked }) = middle;
            gap /= 2.0;
        }
        free
    }

    /// In short strides, since the nearest side changes on the way.
    #[cold]
    fn slide_out(&self, mut position: Vec2, motion: Vec2) -> Vec2 {
        let cells = self.in_cells(position).distance(self.in_cells(position + motion));
        let strides = (cells * 4.0).ceil().clamp(1.0, 64.0);
        let stride = motion / strides;
        for done in 0..strides as u8 {
            let at = self.in_cells(position);
            if self.cost(cell_of(at)).is_some() {
                return self.slide(position, stride * (strides - f32::from(done)));
            }
            let outward = self.nearest_open(at, SIGHT).map_or(Vec2::ZERO, |open| self.direction_in_world(open - at));
            position += stride - outward * stride.dot(outward).min(0.0);
        }
        position
    }

    /// The nearest point that is well inside an open cell, up to `reach` cells away. All is in cells.
    pub(super) fn nearest_open(&self, point: Vec2, reach: i32) -> Option<Vec2> {
        let around = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y)));
        let open = around.map(|step| cell_of(point).saturating_add(step)).filter(|&cell| self.cost(cell).is_some());
        let nearest = open.map(|cell| point.clamp(cell.as_vec2() + CLOSE_ENOUGH, cell.as_vec2() + 1.0 - CLOSE_ENOUGH));
        nearest.min_by(|one, other| one.distance_squared(point).total_cmp(&other.distance_squared(point)))
    }
}
