//! Lays a regular grid over a map of any orientation, for pathfinding.

use super::{
    Tile, TileMap,
    data::Tiles,
    grid::{Grid, Layout},
    map::Shown,
    outline::{object_shapes, shapes_of},
};
use engine::{Result, plugin::graphics::RectBounds};
use glam::{Affine2, IVec2, Mat2, Vec2, vec2};

/// No regular grid fits hexagons, so each is split into this many columns and rows.
const PARTS_OF_A_HEXAGON: f32 = 4.0;

/// A regular grid over a map of any orientation, on which paths are found.
pub struct Lattice {
    shown: Shown,
    /// The map's cells, lined up with those of the walls.
    grid: Grid,
    /// The first and the last of them.
    range: [IVec2; 2],
    /// A cell of the lattice is one unit a side here, and the first has its corner at the origin.
    pub to_world: Affine2,
    /// How many columns and rows it has.
    pub size: Vec2,
}

/// What a tile takes up.
pub enum Footprint<'a> {
    /// The one cell of the lattice that has this middle.
    Cell(Vec2),
    /// A cell that is not one of the lattice's: its middle and its corners.
    Area(Vec2, &'a [Vec2]),
}

impl Lattice {
    /// The lattice that lines up with the tiles of the layer `walls`.
    ///
    /// # Errors
    ///
    /// If the map has no such layer.
    pub fn new(map: &TileMap, walls: &str) -> Result<Self> {
        map.check_layer(walls)?;
        let shown = map.shown();
        let grid = grid_along(&shown, walls);
        let mut first = IVec2::ZERO;
        let mut last = grid.size - 1;
        for tiles in shown.tile_layers(None) {
            for (at, _) in tiles.uncut_cells() {
                let cell = grid.cell_of(&tiles.grid, at);
                first = first.min(cell);
                last = last.max(cell);
            }
        }
        let (to_world, size) = match grid.layout {
            Layout::Staggered { axis, side, .. } => over_staggered(&grid, axis, side, [first, last]),
            _ => {
                let to_world = Affine2::from_mat2_translation(grid.axes(), grid.corners(first)[0]);
                (to_world, last.as_vec2() - first.as_vec2() + 1.0)
            }
        };
        Ok(Self { shown, grid, range: [first, last], to_world, size })
    }

    /// Whether it has cells beyond the map's jagged edge.
    pub fn sticks_out(&self) -> bool {
        matches!(self.grid.layout, Layout::Staggered { .. })
    }

    /// By the map's own cells, or by those that are lined up with the walls.
    pub fn is_on_map(&self, point: Vec2) -> bool {
        let own = &self.shown.part.grid;
        let cell = self.grid.cell_at(point);
        own.has(own.cell_at(point)) || (cell.cmpge(self.range[0]).all() && cell.cmple(self.range[1]).all())
    }

    /// Visits the tiles of a layer or group, or all, bottom first. Those for which `value_of` gives nothing are skipped.
    pub fn visit_tiles<T: Copy>(
        &self,
        layer: Option<&str>,
        value_of: impl Fn(&Tile) -> Option<T>,
        mut visit: impl FnMut(T, Footprint),
    ) {
        let values = Vec::from_iter(self.shown.data().palette.kinds.iter().map(|kind| value_of(&kind.tile)));
        for tiles in self.shown.tile_layers(layer) {
            let is_lined_up = self.has_the_cells_of(tiles);
            for (at, cell) in tiles.uncut_cells() {
                let Some(value) = values[cell.kind as usize] else { continue };
                if is_lined_up {
                    visit(value, Footprint::Cell(tiles.grid.center(at)));
                } else {
                    let corners = tiles.corners(at);
                    visit(value, Footprint::Area(corners.iter().sum::<Vec2>() / corners.len() as f32, &corners));
                }
            }
        }
    }

    /// Visits each polygon that Tiled's collision editor gives a tile of a layer or group.
    pub fn visit_collision_shapes(&self, layer: &str, mut visit: impl FnMut(&[Vec2])) {
        for tiles in self.shown.tile_layers(Some(layer)) {
            for shape in tiles.cells.all().flat_map(|(at, cell)| shapes_of(self.shown.data(), &tiles.grid, at, cell)) {
                visit(&shape);
            }
        }
    }

    /// The polygons of the objects on an object layer.
    pub fn object_shapes(&self, layer: &str) -> Vec<Vec<Vec2>> {
        object_shapes(&self.shown, layer, |_| true)
    }

    fn has_the_cells_of(&self, tiles: &Tiles) -> bool {
        let to_cells = self.to_world.inverse();
        let first = to_cells.transform_point2(tiles.grid.center(IVec2::ZERO)).floor();
        tiles.grid.corners(IVec2::ZERO).into_iter().all(|corner| {
            let from_middle = to_cells.transform_point2(corner) - first - 0.5;
            from_middle.abs().abs_diff_eq(Vec2::splat(0.5), 0.01)
        })
    }
}

/// The map's grid with the cell size of a layer, moved by less than a cell so that it lines up with that layer.
fn grid_along(shown: &Shown, layer: &str) -> Grid {
    let grid = shown.part.grid;
    let Some(own) = shown.tile_layers(Some(layer)).next().map(|tiles| tiles.grid) else { return grid };
    if own.cell != grid.cell {
        return own.spread_over(shown.part.bounds);
    }
    let mut period = grid.axes();
    if let Layout::Staggered { axis, .. } = grid.layout {
        // Staggered rows repeat in pairs.
        *period.col_mut(axis) *= 2.0;
    }
    let offset = own.center(IVec2::ZERO) - grid.center(IVec2::ZERO);
    grid.moved(offset - period * (period.inverse() * offset).round())
}

/// Staggered diamonds are an isometric grid, of which the map is a slanted part.
fn over_staggered(grid: &Grid, axis: usize, side: f32, [first, last]: [IVec2; 2]) -> (Affine2, Vec2) {
    let cell = grid.bounds(IVec2::ZERO);
    let to_world = if side == 0.0 {
        let axes = Mat2::from_cols(cell.size() / 2.0, vec2(-cell.w, cell.h) / 2.0);
        Affine2::from_mat2_translation(axes, vec2(cell.center().x, cell.y))
    } else {
        // A hexagon's middle lies in the middle of a row of the lattice, and its straight sides between two columns.
        let axes = grid.axes() / PARTS_OF_A_HEXAGON;
        Affine2::from_mat2_translation(axes, cell.center() - axes.col(axis) / 2.0)
    };
    let area = grid.bounds_of_all(first, last).bounds_under(to_world.inverse());
    let corner = area.top_left().floor();
    (to_world * Affine2::from_translation(corner), area.bottom_right().ceil() - corner)
}
