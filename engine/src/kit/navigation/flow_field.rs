use super::{
    NavGrid,
    search::{DIRECTIONS, Signposts},
};
use crate::base::copy_on_write::CopyOnWrite;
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

impl From<Aim> for FlowField {
    fn from(aim: Aim) -> Self {
        Self { signposts: CopyOnWrite::new(Signposts::toward(aim.grid.cell_at(aim.goal), None, &aim.grid)), aim }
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
        if self.aim.grid == *grid && grid.cell_at(goal) == grid.cell_at(self.aim.goal) {
            self.aim = aim;
        } else {
            *self = aim.into();
        }
    }

    /// The unit direction to move in from a point, or zero if the goal cannot be reached. From just inside a wall, it
    /// leads out.
    #[inline]
    pub fn direction(&self, point: Vec2) -> Vec2 {
        let Aim { grid, goal } = &self.aim;
        let cell = grid.cell_at(point);
        let target = match self.signposts.at(grid, cell) {
            Some(IVec2::ZERO) => *goal,
            Some(step) => grid.cell_center(cell + step),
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
