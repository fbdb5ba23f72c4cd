use super::{NavGrid, search::Signposts};
use glam::{IVec2, Vec2, vec2};

/// How far a straightened path keeps from walls, in cells.
const CLEARANCE: f32 = 0.49;
/// No straight stretch is longer, in cells, so that straightening takes time in proportion to the path.
const LONGEST_STRETCH: usize = 128;

/// A route to a goal, from [`NavGrid::find_path`]. The default one is finished.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Path {
    points: Vec<Vec2>,
    passed: usize,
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

    /// Whether the rest of the path can still be walked from `position`. Ask after the grid has changed.
    pub fn is_clear(&self, grid: &NavGrid, position: Vec2) -> bool {
        let starts = [position].into_iter().chain(self.points().iter().copied());
        starts.zip(self.points()).all(|(from, &to)| grid.is_clear(from, to))
    }
}

impl NavGrid {
    /// Finds the cheapest path between two points, and straightens it where that crosses no costlier cell. A walker no
    /// wider than a cell can follow it without touching a wall.
    ///
    /// It returns `None` if there is no path, or if either point is in a blocked cell.
    pub fn find_path(&self, from: Vec2, to: Vec2) -> Option<Path> {
        let mut cell = Some(self.cell_at(from)).filter(|&cell| self.cost(cell).is_some())?;
        let (signposts, mut points) = (Signposts::toward(self.cell_at(to), Some(cell), self), vec![from]);
        loop {
            points.push(self.cell_center(cell));
            match signposts.at(self, cell)? {
                IVec2::ZERO => break,
                step => cell += step,
            }
        }
        points.push(to);
        // Either end may lie close to a wall, so its own cell's middle is always left out.
        points.remove(points.len() - 2);
        if points.len() > 2 {
            points.remove(1);
        }
        Some(Path { points: self.straighten(&points), passed: 0 })
    }

    fn straighten(&self, points: &[Vec2]) -> Vec<Vec2> {
        let cost_at = |point| self.cost(self.cell_at(point)).unwrap_or(1);
        let (mut corners, mut from) = (Vec::new(), 0);
        while from + 1 < points.len() {
            // A short cut is sure to be no dearer only within ground of one cost.
            let cost = cost_at(points[from]);
            let ahead = points[from + 1..].iter().take(LONGEST_STRETCH);
            from +=
                ahead.take_while(|&&to| cost_at(to) == cost && self.is_roomy(points[from], to, cost)).count().max(1);
            corners.push(points[from]);
        }
        corners
    }

    /// Whether a box of almost a cell can go straight, with its ends moved clear of the walls that they lie at.
    fn is_roomy(&self, from: Vec2, to: Vec2, cost: u8) -> bool {
        let [from, to] = [from, to].map(|point| self.in_cells(point));
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(|it| it * CLEARANCE);
        let beside = |end: Vec2, corner: Vec2| match end + corner {
            point if self.is_cheap(end, point, u8::MAX) => point,
            _ => end.floor() + 0.5 + corner,
        };
        self.is_cheap(from, to, cost)
            && corners.iter().all(|&it| self.is_cheap(beside(from, it), beside(to, it), u8::MAX))
    }
}
