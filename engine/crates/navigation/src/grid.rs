use engine::{
    Error, Result,
    graphics::Rect,
    plugin::{copy_on_write::CopyOnWrite, storage::Failures},
};
use glam::{Affine2, IVec2, Vec2, ivec2, vec2};

const MOST_CELLS: f32 = 4096.0 * 4096.0;
pub(super) const BLOCKED: u8 = 0;

/// A grid for pathfinding. Each cell is blocked, or has a cost from 1 to 255. Everything outside the grid is blocked.
///
/// Clones are cheap, and share their cells until one is changed.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NavGrid {
    /// A cell is one unit a side here, and the first has its corner at the origin.
    to_world: Affine2,
    to_cells: Affine2,
    columns: u16,
    pub(super) costs: CopyOnWrite<Vec<u8>>,
    /// How many cells its walls have been thickened by.
    #[cfg_attr(feature = "serde", serde(default))]
    margin: u8,
}

impl NavGrid {
    /// Covers an area with square cells that all cost 1.
    ///
    /// # Errors
    ///
    /// If that makes no cell, or more than 65,535 on a side or 16,777,216 in all.
    pub fn new(area: Rect, cell_size: f32) -> Result<Self> {
        let to_world = Affine2::from_scale_angle_translation(Vec2::splat(cell_size), 0.0, area.top_left());
        Self::with_axes(to_world, (area.size() / cell_size.max(0.0)).ceil())
    }

    pub(super) fn with_axes(to_world: Affine2, size: Vec2) -> Result<Self> {
        let fits = size.cmpge(Vec2::ONE).all()
            && size.max_element() <= u16::MAX.into()
            && size.element_product() <= MOST_CELLS;
        if !(fits && to_world.is_finite() && to_world.matrix2.determinant().is_normal()) {
            return Err(Error::invalid(format!(
                "a grid cannot have {size} cells; choose an area and a cell size that give 1 to 65,535 on a side, and \
                 16,777,216 at most in all"
            )));
        }
        let costs = CopyOnWrite::new(vec![1; size.element_product() as usize]);
        Ok(Self { to_world, to_cells: to_world.inverse(), columns: size.x as u16, costs, margin: 0 })
    }

    /// The smallest block of the grid's cells that holds these points.
    pub(super) fn cells_around(&self, points: &[Vec2]) -> impl Iterator<Item = IVec2> + use<> {
        let cells = || points.iter().map(|&point| self.cell_at(point));
        let first = cells().fold(IVec2::MAX, IVec2::min).max(IVec2::ZERO);
        let last = cells().fold(IVec2::MIN, IVec2::max).min(self.size() - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
    }

    /// The number of columns and rows.
    pub fn size(&self) -> IVec2 {
        ivec2(self.columns.into(), self.costs.len().checked_div(self.columns.into()).unwrap_or(0) as i32)
    }

    /// The cell that a point lies in, which may be outside the grid.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        cell_of(self.in_cells(point))
    }

    /// The middle of a cell.
    #[inline]
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.to_world.transform_point2(cell.as_vec2() + 0.5)
    }

    /// What it costs to cross a cell, unless it is blocked.
    #[inline]
    pub fn cost(&self, cell: IVec2) -> Option<u8> {
        self.index_of(cell).map(|index| self.costs[index]).filter(|&cost| cost != BLOCKED)
    }

    /// Changes a cell's cost, or blocks it with `None`. A cost of 0 counts as 1.
    pub fn set_cost(&mut self, cell: IVec2, cost: Option<u8>) {
        let cost = cost.map_or(BLOCKED, |cost| cost.max(1));
        if let Some(index) = self.index_of(cell).filter(|&index| self.costs[index] != cost) {
            self.costs.edit()[index] = cost;
        }
    }

    /// As [`set_cost`](Self::set_cost), for each cell whose middle lies in an area.
    pub fn fill(&mut self, area: Rect, cost: Option<u8>) {
        let corners = [area.top_left(), area.bottom_right(), vec2(area.x, area.bottom()), vec2(area.right(), area.y)];
        for cell in self.cells_around(&corners) {
            if area.contains(self.cell_center(cell)) {
                self.set_cost(cell, cost);
            }
        }
    }

    /// A copy with every wall one cell thicker, for walkers that are up to three cells wide. Its edge counts as a wall.
    /// A path or a field can still start and end in the margin.
    #[must_use]
    pub fn with_margin(&self) -> Self {
        let mut narrowed = Self { margin: self.margin.saturating_add(1), ..self.clone() };
        for cell in (0..self.costs.len()).map(|index| self.cell_of_index(index)) {
            if (-1..=1).any(|y| (-1..=1).any(|x| self.cost(cell + ivec2(x, y)).is_none())) {
                narrowed.set_cost(cell, None);
            }
        }
        narrowed
    }

    /// Whether the straight line between two points crosses no blocked cell.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.is_cheap(self.in_cells(from), self.in_cells(to), u8::MAX)
    }

    /// The point itself, or the nearest open one if it lies in the margin.
    pub(super) fn out_of_margin(&self, point: Vec2) -> Vec2 {
        if self.margin == 0 || self.cost(self.cell_at(point)).is_some() {
            return point;
        }
        self.nearest_open(self.in_cells(point), self.margin.into()).map_or(point, |open| self.in_world(open))
    }

    #[inline]
    pub(super) fn in_cells(&self, point: Vec2) -> Vec2 {
        self.to_cells.transform_point2(point)
    }

    #[inline]
    pub(super) fn in_world(&self, point: Vec2) -> Vec2 {
        self.to_world.transform_point2(point)
    }

    #[inline]
    pub(super) fn direction_in_world(&self, direction: Vec2) -> Vec2 {
        self.to_world.transform_vector2(direction).normalize_or_zero()
    }

    #[inline]
    pub(super) fn index_of(&self, cell: IVec2) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::from(u16::try_from(cell.y).ok()?));
        (x < self.columns.into()).then(|| y * usize::from(self.columns) + x).filter(|&index| index < self.costs.len())
    }

    pub(super) fn cell_of_index(&self, index: usize) -> IVec2 {
        let columns = usize::from(self.columns).max(1);
        ivec2((index % columns) as i32, (index / columns) as i32)
    }

    /// Whether each cell under a line, given in cells, costs `most` or less.
    pub(super) fn is_cheap(&self, from: Vec2, to: Vec2, most: u8) -> bool {
        let is_cheap = |cell| self.cost(cell).is_some_and(|cost| cost <= most);
        let (mut cell, last) = (cell_of(from), cell_of(to));
        if !(is_cheap(cell) && is_cheap(last)) {
            return false;
        }
        let (step, pace) = ((last - cell).signum(), (to - from).abs().recip());
        let mut crossing = ((cell + step.max(IVec2::ZERO)).as_vec2() - from).abs() * pace;
        while cell != last && is_cheap(cell) {
            let axis = usize::from(cell.x == last.x || (cell.y != last.y && crossing.y < crossing.x));
            cell[axis] += step[axis];
            crossing[axis] += pace[axis];
        }
        cell == last
    }
}

/// What is not a number lies outside.
#[inline]
pub(super) fn cell_of(point: Vec2) -> IVec2 {
    // `floor` is a call into the C library on plain x86-64.
    let cell = point.as_ivec2();
    if point.is_nan() { IVec2::MIN } else { cell.saturating_sub(IVec2::from(cell.as_vec2().cmpgt(point))) }
}
