//! Makes a grid from a tile map.

use super::NavGrid;
use crate::{
    Result,
    kit::collision::polygon_contains,
    tilemap::{Footprint, Lattice, Tile, TileMap},
};
use glam::{Vec2, vec2};

/// A cost counts in a cell whose middle it covers.
const MIDDLE: [Vec2; 1] = [vec2(0.5, 0.5)];
/// A wall blocks a cell that it reaches a quarter of the way into.
const QUARTERS: [Vec2; 5] = [vec2(0.25, 0.25), vec2(0.75, 0.25), vec2(0.5, 0.5), vec2(0.25, 0.75), vec2(0.75, 0.75)];

impl NavGrid {
    /// A grid with a map's cells, blocked wherever the layer or group `walls` has a tile, and wherever the collision shape
    /// of such a tile reaches into other cells, as a house's does. A tile of any other layer with a number in its property
    /// `cost` sets the cost of its cell, and the topmost counts.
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
