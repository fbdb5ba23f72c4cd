//! Makes a grid from a tile map.

use super::NavGrid;
use engine::Result;
use engine_kit::collision::{Ray, polygon_contains};
use engine_levels::{
    Tile, TileMap,
    plugin::{Footprint, Lattice, Numeric},
};
use glam::{IVec2, Vec2, vec2};

/// A cost counts in a cell whose middle it covers.
const MIDDLE: [Vec2; 1] = [vec2(0.5, 0.5)];
/// A wall blocks a cell that it reaches a quarter of the way into.
const QUARTERS: [Vec2; 5] = [vec2(0.25, 0.25), vec2(0.75, 0.25), vec2(0.5, 0.5), vec2(0.25, 0.75), vec2(0.75, 0.75)];

impl NavGrid {
    /// A grid with a map's cells, blocked wherever the layer or group `walls` has a tile, and wherever the collision shape
    /// of such a tile reaches into other cells, as a house's does. A tile of any other layer with a number in its property
    /// `cost` sets the cost of its cell, and the topmost counts. If `walls` is an object layer, its objects block the
    /// grid, with the shapes that [`TileMap::outlines`] gives them.
    ///
    /// The grid of a staggered map numbers its cells in another way, and that of a hexagonal map has 16 for each hexagon.
    /// Find them with [`cell_at`](Self::cell_at).
    ///
    /// # Errors
    ///
    /// If the map has no such layer, or is too large for [`new`](Self::new).
    pub fn from_map(map: &TileMap, walls: &str) -> Result<Self> {
        let lattice = Lattice::new(map, walls)?;
        let mut grid = Self::with_axes(lattice.to_world, lattice.size)?;
        lattice.visit_tiles(None, cost_of, |cost, footprint| grid.cover(footprint, &MIDDLE, Some(cost)));
        lattice.visit_tiles(Some(walls), |_| Some(()), |(), footprint| grid.cover(footprint, &QUARTERS, None));
        lattice.visit_collision_shapes(walls, |corners| grid.cover_polygon(corners, &QUARTERS, None));
        let objects = lattice.object_shapes(walls);
        for corners in &objects {
            grid.cover_polygon(corners, &QUARTERS, None);
        }
        for corners in &objects {
            grid.block_thin_parts(corners);
        }
        if lattice.sticks_out() {
            for index in 0..grid.costs.len() {
                let cell = grid.cell_of_index(index);
                if !lattice.is_on_map(grid.cell_center(cell)) {
                    grid.set_cost(cell, None);
                }
            }
        }
        Ok(grid)
    }

    fn cover(&mut self, footprint: Footprint, samples: &[Vec2], cost: Option<u8>) {
        let (Footprint::Cell(center) | Footprint::Area(center, _)) = footprint;
        self.set_cost(self.cell_at(center), cost);
        if let Footprint::Area(_, corners) = footprint {
            self.cover_polygon(corners, samples, cost);
        }
    }

    /// A fence or a post can slip between the samples. It blocks each cell where it lies in the way to an open
    /// neighbour, or else the cell of its middle.
    fn block_thin_parts(&mut self, corners: &[Vec2]) {
        for cell in self.cells_around(corners) {
            let center = self.cell_center(cell);
            let is_in_the_way = |neighbour: IVec2| {
                let way = Ray::new(center, center.midpoint(self.cell_center(neighbour)));
                let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
                edges.any(|(&from, &to)| way.cast_segment(from, to).is_some())
            };
            let neighbours = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step);
            if neighbours.into_iter().any(|neighbour| self.cost(neighbour).is_some() && is_in_the_way(neighbour)) {
                self.set_cost(cell, None);
            }
        }
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        if self.cells_around(corners).all(|cell| self.cost(cell).is_some()) && polygon_contains(corners, middle) {
            self.set_cost(self.cell_at(middle), None);
        }
    }

    /// Sets each cell that has one of the samples inside the polygon.
    fn cover_polygon(&mut self, corners: &[Vec2], samples: &[Vec2], cost: Option<u8>) {
        for cell in self.cells_around(corners) {
            if samples.iter().any(|sample| polygon_contains(corners, self.in_world(cell.as_vec2() + sample))) {
                self.set_cost(cell, cost);
            }
        }
    }
}

fn cost_of(tile: &Tile) -> Option<u8> {
    let cost = tile.properties().get("cost")?.as_number()?;
    Some(cost.round().clamp(1.0, 255.0) as u8)
}
