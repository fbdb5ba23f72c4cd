//! How near a straight line comes to the walls. Everything here is in cells.

use super::{NavGrid, grid::cell_of, search::DIRECTIONS};
use glam::{IVec2, Vec2, ivec2, vec2};

/// How far a path keeps from walls: half a cell, less room for rounding.
pub(super) const FULL: f32 = 0.499;
const ROUNDING: f32 = 1e-4;

/// How large a walker fits at a point, up to [`FULL`].
#[derive(Clone, Copy)]
pub(super) struct Room {
    cell: IVec2,
    /// Half the side of the largest square.
    pub square: f32,
    /// The radius of the largest circle, which is more beside a wall's corner.
    round: f32,
}

impl Room {
    pub fn is_beside(&self, wall: IVec2) -> bool {
        (wall - self.cell).abs().max_element() <= 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
}

impl Stretch {
    /// The least and the greatest x of the part between two heights, which it must reach.
    fn span_between(self, top: f32, bottom: f32) -> [f32; 2] {
        let travel = self.to - self.from;
        let mut ends = [self.from.x, self.to.x];
        if travel.y != 0.0 {
            ends = [top, bottom].map(|y| self.from.x + travel.x * ((y - self.from.y) / travel.y).clamp(0.0, 1.0));
        }
        [ends[0].min(ends[1]), ends[0].max(ends[1])]
    }

    /// Whether a square walker with this half side touches a cell on the way.
    pub fn brings_square_to(self, wall: IVec2, half_side: f32) -> bool {
        let reach = half_side - ROUNDING;
        let min = wall.as_vec2() - reach;
        let max = wall.as_vec2() + 1.0 + reach;
        if self.from.y.max(self.to.y) < min.y || self.from.y.min(self.to.y) > max.y {
            return false;
        }
        let [left, right] = self.span_between(min.y, max.y);
        right >= min.x && left <= max.x
    }

    /// Whether a round walker touches one of a cell's corners on the way.
    fn brings_circle_to(self, wall: IVec2, radius: f32) -> bool {
        let travel = self.to - self.from;
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].iter().any(|corner| {
            let to_corner = wall.as_vec2() + corner - self.from;
            let share = to_corner.dot(travel) / travel.length_squared().max(f32::MIN_POSITIVE);
            to_corner.distance(travel * share.clamp(0.0, 1.0)) < radius - ROUNDING
        })
    }
}

impl NavGrid {
    /// The point must be on the grid.
    pub(super) fn room_at(&self, point: Vec2) -> Room {
        let cell = cell_of(point);
        let mut room = Room { cell, square: FULL, round: FULL };
        for neighbour in DIRECTIONS.map(|step| cell + step) {
            if self.cost(neighbour).is_none() {
                let gap = ((point - neighbour.as_vec2() - 0.5).abs() - 0.5).max(Vec2::ZERO);
                room.square = room.square.min(gap.max_element());
                room.round = room.round.min(gap.length());
            }
        }
        room
    }

    /// Whether each walker that fits at both ends can go straight. Only the walls beside an end may be nearer than
    /// [`FULL`].
    pub(super) fn is_roomy(&self, stretch: Stretch) -> bool {
        let ends = [self.room_at(stretch.from), self.room_at(stretch.to)];
        self.allows_walls_near(stretch, |wall| {
            ends.iter().any(|end| {
                end.is_beside(wall)
                    && !stretch.brings_square_to(wall, end.square)
                    && !stretch.brings_circle_to(wall, end.round)
            })
        })
    }

    /// Whether `allows` accepts each wall within [`FULL`] of a stretch, whose ends must be on the grid.
    pub(super) fn allows_walls_near(&self, stretch: Stretch, allows: impl Fn(IVec2) -> bool) -> bool {
        let top = cell_of(stretch.from.min(stretch.to) - FULL).y;
        let bottom = cell_of(stretch.from.max(stretch.to) + FULL).y;
        for y in top..=bottom {
            let [left, right] = stretch.span_between(y as f32 - FULL, y as f32 + 1.0 + FULL);
            let [first, last] = cell_of(vec2(left - FULL, right + FULL)).to_array();
            for x in first..=last {
                if self.cost(ivec2(x, y)).is_none() && !allows(ivec2(x, y)) {
                    return false;
                }
            }
        }
        true
    }
}
