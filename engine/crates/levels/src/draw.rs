//! Draws the part of a map that can be seen.

use super::{
    Tile, TileMap,
    cells::Cell,
    data::{Backdrop, Layer, LayerBlend, LayerContent, Level, Mark, Stamp, Tiles},
    fit::{Fit, MAX_REPEATS},
    grid::Grid,
    map::{Loaded, Spawned},
    placement::Placement,
    tile::Flips,
    tileset::TileKind,
};
use engine::{
    GameTime,
    graphics::{Canvas, Color, Rect},
    plugin::graphics::{ColorFormats, Form, Painting},
};
use engine_animation::plugin::frame_at;
use glam::{IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, ivec2, vec2, vec4};
use std::{sync::Arc, time::Duration};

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
    /// the map does not have draws nothing. An object's tile is fitted, cropped or repeated as in the editor.
    pub fn draw_tile(&self, canvas: &mut Canvas, tile: &Tile, area: Rect, time: &GameTime) {
        let loaded = self.shown().loaded;
        let palette = &loaded.data.palette;
        let kind = loaded.data.find_tileset(&tile.tileset).and_then(|set| palette.describe(set, tile.id, area.size()));
        if let Some(mut kind) = kind {
            // One of LDtk's can be several cells of its sheet.
            kind.source = Rect::from_top_left(kind.source.top_left(), tile.size);
            Painter::new(canvas, &loaded, time).fitted(
                &kind,
                tile.fit,
                Placement { area, flips: tile.flips, angle: 0.0 },
            );
        }
    }

    fn draw_where(&self, canvas: &mut Canvas, time: &GameTime, wanted: impl Fn(&Layer) -> bool) {
        let (shown, spawned, view) = (self.shown(), self.spawned.get(), canvas.visible_area());
        let near = view.grown(shown.data().palette.overhang);
        for level in shown.levels().filter(|level| shown.may_reach(level, near)) {
            let spawned = spawned.get(&level.name);
            let is_sorted = |layer: &Layer| {
                !matches!(layer.content, LayerContent::Image(_))
                    && spawned.is_some_and(|spawned| spawned.layers.iter().any(|name| layer.is_in(name)))
            };
            for layer in level.layers.iter().filter(|layer| wanted(layer) && !is_sorted(layer)) {
                let paint = |canvas: &mut Canvas, shift: Vec2| {
                    Painter::for_layer(canvas, &shown.loaded, time, layer, shift, |painter| {
                        painter.layer(level, layer, shift, spawned);
                    });
                };
                let lag = 1.0 - layer.look.parallax;
                let Some(scale) = layer.look.scale else {
                    paint(canvas, (view.center() - level.parallax_origin) * lag);
                    continue;
                };
                canvas.scope(|canvas| {
                    let corner = level.bounds.top_left();
                    canvas.translate((view.center() - corner) * lag + corner * (1.0 - scale));
                    canvas.scale(scale);
                    paint(canvas, Vec2::ZERO);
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
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only text departs from it"))]
    blend: Option<LayerBlend>,
}

impl<'a> Painter<'a> {
    fn new(canvas: &'a mut Canvas, loaded: &'a Loaded, time: &GameTime) -> Self {
        Self { view: canvas.visible_area(), canvas, loaded, time: time.total(), tint: Color::WHITE, blend: None }
    }

    /// `shift` is how far parallax has moved the layer.
    pub fn for_layer(
        canvas: &mut Canvas,
        loaded: &Loaded,
        time: &GameTime,
        layer: &Layer,
        shift: Vec2,
        paint: impl FnOnce(&mut Painter),
    ) {
        let look = &layer.look;
        // The view is not narrowed to the clip, or the tiles that are kept on the GPU would be sent again as it moves.
        let view = canvas.visible_area();
        let paint = |canvas: &mut Canvas| {
            paint(&mut Painter { canvas, loaded, view, time: time.total(), tint: look.tint, blend: look.blend })
        };
        let paint = |canvas: &mut Canvas| match layer.tiles().and_then(|tiles| tiles.clip) {
            None => paint(canvas),
            Some(clip) => canvas.scope(|canvas| {
                canvas.clip(clip.translated(shift));
                paint(canvas);
            }),
        };
        match look.blend {
            None => paint(canvas),
            Some(LayerBlend::Plain(blend)) => canvas.scope(|canvas| {
                canvas.set_blend(blend);
                paint(canvas);
            }),
            Some(LayerBlend::Mixed(mix)) => canvas.mixed(mix, paint),
        }
    }

    fn layer(&mut self, level: &Level, layer: &Arc<Layer>, shift: Vec2, spawned: Option<&Spawned>) {
        match &layer.content {
            LayerContent::Group => {}
            LayerContent::Tiles(tiles) => {
                self.retained_cells(layer, tiles, shift).unwrap_or_else(|| self.cells(tiles, shift));
            }
            LayerContent::Image(image) => self.image(image, shift),
            LayerContent::Objects(stamps) => stamps.iter().for_each(|stamp| self.object(level, stamp, shift, spawned)),
        }
    }

    pub fn object(&mut self, level: &Level, stamp: &Stamp, shift: Vec2, spawned: Option<&Spawned>) {
        let object = &level.objects[stamp.object];
        if !object.visible || spawned.is_some_and(|spawned| spawned.classes.contains(&object.class)) {
            return;
        }
        let area = stamp.area.translated(shift);
        match &stamp.mark {
            Mark::Tile(cell) => {
                let tint = self.tint;
                self.tint.a *= stamp.opacity;
                let kind = &self.loaded.data.palette.kinds[cell.kind as usize];
                let fit = object.tile.as_ref().and_then(|tile| tile.fit);
                self.fitted(kind, fit, Placement { area, flips: cell.flips, angle: object.rotation });
                self.tint = tint;
            }
            #[cfg(feature = "text")]
            Mark::Text(label) => self.canvas.scope(|canvas| {
                // As in Tiled, a layer's mode is only for its tiles.
                match self.blend {
                    Some(LayerBlend::Plain(_)) => canvas.set_blend(engine::graphics::Blend::Alpha),
                    Some(LayerBlend::Mixed(_)) => canvas.reset_shader(),
                    None => {}
                }
                label.draw(canvas, self.view, area, object.rotation, stamp.opacity);
            }),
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
        let kind = &self.loaded.data.palette.kinds[kind as usize];
        self.tile(kind, Placement::in_cell(kind, flips, grid, at).moved(shift));
    }

    fn fitted(&mut self, kind: &TileKind, fit: Option<Fit>, whole: Placement) {
        let Placement { area, flips, angle } = whole;
        let Some(fit) = fit.filter(|_| !flips.diagonal && angle == 0.0) else { return self.tile(kind, whole) };
        if area.size().min_element() <= 0.0 || !self.view.overlaps(area.grown(kind.source.size().max_element())) {
            return;
        }
        let mirrored = |part: Rect| {
            let corner = Vec2::select([flips.x, flips.y].into(), area.size() - part.bottom_right(), part.top_left());
            Rect::from_top_left(corner, part.size())
        };
        let view = mirrored(self.view.translated(-area.top_left()));
        fit.visit_parts(kind.source.size(), area.size(), view, |source, target| {
            let part = TileKind { source: source.translated(kind.source.top_left()), ..kind.clone() };
            self.tile(&part, Placement { area: mirrored(target).translated(area.top_left()), ..whole });
        });
    }

    fn tile(&mut self, kind: &TileKind, placement: Placement) {
        let (position, form, bounds) = placement.sprite();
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

impl TileKind {
    /// The number of its texture, and its source.
    pub(super) fn frame_at(&self, time: Duration) -> (usize, Rect) {
        frame_at(self.animation.iter().copied(), true, time).unwrap_or((self.texture, self.source))
    }
}
