//! Draws the part of a map that can be seen.

use super::{
    Tile, TileMap,
    cells::Cell,
    data::{Backdrop, Layer, LayerContent, Level, Look, Stamp, Tiles},
    grid::{Grid, Layout},
    map::{Loaded, Spawned},
    tile::Flips,
    tileset::TileKind,
};
use crate::{
    GameTime,
    graphics::{Canvas, Color, Form, Rect},
    sheets::frame_at,
};
use glam::{IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, ivec2, vec2, vec4};
use std::{
    f32::consts::{FRAC_PI_2, FRAC_PI_3},
    time::Duration,
};

/// A repeating picture is drawn no more often than this along an axis, however far the camera zooms out.
const MAX_REPEATS: f32 = 256.0;

impl TileMap {
    /// Draws the visible layers with the map's corner at the origin. Only what the camera sees costs anything.
    pub fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.draw_where(canvas, time, |layer| layer.look.visible);
    }

    /// Draws one layer, or the layers of a group, to put sprites between them.
    pub fn draw_layer(&self, canvas: &mut Canvas, name: &str, time: &GameTime) {
        self.draw_where(canvas, time, |layer| layer.look.visible && layer.is_in(name));
    }

    /// Draws one of its tiles so that it fills an area, such as the tile of an object that has been spawned. A tile that
    /// the map does not have draws nothing.
    pub fn draw_tile(&self, canvas: &mut Canvas, tile: &Tile, area: Rect, time: &GameTime) {
        let loaded = self.shown().loaded;
        let palette = &loaded.data.palette;
        let kind = palette.names.number_of(&tile.tileset).and_then(|set| palette.describe(set, tile.id, area.size()));
        if let Some(mut kind) = kind {
            // One of LDtk's can be several cells of its sheet.
            kind.source = Rect::from_top_left(kind.source.top_left(), tile.size);
            Painter::new(canvas, &loaded, time).tile(&kind, tile.flips, area, 0.0);
        }
    }

    fn draw_where(&self, canvas: &mut Canvas, time: &GameTime, wanted: impl Fn(&Layer) -> bool) {
        let (shown, spawned, view) = (self.shown(), self.spawned.borrow(), canvas.visible_area());
        let is_near =
            |bounds: Rect| shown.levels().len() == 1 || view.overlaps(bounds.grown(shown.data().palette.overhang));
        for level in shown.levels().iter().filter(|level| is_near(level.bounds)) {
            let spawned = spawned.get(&level.name);
            let is_sorted = |layer: &Layer| {
                !matches!(layer.content, LayerContent::Image(_))
                    && spawned.is_some_and(|spawned| spawned.layers.iter().any(|name| layer.is_in(name)))
            };
            for layer in level.layers.iter().filter(|layer| wanted(layer) && !is_sorted(layer)) {
                let parallax = (view.center() - level.parallax_origin) * (1.0 - layer.look.parallax);
                Painter::for_layer(canvas, &shown.loaded, time, &layer.look, |painter| match &layer.content {
                    LayerContent::Group => {}
                    LayerContent::Tiles(tiles) => {
                        let shift = layer.look.offset + parallax;
                        painter.retained_cells(layer, tiles, shift).unwrap_or_else(|| painter.cells(tiles, shift));
                    }
                    LayerContent::Image(image) => painter.image(image, layer.look.offset + parallax),
                    LayerContent::Objects(stamps) => {
                        stamps.iter().for_each(|stamp| painter.object(level, stamp, parallax, spawned))
                    }
                });
            }
        }
    }
}

/// Each part of one times that of the other.
pub(super) fn tinted(one: Color, other: Color) -> Color {
    Color::rgba(one.r * other.r, one.g * other.g, one.b * other.b, one.a * other.a)
}

pub(super) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub loaded: &'a Loaded,
    pub view: Rect,
    pub time: Duration,
    pub tint: Color,
}

impl<'a> Painter<'a> {
    fn new(canvas: &'a mut Canvas, loaded: &'a Loaded, time: &GameTime) -> Self {
        Self { view: canvas.visible_area(), canvas, loaded, time: time.total(), tint: Color::WHITE }
    }

    pub fn for_layer(
        canvas: &mut Canvas,
        loaded: &Loaded,
        time: &GameTime,
        look: &Look,
        paint: impl FnOnce(&mut Painter),
    ) {
        let paint = |canvas: &mut Canvas| paint(&mut Painter { tint: look.tint, ..Painter::new(canvas, loaded, time) });
        let Some(blend) = look.blend else { return paint(canvas) };
        canvas.scope(|canvas| {
            canvas.set_blend(blend);
            paint(canvas);
        });
    }

    pub fn object(&mut self, level: &Level, stamp: &Stamp, shift: Vec2, spawned: Option<&Spawned>) {
        let (object, tint) = (&level.objects[stamp.object], self.tint);
        if object.visible && spawned.is_none_or(|spawned| !spawned.classes.contains(&object.class)) {
            self.tint.a *= stamp.opacity;
            let kind = &self.loaded.data.palette.kinds[stamp.cell.kind as usize];
            self.tile(kind, stamp.cell.flips, stamp.area.translated(shift), object.rotation);
            self.tint = tint;
        }
    }

    fn cells(&mut self, Tiles { grid, cells, .. }: &Tiles, shift: Vec2) {
        let area = self.view.translated(-shift).grown(self.loaded.data.palette.overhang);
        let Some(range) = grid.cells_in(area, cells.min, cells.max) else { return };
        if let Some(mut few) = cells.sparse_in(range) {
            few.sort_unstable_by_key(|(at, _)| grid.draw_order(*at));
            return few.into_iter().for_each(|(at, cell)| self.cell(grid, at, Some(cell), shift));
        }
        let Some([first, last]) = grid.rows_in(area) else {
            return grid.visit(range, |at| self.cell(grid, at, cells.get(at), shift));
        };
        let (first, last) = (first.max(cells.min), last.min(cells.max));
        for y in (first.y..=last.y).filter(|_| first.x <= last.x) {
            for (mut at, mut stretch) in cells.row(ivec2(first.x, y), last.x) {
                while let Some(&next) = stretch.first() {
                    let drawn = self.plain_cells(grid, at, stretch, shift).unwrap_or_else(|| {
                        self.cell(grid, at, next, shift);
                        1
                    });
                    (at.x, stretch) = (at.x + drawn as i32, &stretch[drawn..]);
                }
            }
        }
    }

    /// Draws the cells up to the first that needs more than a part of one texture, and gives their number unless it is 0.
    #[inline]
    fn plain_cells(&mut self, grid: &Grid, at: IVec2, stretch: &[Option<Cell>], shift: Vec2) -> Option<usize> {
        let all_plain = &self.loaded.data.palette.plain[..];
        let plain = |cell: Cell| all_plain[cell.kind as usize].filter(|_| !cell.flips.diagonal);
        let ((texture, _), color) = (plain(stretch[0]?)?, self.tint.packed());
        let mut stamper = self.canvas.stamper(&self.loaded.textures[texture], true, color != [255; 4])?;
        let (mut corners, size, shift) =
            (at.as_vec2().xyxy() + vec4(0.0, 0.0, 1.0, 1.0), grid.cell.xyxy(), (grid.position + shift).xyxy());
        for (index, cell) in stretch.iter().enumerate() {
            if let Some(cell) = *cell {
                let Some((_, mut source)) = plain(cell).filter(|plain| plain.0 == texture) else { return Some(index) };
                let Flips { x, y, .. } = cell.flips;
                if x || y {
                    source = Vec4::select([x, y, x, y].into(), source.zwxy(), source);
                }
                stamper.stamp(corners * size + shift, source, color);
            }
            corners += vec4(1.0, 0.0, 1.0, 0.0);
        }
        Some(stretch.len())
    }

    #[inline]
    pub fn cell(&mut self, grid: &Grid, at: IVec2, cell: Option<Cell>, shift: Vec2) {
        let Some(Cell { kind, flips }) = cell else { return };
        let (kind, (flips, angle)) = (&self.loaded.data.palette.kinds[kind as usize], flips_in(grid, flips));
        self.tile(kind, flips, kind.area_in(grid, at).translated(shift), angle);
    }

    fn tile(&mut self, kind: &TileKind, flips: Flips, area: Rect, angle: f32) {
        let (position, form, bounds) = pose(flips, area, angle);
        if self.view.overlaps(bounds) {
            let ((texture, source), color) = (kind.frame_at(self.time), tinted(self.tint, kind.tint).packed());
            self.canvas.formed_sprite(&self.loaded.textures[texture], position, color, &Form { source, ..form });
        }
    }

    fn image(&mut self, image: &Backdrop, shift: Vec2) {
        let (corner, size, repeat) = (image.area.top_left() + shift, image.area.size(), image.repeat);
        let first = Vec2::select(repeat, ((self.view.top_left() - corner) / size).floor(), Vec2::ZERO);
        let count = Vec2::select(repeat, (self.view.size() / size).ceil() + 1.0, Vec2::ONE)
            .min(Vec2::splat(MAX_REPEATS))
            .as_uvec2();
        self.canvas.scope(|canvas| {
            image.clip.into_iter().for_each(|area| canvas.clip(area));
            for copy in (0..count.y).flat_map(|y| (0..count.x).map(move |x| vec2(x as f32, y as f32))) {
                let sprite = canvas.sprite(&self.loaded.textures[image.texture], corner + (first + copy) * size);
                image.source.into_iter().fold(sprite, |sprite, part| sprite.source(part)).size(size).tint(self.tint);
            }
        });
    }
}

/// How a tile is drawn, but for its source, and a box that holds it.
#[inline]
pub(super) fn pose(mut flips: Flips, mut area: Rect, mut angle: f32) -> (Vec2, Form, Rect) {
    if flips.diagonal {
        // The diagonal flip comes first. With the others it makes a quarter turn of a flipped tile.
        area = area.translated(Vec2::from_angle(angle).rotate(Vec2::splat((area.h - area.w) / 2.0)));
        (angle, flips.x, flips.y) = (angle + FRAC_PI_2, flips.y, !flips.x);
    }
    let (size, flip_x, flip_y) = (area.size(), flips.x, flips.y);
    let form = Form { size, angle, has_source: true, has_size: true, flip_x, flip_y, ..Form::PLAIN };
    if angle == 0.0 {
        return (area.top_left(), form, area);
    }
    (area.center(), Form { anchor: Vec2::splat(0.5), ..form }, area.grown(size.max_element() / 2.0))
}

/// What a cell's flags mean in a grid: the flips, and the angle to turn by after them.
pub(super) fn flips_in(grid: &Grid, flips: Flips) -> (Flips, f32) {
    if !matches!(grid.layout, Layout::Staggered { hexagonal: true, .. }) {
        return (flips, 0.0);
    }
    let sixths = f32::from(flips.diagonal) + 2.0 * f32::from(flips.third_of_a_turn);
    (Flips { diagonal: false, ..flips }, sixths * FRAC_PI_3)
}

impl TileKind {
    /// The number of its texture, and its source.
    pub(super) fn frame_at(&self, time: Duration) -> (usize, Rect) {
        frame_at(self.animation.iter().copied(), true, time).unwrap_or((self.texture, self.source))
    }

    /// A tile stands on its cell's bottom left corner.
    pub(super) fn area_in(&self, grid: &Grid, at: IVec2) -> Rect {
        let bounds = grid.bounds(at);
        Rect::from_top_left(vec2(bounds.x, bounds.bottom() - self.size.y) + self.offset, self.size)
    }
}
