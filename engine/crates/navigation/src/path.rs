use super::{
    NavGrid,
    clearance::{FULL, Stretch},
    grid::cell_of,
    search::cheapest_cells,
};
use glam::{IVec2, Vec2};

/// How far a walker may stray from its path by rounding, in cells.
const STRAYING: f32 = 0.01;
/// No straight stretch is longer, in cells, so that straightening takes time in proportion to the path.
const LONGEST_STRETCH: usize = 128;

/// A route to a goal, from [`NavGrid::find_path`]. The default one is finished.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Path {
    points: Vec<Vec2>,
    passed: usize,
    /// How near to a wall its start or its goal lies, in cells.
    #[cfg_attr(feature = "serde", serde(default))]
    room_at_ends: f32,
}

impl Path {
    /// The corners that still lie ahead. The last is the goal.
    pub fn points(&self) -> &[Vec2] {
        self.points.get(self.passed..).unwrap_or_default()
    }

    /// Whether the goal has been reached.
    pub fn is_finished(&self) -> bool {
        self.points().is_empty()
    }

    /// Moves `distance` along the path from `position`, and returns the new position.
    #[must_use]
    pub fn advance(&mut self, mut position: Vec2, mut distance: f32) -> Vec2 {
        while let Some(&corner) = self.points().first().filter(|_| distance > 0.0) {
            let away = position.distance(corner);
            if away > distance {
                return position.lerp(corner, distance / away);
            }
            (position, distance, self.passed) = (corner, distance - away, self.passed + 1);
        }
        position
    }

    /// Whether the rest of the path can still be walked from `position` without touching a wall. Ask after the grid has
    /// changed.
    pub fn is_clear(&self, grid: &NavGrid, position: Vec2) -> bool {
        let Some((&goal, corners)) = self.points().split_last() else { return true };
        let [position, goal] = [position, goal].map(|end| grid.out_of_margin(end));
        let starts = [position].into_iter().chain(corners.iter().copied());
        let mut stretches = starts.zip(corners.iter().copied().chain([goal]));
        if !stretches.clone().all(|(from, to)| grid.is_clear(from, to)) {
            return false;
        }
        let ends = [position, goal].map(|end| grid.room_at(grid.in_cells(end)));
        stretches.all(|(from, to)| {
            let stretch = Stretch { from: grid.in_cells(from), to: grid.in_cells(to) };
            grid.allows_walls_near(stretch, |wall| {
                let room = if ends.iter().any(|end| end.is_beside(wall)) { self.room_at_ends } else { FULL };
                !stretch.brings_square_to(wall, room - STRAYING)
            })
        })
    }
}

impl NavGrid {
    /// Finds the cheapest path between two points, and straightens it where that crosses no costlier cell. A round or
    /// square walker that is no wider than a cell, and fits at both points, can follow it without touching a wall.
    ///
    /// It returns `None` if there is no path, or if either point is in a wall.
    pub fn find_path(&self, from: Vec2, to: Vec2) -> Option<Path> {
        let [entry, exit] = [from, to].map(|end| self.out_of_margin(end));
        let [start, goal] = [entry, exit].map(|end| self.in_cells(end));
        let middles = self.cheapest_route(cell_of(start), cell_of(goal))?;
        let mut corners = self.straighten(&self.join_ends(start, &middles, goal));
        // The goal is given as it came, without the rounding of a conversion.
        corners.pop();
        let mut points = Vec::from_iter((entry != from).then_some(entry));
        points.extend(corners.into_iter().map(|corner| self.in_world(corner)));
        points.extend((exit != to).then_some(exit));
        points.push(to);
        let room = self.room_at(start).square.min(self.room_at(goal).square);
        Some(Path { points, passed: 0, room_at_ends: if [entry, exit] == [from, to] { room } else { 0.0 } })
    }

    /// The middle of each cell on the way, in cells.
    fn cheapest_route(&self, start: IVec2, goal: IVec2) -> Option<Vec<Vec2>> {
        self.cost(start)?;
        Some(cheapest_cells(start, goal, self)?.into_iter().map(|cell| cell.as_vec2() + 0.5).collect())
    }

    /// Leads from the start onto the route, and off it to the goal. An end that is close to a wall gets one more corner.
    fn join_ends(&self, start: Vec2, middles: &[Vec2], goal: Vec2) -> Vec<Vec2> {
        let mut points = vec![start];
        if let [first, second, ..] = *middles
            && let [.., last_but_one, last] = *middles
        {
            points.push(nearest_on_step(start, first, second));
            points.extend(&middles[1..middles.len() - 1]);
            points.push(nearest_on_step(goal, last, last_but_one));
        } else {
            points.extend(middles);
        }
        points.push(goal);

        let is_needless = |points: &[Vec2], corner: usize| {
            let stretch = Stretch { from: points[corner - 1], to: points[corner + 1] };
            let cost = self.cost_under(stretch.from).max(self.cost_under(stretch.to));
            self.is_short_cut(stretch, cost)
        };
        if is_needless(&points, 1) {
            points.remove(1);
        }
        if points.len() > 2 && is_needless(&points, points.len() - 2) {
            points.remove(points.len() - 2);
        }
        points.dedup();
        points
    }

    fn straighten(&self, points: &[Vec2]) -> Vec<Vec2> {
        let mut corners = Vec::new();
        let mut place = 0;
        while place + 1 < points.len() {
            let from = points[place];
            // A short cut is sure to be no dearer only within ground of one cost.
            let cost = self.cost_under(from);
            let is_in_reach =
                |&&to: &&Vec2| self.cost_under(to) == cost && self.is_short_cut(Stretch { from, to }, cost);
            place += points[place + 1..].iter().take(LONGEST_STRETCH).take_while(is_in_reach).count().max(1);
            corners.push(points[place]);
        }
        // From close to a wall, a far point can be in reach where a nearer one is not.
        if let [first, second, ..] = corners[..] {
            let cost = self.cost_under(points[0]);
            let is_level = self.cost_under(first) == cost && self.cost_under(second) == cost;
            if is_level && self.is_short_cut(Stretch { from: points[0], to: second }, cost) {
                corners.remove(0);
            }
        }
        corners
    }

    fn cost_under(&self, point: Vec2) -> u8 {
        self.cost(cell_of(point)).unwrap_or(1)
    }

    fn is_short_cut(&self, stretch: Stretch, cost: u8) -> bool {
        self.is_cheap(stretch.from, stretch.to, cost) && self.is_roomy(stretch)
    }
}

/// The point nearest to `end` on the line from its cell's middle to the next. Going there never leads nearer to a wall.
fn nearest_on_step(end: Vec2, middle: Vec2, next: Vec2) -> Vec2 {
    let step = next - middle;
    middle + step * ((end - middle).dot(step) / step.length_squared()).clamp(0.0, FULL)
}
