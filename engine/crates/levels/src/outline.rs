//! Merges the shapes of tiles and objects into outlines with no seams, for bodies and shadows.

use super::{
    MapObject, ObjectShape, Tile, TileMap,
    cells::Cell,
    data::{LayerContent, MapData, Stamp},
    grid::Grid,
    map::Shown,
    placement::Placement,
};
use engine::{Result, graphics::Canvas, plugin::graphics::Painting};
use glam::{IVec2, Vec2};
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

/// Corners are rounded to this fraction of a pixel, so that edges which meet cancel exactly.
const PARTS_OF_A_PIXEL: f32 = 16.0;

impl TileMap {
    /// The closed lines around those tiles of a layer or group for which `is_solid` is true. They run clockwise, and the
    /// other way around holes. A tile counts with its shapes from Tiled's collision editor, or else as its whole cell.
    ///
    /// The name of an object layer gives the lines around its objects that have an inside. A tile object counts with its
    /// tile's shapes, or else as its box. A group counts only with its tile layers.
    ///
    /// # Errors
    ///
    /// If the map has no layer of that name.
    pub fn outlines(&self, layer: &str, is_solid: impl Fn(&Tile) -> bool) -> Result<Vec<Vec<Vec2>>> {
        self.check_layer(layer)?;
        let shown = self.shown();
        let data = shown.data();
        let mut union = Union(Overlay::new(0));
        for tiles in shown.tile_layers(Some(layer)) {
            for (at, cell) in tiles.uncut_cells().filter(|(_, cell)| is_solid(&data.tile(*cell))) {
                let shapes = shapes_of(data, &tiles.grid, at, cell);
                if shapes.is_empty() {
                    union.add(&tiles.corners(at));
                }
                for shape in shapes {
                    union.add(&shape);
                }
            }
        }
        for shape in object_shapes(&shown, layer, &is_solid) {
            union.add(&shape);
        }
        Ok(union.outlines())
    }

    /// The polygons that Tiled's collision editor gives the tile in a cell, where they lie in the map. Round shapes have
    /// twelve sides, and points and lines are left to [`Tile::shapes`].
    pub fn collision_shapes(&self, layer: &str, cell: IVec2) -> Vec<Vec<Vec2>> {
        let shown = self.shown();
        let Some((tiles, at, cell)) = shown.cell_in(layer, cell) else { return Vec::new() };
        shapes_of(shown.data(), &tiles.grid, at, cell)
    }

    /// Makes a layer or group cast shadows, with the shapes that [`outlines`](Self::outlines) gives it.
    ///
    /// # Errors
    ///
    /// If the map has no layer of that name.
    pub fn draw_shadows(&self, canvas: &mut Canvas, layer: &str) -> Result {
        let outlines = self.cached(&self.shown().loaded.shadows, layer, || self.outlines(layer, |_| true))?;
        outlines.iter().for_each(|corners| canvas.shadow_outline(corners));
        Ok(())
    }
}

pub(super) fn shapes_of(data: &MapData, grid: &Grid, at: IVec2, cell: Cell) -> Vec<Vec<Vec2>> {
    let kind = &data.palette.kinds[cell.kind as usize];
    if kind.tile.shapes().is_empty() {
        return Vec::new();
    }
    placed_shapes(&kind.tile, Placement::in_cell(kind, cell.flips, grid, at))
}

fn placed_shapes(tile: &Tile, placement: Placement) -> Vec<Vec<Vec2>> {
    let mut shapes = Vec::from_iter(tile.shapes().iter().filter_map(polygon_of));
    for corner in shapes.iter_mut().flatten() {
        *corner = placement.point(*corner / tile.size);
    }
    shapes
}

/// The polygons of the objects on the object layers with this very name. `is_solid` picks among the tile objects.
pub(super) fn object_shapes(shown: &Shown, name: &str, is_solid: impl Fn(&Tile) -> bool) -> Vec<Vec<Vec2>> {
    let mut shapes = Vec::new();
    for level in shown.levels() {
        let without_tiles = level.objects.iter().filter(|object| object.layer == name && object.tile.is_none());
        shapes.extend(without_tiles.filter_map(polygon_of));
        for layer in level.layers.iter().filter(|layer| layer.look.name() == name) {
            let LayerContent::Objects(stamps) = &layer.content else { continue };
            for &Stamp { object, area, .. } in stamps {
                let object = &level.objects[object];
                let Some(tile) = object.tile.as_ref().filter(|tile| is_solid(tile)) else { continue };
                let own = placed_shapes(tile, Placement { area, flips: tile.flips, angle: object.rotation });
                if own.is_empty() {
                    shapes.extend(polygon_of(object));
                }
                shapes.extend(own);
            }
        }
    }
    shapes
}

/// Points, lines and text have no inside.
pub(super) fn polygon_of(object: &MapObject) -> Option<Vec<Vec2>> {
    const SIDES: u8 = 12;
    let half = object.bounds.size() / 2.0;
    let round = |radii: Vec2| {
        let directions =
            (0..SIDES).map(|side| Vec2::from_angle((f32::from(side) + 0.5) * std::f32::consts::TAU / f32::from(SIDES)));
        directions.map(|it| it.signum() * (half - radii) + it * radii).collect()
    };
    let from_center: Vec<Vec2> = match &object.shape {
        ObjectShape::Rect | ObjectShape::Tile => {
            vec![-half, half * Vec2::new(1.0, -1.0), half, half * Vec2::new(-1.0, 1.0)]
        }
        ObjectShape::Ellipse => round(half),
        ObjectShape::Capsule => round(Vec2::splat(half.min_element())),
        ObjectShape::Polygon(points) => return Some(points.clone()),
        _ => return None,
    };
    let facing = Vec2::from_angle(object.rotation);
    Some(from_center.into_iter().map(|corner| object.bounds.center() + facing.rotate(corner)).collect())
}

/// All that any of some polygons covers.
struct Union(Overlay<i32>);

impl Union {
    fn add(&mut self, corners: &[Vec2]) {
        let round = |corner: &Vec2| {
            let parts = (corner * PARTS_OF_A_PIXEL).round().clamp(Vec2::splat(-5e8), Vec2::splat(5e8)).as_ivec2();
            IntPoint::new(parts.x, parts.y)
        };
        let mut points = Vec::from_iter(corners.iter().map(round));
        // Two polygons that ran opposite ways would cut each other out.
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let cross = |(from, to): (&IntPoint<i32>, &IntPoint<i32>)| {
            i128::from(from.x) * i128::from(to.y) - i128::from(from.y) * i128::from(to.x)
        };
        if edges.map(cross).sum::<i128>() < 0 {
            points.reverse();
        }
        self.0.add_contour(&points, ShapeType::Subject);
    }

    /// Each starts at its leftmost corner, and they are in the order of those.
    fn outlines(mut self) -> Vec<Vec<Vec2>> {
        let mut outlines =
            Vec::from_iter(self.0.overlay(OverlayRule::Subject, FillRule::NonZero).into_iter().flatten());
        for outline in &mut outlines {
            let leftmost = (0..outline.len()).min_by_key(|&index| outline[index]);
            outline.rotate_left(leftmost.unwrap_or(0));
        }
        outlines.sort_unstable();
        let to_pixels = |point: IntPoint<i32>| IVec2::new(point.x, point.y).as_vec2() / PARTS_OF_A_PIXEL;
        outlines.into_iter().map(|outline| outline.into_iter().map(to_pixels).collect()).collect()
    }
}
