//! Where each cell lies, in each of Tiled's orientations. Drawing, look-ups, outlines and paths all ask here.

use super::cells::MAX_COORDINATE;
use engine::{
    Error, Result,
    graphics::{Image, Rect},
    plugin::storage::Failures,
};
use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, vec2};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Orthogonal, or oblique with a skew. `order` is the direction in which cells are drawn on each axis.
    Square {
        skew: Vec2,
        order: IVec2,
    },
    Isometric,
    /// Staggered is hexagonal with sides of no length. `axis` is 0 where the columns are staggered.
    Staggered {
        axis: usize,
        even: bool,
        side: f32,
        hexagonal: bool,
    },
}

impl Layout {
    pub const PLAIN: Self = Self::Square { skew: Vec2::ZERO, order: IVec2::ONE };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    pub layout: Layout,
    pub cell: Vec2,
    pub size: IVec2,
    /// The top left corner of its level, plus the offsets of its layer and groups.
    pub position: Vec2,
}

impl Grid {
    pub fn new(layout: Layout, size: UVec2, cell: UVec2, position: Vec2) -> Result<Self> {
        if cell.min_element() == 0 || cell.max_element() > Image::MAX_SIDE || size.max_element() > MAX_COORDINATE as u32
        {
            return Err(Error::invalid(format!(
                "a map of {size} cells of {cell} pixels cannot be drawn; it can have {MAX_COORDINATE} cells a side, each of 1 to {} pixels",
                Image::MAX_SIDE
            )));
        }
        if matches!(layout, Layout::Square { skew, .. } if skew.element_product() == cell.as_vec2().element_product()) {
            return Err(Error::invalid("the skew flattens the cells into lines; make it smaller"));
        }
        Ok(Self { layout, cell: cell.as_vec2(), size: size.as_ivec2(), position })
    }

    /// The same cells, counted from the top left of an area and filling it. Only plain ones can be.
    pub fn spread_over(self, area: Rect) -> Self {
        if !matches!(self.layout, Layout::Square { skew: Vec2::ZERO, .. }) {
            return self;
        }
        let position = self.position + ((area.top_left() - self.position) / self.cell).floor() * self.cell;
        let size = ((area.bottom_right() - position) / self.cell).ceil().min(Vec2::splat(MAX_COORDINATE as f32));
        Self { position, size: size.as_ivec2(), ..self }
    }

    pub fn moved(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    pub fn has(&self, at: IVec2) -> bool {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all()
    }

    /// The cell of this grid in which the middle of a cell of another lies.
    pub fn cell_of(&self, other: &Self, at: IVec2) -> IVec2 {
        if self == other { at } else { self.cell_at(other.center(at)) }
    }

    /// The size of a cell. Tiled rounds the slanted sides of a staggered one down to whole pixels.
    fn extent(&self) -> Vec2 {
        let Layout::Staggered { axis, side, .. } = self.layout else { return self.cell };
        let sides = Vec2::AXES[axis] * side;
        (((self.cell - sides) / 2.0).trunc() * 2.0 + sides).max(Vec2::ONE)
    }

    /// From cells to pixels, but for the stagger.
    pub fn axes(&self) -> Mat2 {
        match self.layout {
            Layout::Square { skew, .. } => Mat2::from_cols(vec2(self.cell.x, skew.y), vec2(skew.x, self.cell.y)),
            Layout::Isometric => Mat2::from_cols(self.cell / 2.0, vec2(-self.cell.x, self.cell.y) / 2.0),
            Layout::Staggered { axis, side, .. } => {
                let mut pitch = self.extent();
                pitch[axis] = (pitch[axis] + side) / 2.0;
                Mat2::from_diagonal(pitch)
            }
        }
    }

    /// The first corner of the cell (0, 0), or of its box if it is staggered.
    fn origin(&self) -> Vec2 {
        match self.layout {
            Layout::Isometric => self.position + vec2(self.size.y as f32 * self.cell.x / 2.0, 0.0),
            _ => self.position,
        }
    }

    fn is_shifted(&self, at: IVec2) -> bool {
        matches!(self.layout, Layout::Staggered { axis, even, .. } if (at[axis] & 1 == 1) != even)
    }

    /// The box around a cell.
    #[inline]
    pub fn bounds(&self, at: IVec2) -> Rect {
        let mut corner = self.origin() + self.axes() * at.as_vec2();
        let mut size = self.extent();
        match self.layout {
            Layout::Square { skew, .. } => {
                corner += skew.min(Vec2::ZERO);
                size += skew.abs();
            }
            Layout::Isometric => corner.x -= size.x / 2.0,
            Layout::Staggered { axis, .. } if self.is_shifted(at) => corner[1 - axis] += size[1 - axis] / 2.0,
            Layout::Staggered { .. } => {}
        }
        Rect::from_top_left(corner, size)
    }

    pub fn center(&self, at: IVec2) -> Vec2 {
        self.bounds(at).center()
    }

    /// Where the bottom left corner of a cell's tile stands.
    #[inline]
    pub fn foot(&self, at: IVec2) -> Vec2 {
        if let Layout::Square { .. } = self.layout {
            return self.position + self.axes() * (at.as_vec2() + Vec2::Y);
        }
        let bounds = self.bounds(at);
        vec2(bounds.x, bounds.bottom())
    }

    /// The corners of a cell. Unless it is staggered, the first is that with the lowest column and row.
    pub fn corners(&self, at: IVec2) -> Vec<Vec2> {
        let center = self.center(at);
        let Layout::Staggered { axis, side, .. } = self.layout else {
            let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
            return corners.map(|corner| center + self.axes() * corner).into();
        };
        let along = Vec2::AXES[axis];
        let across = Vec2::AXES[1 - axis] * self.extent() / 2.0;
        let half = [along * self.extent() / 2.0, along * side / 2.0 + across, across - along * side / 2.0];
        half.into_iter().chain(half.map(|it| -it)).map(|corner| center + corner).collect()
    }

    /// The box around the cells from `min` to `max`.
    pub fn bounds_of_all(&self, min: IVec2, max: IVec2) -> Rect {
        let edges = |axis: usize| [min[axis], max[axis].min(min[axis] + 1), max[axis]];
        let corners = edges(0).into_iter().flat_map(|x| edges(1).map(|y| self.bounds(ivec2(x, y))));
        corners.reduce(Rect::union).unwrap_or_default()
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let in_cells = match self.layout {
            // Dividing is exact on the edge between two cells.
            Layout::Square { skew: Vec2::ZERO, .. } => (point - self.position) / self.cell,
            _ => self.axes().inverse() * (point - self.origin()),
        };
        let rough = in_cells.floor().clamp(Vec2::splat(-1e9), Vec2::splat(1e9)).as_ivec2();
        let Layout::Staggered { axis, side, .. } = self.layout else { return rough };
        let extent = self.extent();
        // At most 1 inside a cell: a hexagon with its points along the staggered axis, or a diamond.
        let reach = |at: &IVec2| {
            let away = (point - self.center(*at)).abs() / (extent / 2.0);
            away[1 - axis].max(away[axis] + away[1 - axis] * (1.0 - side / extent[axis]))
        };
        let near = (-1..=1).flat_map(|y| (-1..=1).map(move |x| rough + ivec2(x, y)));
        near.min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(rough)
    }

    /// From the coordinates that Tiled stores with an object to where they appear.
    pub fn projection(&self) -> Affine2 {
        let matrix = match self.layout {
            Layout::Isometric => {
                let slope = self.cell.x / self.cell.y / 2.0;
                Mat2::from_cols(vec2(slope, 0.5), vec2(-slope, 0.5))
            }
            Layout::Square { skew, .. } => {
                Mat2::from_cols(vec2(1.0, skew.y / self.cell.x), vec2(skew.x / self.cell.y, 1.0))
            }
            Layout::Staggered { .. } => Mat2::IDENTITY,
        };
        Affine2::from_mat2_translation(matrix, self.origin())
    }

    /// If cells are plain rectangles drawn along the rows from the top left: the first and the last that lie in `area`.
    pub fn rows_in(&self, area: Rect) -> Option<[IVec2; 2]> {
        let cell_of = |corner: Vec2| ((corner - self.position) / self.cell).floor().as_ivec2();
        (self.layout == Layout::PLAIN).then(|| [area.top_left(), area.bottom_right()].map(cell_of))
    }

    /// The first and the last of the cells from `min` to `max` that may lie in `area`.
    pub fn cells_in(&self, area: Rect, min: IVec2, max: IVec2) -> Option<[IVec2; 2]> {
        let corners = [area.top_left(), area.bottom_right(), vec2(area.x, area.bottom()), vec2(area.right(), area.y)]
            .map(|corner| self.cell_at(corner));
        let min = (corners.into_iter().fold(IVec2::MAX, IVec2::min) - 1).max(min);
        let max = (corners.into_iter().fold(IVec2::MIN, IVec2::max) + 1).min(max);
        min.cmple(max).all().then_some([min, max])
    }

    /// Sorts cells as `visit` goes through them.
    pub fn draw_order(&self, at: IVec2) -> [i64; 3] {
        let [x, y] = at.to_array().map(i64::from);
        match self.layout {
            Layout::Square { order, .. } => [y * i64::from(order.y), x * i64::from(order.x), 0],
            Layout::Isometric => [x + y, x, 0],
            Layout::Staggered { .. } => [y, self.is_shifted(at).into(), x],
        }
    }

    /// Visits the cells from the back to the front.
    pub fn visit(&self, [min, max]: [IVec2; 2], mut visit: impl FnMut(IVec2)) {
        let rows = (min.y..=max.y).map(|y| (min.x..=max.x).map(move |x| ivec2(x, y)));
        match self.layout {
            Layout::Square { order, .. } => {
                rows.flatten().for_each(|at| visit(IVec2::select(order.cmplt(IVec2::ZERO), min + (max - at), at)))
            }
            Layout::Isometric => {
                for depth in min.element_sum()..=max.element_sum() {
                    (min.x.max(depth - max.y)..=max.x.min(depth - min.y)).for_each(|x| visit(ivec2(x, depth - x)));
                }
            }
            Layout::Staggered { .. } => {
                for (row, shifted) in rows.flat_map(|row| [(row.clone(), false), (row, true)]) {
                    row.filter(|&at| self.is_shifted(at) == shifted).for_each(&mut visit);
                }
            }
        }
    }
}
