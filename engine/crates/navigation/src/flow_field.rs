use super::{
    NavGrid,
    grid::cell_of,
    search::{DIRECTIONS, Signposts},
};
use engine::plugin::copy_on_write::CopyOnWrite;
use glam::{IVec2, Vec2};

/// The direction to one goal from every cell of a grid. Any number of walkers can follow it for the cost of one search.
///
/// ```
/// # use engine::{navigation::*, prelude::*};
/// fn chase(rats: &mut [Vec2], cheese: Vec2, field: &mut FlowField, grid: &NavGrid) {
///     field.set_goal(grid, cheese);
///     for rat in rats {
///         *rat = grid.slide(*rat, field.direction(*rat) * 2.0);
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Aim", into = "Aim"))]
pub struct FlowField {
    aim: Aim,
    signposts: CopyOnWrite<Signposts>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Aim {
    grid: NavGrid,
    goal: Vec2,
}

impl Aim {
    fn cell(&self) -> IVec2 {
        self.grid.cell_at(self.grid.out_of_margin(self.goal))
    }
}

impl From<Aim> for FlowField {
    fn from(aim: Aim) -> Self {
        Self { signposts: CopyOnWrite::new(Signposts::toward(aim.cell(), &aim.grid)), aim }
    }
}

impl From<FlowField> for Aim {
    fn from(field: FlowField) -> Self {
        field.aim
    }
}

impl FlowField {
    /// A field with no goal yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the goal. It searches again only if the goal is in another cell or the grid has changed, so it is cheap to
    /// call in every step.
    pub fn set_goal(&mut self, grid: &NavGrid, goal: Vec2) {
        let aim = Aim { grid: grid.clone(), goal };
        if self.aim.grid == *grid && aim.cell() == self.aim.cell() {
            self.aim = aim;
        } else {
            *self = aim.into();
        }
    }

    /// The unit direction to move in from a point, or zero if the goal cannot be reached. It rounds the corners of walls
    /// at half a cell. From just inside a wall, it leads out.
    #[inline]
    pub fn direction(&self, point: Vec2) -> Vec2 {
        let Aim { grid, goal } = &self.aim;
        let in_cells = grid.in_cells(point);
        let cell = cell_of(in_cells);
        let target = match self.signposts.at(grid, cell) {
            Some(IVec2::ZERO) => *goal,
            Some(step) => match way_past_corner(grid, cell, in_cells - cell.as_vec2() - 0.5, step) {
                Some(tangent) => return grid.direction_in_world(tangent),
                None => grid.cell_center(cell + step),
            },
            None => self.way_out(point, cell).unwrap_or(point),
        };
        (target - point).normalize_or_zero()
    }

    /// Whether the goal can be reached from a point.
    pub fn reaches(&self, point: Vec2) -> bool {
        self.signposts.at(&self.aim.grid, self.aim.grid.cell_at(point)).is_some()
    }

    #[cold]
    fn way_out(&self, point: Vec2, cell: IVec2) -> Option<Vec2> {
        let grid = Some(&self.aim.grid).filter(|grid| grid.cost(cell).is_none())?;
        let around = DIRECTIONS.map(|step| cell.saturating_add(step)).into_iter();
        let open = around.filter(|&cell| self.signposts.at(grid, cell).is_some()).map(|cell| grid.cell_center(cell));
        open.min_by(|one, other| one.distance_squared(point).total_cmp(&other.distance_squared(point)))
    }
}

/// The tangent past a wall's corner, if the line to the next cell's middle comes too near one. `offset` is from the
/// middle of `cell`. All is in cells.
#[inline]
fn way_past_corner(grid: &NavGrid, cell: IVec2, offset: Vec2, step: IVec2) -> Option<Vec2> {
    const RADIUS: f32 = 0.5;
    let side = if step.as_vec2().perp_dot(offset) > 0.0 { 1 } else { -1 };
    let is_diagonal = step.x != 0 && step.y != 0;
    let wall = if is_diagonal { step.perp() * side } else { step + step.perp() * side };
    let is_open = |neighbour| grid.cost(cell + neighbour).is_some();
    if is_open(wall) || !is_open(wall.with_x(0)) || !is_open(wall.with_y(0)) {
        return None;
    }
    let side = side as f32;
    let to_corner = wall.as_vec2() / 2.0 - offset;
    let tangent_length = (to_corner.length_squared() - RADIUS * RADIUS).max(0.0).sqrt();
    let tangent = to_corner * tangent_length - to_corner.perp() * side * RADIUS;
    let straight = step.as_vec2() - offset;
    (tangent.perp_dot(straight) * side > 1e-5).then_some(tangent)
}
