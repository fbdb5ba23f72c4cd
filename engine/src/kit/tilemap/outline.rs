//! Merges the shapes of tiles into outlines with no seams, for bodies and shadows.

use super::{MapObject, ObjectShape, Tile, TileMap, cells::Cell, data::MapData, draw::flips_in, grid::Grid};
use crate::{Result, graphics::Canvas};
use glam::{IVec2, Vec2, Vec2Swizzles};
use std::collections::BTreeMap;

/// Corners are rounded to this fraction of a pixel, so that edges which meet cancel exactly.
const PARTS_OF_A_PIXEL: f32 = 16.0;

type Point = [i64; 2];

impl TileMap {
    /// The closed lines around those tiles of a layer or group for which `is_solid` is true. They run clockwise, and the
    /// other way around holes. A tile counts with its shapes from Tiled's collision editor, or else as its whole cell.
    ///
    /// # Errors
    ///
    /// If the map has no layer of that name.
    pub fn outlines(&self, layer: &str, is_solid: impl Fn(&Tile) -> bool) -> Result<Vec<Vec<Vec2>>> {
        self.check_layer(layer)?;
        let (shown, mut edges) = (self.shown(), Edges::default());
        for level in shown.levels() {
            let mut topmost = BTreeMap::new();
            for (look, tiles) in level.tile_layers(Some(layer)) {
                let solid = tiles.cells.all().filter(|(_, cell)| is_solid(&shown.data().tile(*cell)));
                topmost.extend(solid.map(|(at, cell)| (at.to_array(), (look.offset, &tiles.grid, cell))));
            }
            for (at, (offset, grid, cell)) in topmost {
                let mut shapes = shapes_of(shown.data(), grid, at.into(), cell);
                shapes.extend(shapes.is_empty().then(|| grid.corners(at.into())));
                shapes.into_iter().for_each(|corners| edges.add(corners, offset));
            }
        }
        Ok(edges.link())
    }

    /// The polygons that Tiled's collision editor gives the tile in a cell, where they lie in the map. Round shapes have
    /// twelve sides, and points and lines are left to [`Tile::shapes`].
    pub fn collision_shapes(&self, layer: &str, cell: IVec2) -> Vec<Vec<Vec2>> {
        let shown = self.shown();
        let Some((look, tiles, at, cell)) = shown.cell_in(layer, cell) else { return Vec::new() };
        let mut shapes = shapes_of(shown.data(), &tiles.grid, at, cell);
        shapes.iter_mut().flatten().for_each(|corner| *corner += look.offset);
        shapes
    }

    /// Calls `visit` with each polygon that Tiled's collision editor gives a tile of a layer or group.
    pub(crate) fn visit_collision_shapes(&self, layer: &str, mut visit: impl FnMut(&[Vec2])) {
        let shown = self.shown();
        for (look, tiles) in shown.levels().iter().flat_map(|level| level.tile_layers(Some(layer))) {
            for mut shape in tiles.cells.all().flat_map(|(at, cell)| shapes_of(shown.data(), &tiles.grid, at, cell)) {
                shape.iter_mut().for_each(|corner| *corner += look.offset);
                visit(&shape);
            }
        }
    }

    /// Makes all the tiles of a layer or group cast shadows, with the shapes that [`outlines`](Self::outlines) gives them.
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

fn shapes_of(data: &MapData, grid: &Grid, at: IVec2, cell: Cell) -> Vec<Vec<Vec2>> {
    let (kind, (flips, angle)) = (&data.palette.kinds[cell.kind as usize], flips_in(grid, cell.flips));
    let (area, size) = (kind.area_in(grid, at), if flips.diagonal { kind.size.yx() } else { kind.size });
    let place = |corner: Vec2| {
        let fraction = corner / kind.tile.size;
        let turned = if flips.diagonal { fraction.yx() } else { fraction };
        let flipped = Vec2::select([flips.x, flips.y].into(), 1.0 - turned, turned);
        let placed = Vec2::new(area.x, area.bottom() - size.y) + flipped * size;
        if angle == 0.0 { placed } else { area.center() + Vec2::from_angle(angle).rotate(placed - area.center()) }
    };
    kind.tile.shapes().iter().filter_map(polygon_of).map(|corners| corners.into_iter().map(place).collect()).collect()
}

/// Points, lines and text have no inside.
fn polygon_of(object: &MapObject) -> Option<Vec<Vec2>> {
    const SIDES: u8 = 12;
    let half = object.bounds.size() / 2.0;
    let round = |radii: Vec2| {
        let directions =
            (0..SIDES).map(|side| Vec2::from_angle((f32::from(side) + 0.5) * std::f32::consts::TAU / f32::from(SIDES)));
        directions.map(|it| it.signum() * (half - radii) + it * radii).collect()
    };
    let from_center: Vec<Vec2> = match &object.shape {
        ObjectShape::Rect => vec![-half, half * Vec2::new(1.0, -1.0), half, half * Vec2::new(-1.0, 1.0)],
        ObjectShape::Ellipse => round(half),
        ObjectShape::Capsule => round(Vec2::splat(half.min_element())),
        ObjectShape::Polygon(points) => return Some(points.clone()),
        _ => return None,
    };
    let facing = Vec2::from_angle(object.rotation);
    Some(from_center.into_iter().map(|corner| object.bounds.center() + facing.rotate(corner)).collect())
}

/// For each straight line, by its direction and its distance from the origin: at which points edges start and end on it.
#[derive(Default)]
struct Edges(BTreeMap<(Point, i64), BTreeMap<Point, i32>>);

fn cross(one: Point, other: Point) -> i64 {
    one[0] * other[1] - one[1] * other[0]
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one.abs() } else { greatest_common_divisor(other, one % other) }
}

impl Edges {
    fn add(&mut self, corners: Vec<Vec2>, offset: Vec2) {
        let round =
            |corner: Vec2| ((corner + offset) * PARTS_OF_A_PIXEL).round().clamp(Vec2::splat(-5e8), Vec2::splat(5e8));
        let corners = Vec::from_iter(corners.into_iter().map(|corner| round(corner).to_array().map(|it| it as i64)));
        let edges =
            || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)).filter(|(from, to)| from != to);
        let winding = edges().map(|(from, to)| i128::from(cross(from, to))).sum::<i128>().signum() as i32;
        for (from, to) in edges() {
            let span = between(from.min(to), from.max(to));
            let direction = span.map(|it| it / greatest_common_divisor(span[0], span[1]));
            let line = self.0.entry((direction, cross(direction, from))).or_default();
            *line.entry(from).or_default() += winding;
            *line.entry(to).or_default() -= winding;
        }
    }

    /// Edges that run both ways have cancelled, and those in a row have become one. It gives the ends by the starts.
    fn remaining(self) -> BTreeMap<Point, Vec<Point>> {
        let mut ends = BTreeMap::<Point, Vec<Point>>::new();
        for line in self.0.into_values() {
            // Where the edges began that are still open. All run one way, which the sign gives.
            let (mut open, mut sign) = (Vec::new(), 0);
            for (point, change) in line {
                for _ in 0..change.abs() {
                    match open.pop_if(|_| change.signum() != sign) {
                        Some(start) if sign > 0 => ends.entry(start).or_default().push(point),
                        Some(start) => ends.entry(point).or_default().push(start),
                        None => {
                            open.push(point);
                            sign = change.signum();
                        }
                    }
                }
            }
        }
        ends
    }

    fn link(self) -> Vec<Vec<Vec2>> {
        let (mut ends, mut outlines) = (self.remaining(), Vec::new());
        while let Some(&start) = ends.keys().next() {
            let (mut corners, mut at, mut heading) = (Vec::new(), start, [0, 0]);
            while let Some(choices) = ends.get_mut(&at).filter(|_| corners.is_empty() || at != start) {
                // Where two tiles touch at a corner, turning right keeps them apart.
                let next = choices
                    .swap_remove(choices.iter().position(|&end| cross(heading, between(at, end)) > 0).unwrap_or(0));
                if choices.is_empty() {
                    ends.remove(&at);
                }
                corners.push(Vec2::from(at.map(|it| it as f32)) / PARTS_OF_A_PIXEL);
                (at, heading) = (next, between(at, next));
            }
            outlines.push(corners);
        }
        outlines
    }
}
