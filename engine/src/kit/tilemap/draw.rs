//! Draws the part of a map that can be seen.

use super::{
    TileMap,
    data::{Cell, Cells, Layer, LayerContent, Look, Stamp},
    grid::Layout,
    map::{Loaded, Spawned},
};
use crate::{
    GameTime,
    graphics::{Canvas, Color, Rect, Texture},
    sheets::frame_at,
};
use glam::{BVec2, IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, ivec2, vec2, vec4};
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

    fn draw_where(&self, canvas: &mut Canvas, time: &GameTime, wanted: impl Fn(&Layer) -> bool) {
        let (loaded, spawned) = (self.loaded.get(), self.spawned.borrow());
        let is_sorted = |layer: &Layer| {
            !matches!(layer.content, LayerContent::Image { .. }) && spawned.layers.iter().any(|name| layer.is_in(name))
        };
        let mut painter = Painter::new(canvas, &loaded, time);
        for Layer { look, content, .. } in loaded.data.layers.iter().filter(|layer| wanted(layer) && !is_sorted(layer))
        {
            let parallax = (painter.view.center() - loaded.data.parallax_origin) * (1.0 - look.parallax);
            painter.tint = look.tint;
            match content {
                LayerContent::Group => {}
                LayerContent::Tiles(cells) => painter.cells(cells, look.offset + parallax),
                LayerContent::Image { texture, repeat } => {
                    painter.image(&loaded.textures[*texture], *repeat, look.offset + parallax)
                }
                LayerContent::Objects(stamps) => {
                    stamps.iter().for_each(|stamp| painter.object(stamp, look, parallax, &spawned))
                }
            }
        }
    }
}

pub(super) struct Painter<'a> {
    canvas: &'a mut Canvas,
    loaded: &'a Loaded,
    view: Rect,
    time: Duration,
    pub tint: Color,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, loaded: &'a Loaded, time: &GameTime) -> Self {
        Self { view: canvas.visible_area(), canvas, loaded, time: time.total(), tint: Color::WHITE }
    }

    pub fn object(&mut self, stamp: &Stamp, layer: &Look, shift: Vec2, spawned: &Spawned) {
        let object = &self.loaded.data.objects[stamp.object];
        self.tint = layer.tint.with_alpha(layer.tint.a * stamp.opacity);
        if object.visible && !spawned.classes.contains(&object.class) {
            self.tile(stamp.cell, object.bounds.translated(shift), object.rotation);
        }
    }

    fn cells(&mut self, cells: &Cells, shift: Vec2) {
        let data = &self.loaded.data;
        let area = self.view.translated(-shift).grown(data.overhang);
        let Some(range) = data.grid.cells_in(area, cells.min, cells.max) else { return };
        if let Some(mut few) = cells.sparse_in(range) {
            few.sort_unstable_by_key(|(at, _)| data.grid.draw_order(*at));
            return few.into_iter().for_each(|(at, cell)| self.cell(at, Some(cell), shift));
        }
        let Some([first, last]) = data.grid.rows_in(area) else {
            return data.grid.visit(range, |at| self.cell(at, cells.get(at), shift));
        };
        let (first, last) = (first.max(cells.min), last.min(cells.max));
        for y in (first.y..=last.y).filter(|_| first.x <= last.x) {
            for (mut at, mut stretch) in cells.row(ivec2(first.x, y), last.x) {
                while let Some(&next) = stretch.first() {
                    let drawn = self.plain_cells(at, stretch, shift).unwrap_or_else(|| {
                        self.cell(at, next, shift);
                        1
                    });
                    (at.x, stretch) = (at.x + drawn as i32, &stretch[drawn..]);
                }
            }
        }
    }

    /// Draws the cells up to the first that needs more than a part of one texture, and gives their number unless it is 0.
    #[inline]
    fn plain_cells(&mut self, at: IVec2, stretch: &[Option<Cell>], shift: Vec2) -> Option<usize> {
        let data = &self.loaded.data;
        let plain = |cell: Cell| data.plain[cell.kind as usize].filter(|_| !cell.flip_diagonal);
        let ((texture, _), color) = (plain(stretch[0]?)?, self.tint.packed());
        let mut stamper = self.canvas.stamper(&self.loaded.textures[texture], true, color != [255; 4])?;
        let (mut corners, size, shift) =
            (at.as_vec2().xyxy() + vec4(0.0, 0.0, 1.0, 1.0), data.grid.cell.xyxy(), shift.xyxy());
        for (index, cell) in stretch.iter().enumerate() {
            if let Some(cell) = *cell {
                let Some((_, mut source)) = plain(cell).filter(|plain| plain.0 == texture) else { return Some(index) };
                if cell.flip_x || cell.flip_y {
                    source = Vec4::select(
                        [cell.flip_x, cell.flip_y, cell.flip_x, cell.flip_y].into(),
                        source.zwxy(),
                        source,
                    );
                }
                stamper.stamp(corners * size + shift, source, color);
            }
            corners += vec4(1.0, 0.0, 1.0, 0.0);
        }
        Some(stretch.len())
    }

    #[inline]
    pub fn cell(&mut self, at: IVec2, cell: Option<Cell>, shift: Vec2) {
        let (Some(mut cell), data) = (cell, &self.loaded.data) else { return };
        let (kind, bounds) = (&data.kinds[cell.kind as usize], data.grid.bounds(at));
        // A tile stands on its cell's bottom left corner.
        let area = Rect::from_top_left(vec2(bounds.x, bounds.bottom() - kind.size.y) + kind.offset + shift, kind.size);
        let is_hexagonal = matches!(data.grid.layout, Layout::Staggered { hexagonal: true, .. });
        // On hexagons the flag for the diagonal flip means a sixth of a turn.
        let angle = if is_hexagonal && std::mem::take(&mut cell.flip_diagonal) { FRAC_PI_3 } else { 0.0 };
        self.tile(cell, area, angle);
    }

    fn tile(&mut self, mut cell: Cell, mut area: Rect, mut angle: f32) {
        if cell.flip_diagonal {
            // The diagonal flip comes first. With the others it makes a quarter turn of a flipped tile.
            area = area.translated(Vec2::from_angle(angle).rotate(Vec2::splat((area.h - area.w) / 2.0)));
            (angle, cell.flip_x, cell.flip_y) = (angle + FRAC_PI_2, cell.flip_y, !cell.flip_x);
        }
        if !self.view.overlaps(if angle == 0.0 { area } else { area.grown(area.size().max_element() / 2.0) }) {
            return;
        }
        let kind = &self.loaded.data.kinds[cell.kind as usize];
        let (texture, source) =
            frame_at(kind.animation.iter().copied(), true, self.time).unwrap_or((kind.texture, kind.source));
        let (position, anchor) =
            if angle == 0.0 { (area.top_left(), Vec2::ZERO) } else { (area.center(), Vec2::splat(0.5)) };
        let sprite = self.canvas.sprite(&self.loaded.textures[texture], position).source(source).size(area.size());
        sprite.anchor(anchor).rotation(angle).flip_x(cell.flip_x).flip_y(cell.flip_y).tint(self.tint);
    }

    fn image(&mut self, texture: &Texture, repeat: BVec2, corner: Vec2) {
        let size = texture.size();
        let first = Vec2::select(repeat, ((self.view.top_left() - corner) / size).floor(), Vec2::ZERO);
        let count = Vec2::select(repeat, (self.view.size() / size).ceil() + 1.0, Vec2::ONE)
            .min(Vec2::splat(MAX_REPEATS))
            .as_uvec2();
        for copy in (0..count.y).flat_map(|y| (0..count.x).map(move |x| vec2(x as f32, y as f32))) {
            self.canvas.sprite(texture, corner + (first + copy) * size).tint(self.tint);
        }
    }
}
