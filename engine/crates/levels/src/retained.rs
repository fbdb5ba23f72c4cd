//! Keeps the tiles around each camera on the GPU, so that a frame pays nothing for their number.

use super::{
    cells::Cell,
    data::{Layer, Tiles},
    draw::{Painter, tinted},
    grid::Grid,
    placement::Placement,
    tile::Flips,
};
use engine::{
    graphics::{Canvas, Rect},
    plugin::graphics::{ColorFormats, Form, Painting, Region, Regions, RetainedSprite, RetainedSprites},
};
use glam::{IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, ivec2, vec4};
use std::sync::{Arc, Weak};

/// A view of more cells than this would take too much memory.
const MAX_CELLS: f32 = 1e6;

/// A layer that is edited gets a new address.
#[derive(Default)]
pub(super) struct RetainedLayers(Vec<(Weak<Layer>, Regions<Patch>)>);

/// A part of a layer.
#[derive(Default)]
struct Patch {
    sprites: RetainedSprites,
    /// Each animated kind that it has, with the frame that it shows.
    frames: Vec<(u32, (usize, Rect))>,
    /// The cells of those kinds, with their places among the sprites.
    animated: Vec<(usize, IVec2, Cell)>,
}

impl RetainedLayers {
    fn of(&mut self, layer: &Arc<Layer>, canvas: &Canvas) -> &mut Regions<Patch> {
        let own = self.0.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(layer));
        // The history for rewinding keeps old forms of a layer alive, so those that are not drawn count as gone too.
        let spare =
            || self.0.iter().position(|(known, regions)| known.strong_count() == 0 || regions.are_abandoned(canvas));
        let place = own.or_else(spare).unwrap_or_else(|| {
            self.0.push(Default::default());
            self.0.len() - 1
        });
        let (known, regions) = &mut self.0[place];
        if own.is_none() {
            *known = Arc::downgrade(layer);
            regions.forget();
        }
        regions
    }
}

impl Painter<'_> {
    /// `None` if the cells are better sent with the batch.
    pub fn retained_cells(&mut self, layer: &Arc<Layer>, tiles: &Tiles, shift: Vec2) -> Option<()> {
        let (view, loaded) = (self.view.translated(-shift), self.loaded);
        let [first, last] = tiles.grid.cells_in(view, tiles.cells.min, tiles.cells.max)?;
        let count = (last.as_vec2() - first.as_vec2() + 1.0).element_product();
        let mut layers =
            (count < MAX_CELLS && self.canvas.would_retain(count as usize)).then(|| loaded.retained.borrow_mut())?;
        let (Region { area, content: patch, .. }, is_new) = layers.of(layer, self.canvas).around(view, self.canvas);
        if is_new || patch.sprites.is_stale() {
            self.fill(patch, tiles, area.grown(loaded.data.palette.overhang));
        }
        self.animate(patch, &tiles.grid);
        self.canvas.draw_retained(&mut patch.sprites, shift);
        Some(())
    }

    fn fill(&self, patch: &mut Patch, Tiles { grid, cells, .. }: &Tiles, area: Rect) {
        patch.sprites.clear();
        patch.frames.clear();
        patch.animated.clear();
        let Some(range @ [first, last]) = grid.cells_in(area, cells.min, cells.max) else { return };
        if grid.rows_in(area).is_none() {
            return grid.visit(range, |at| cells.get(at).into_iter().for_each(|cell| self.add(patch, grid, at, cell)));
        }
        let (all_plain, color) = (&self.loaded.data.palette.plain[..], self.tint.packed());
        for (start, stretch) in (first.y..=last.y).flat_map(|y| cells.row(ivec2(first.x, y), last.x)) {
            for (x, cell) in (start.x..).zip(stretch).filter_map(|(x, cell)| Some((x, (*cell)?))) {
                let (at, Flips { x, y, diagonal, .. }) = (ivec2(x, start.y), cell.flips);
                let Some((texture, source)) = all_plain[cell.kind as usize].filter(|_| !diagonal) else {
                    self.add(patch, grid, at, cell);
                    continue;
                };
                let corners =
                    (at.as_vec2().xyxy() + vec4(0.0, 0.0, 1.0, 1.0)) * grid.cell.xyxy() + grid.position.xyxy();
                let source = if x || y { Vec4::select([x, y, x, y].into(), source.zwxy(), source) } else { source };
                let sprite = patch.sprites.tile(texture, &self.loaded.textures[texture], corners, source, color);
                patch.sprites.push(sprite);
            }
        }
    }

    fn add(&self, patch: &mut Patch, grid: &Grid, at: IVec2, cell: Cell) {
        let kind = &self.loaded.data.palette.kinds[cell.kind as usize];
        if !kind.animation.is_empty() {
            patch.animated.push((patch.sprites.len(), at, cell));
            if let Err(place) = patch.frames.binary_search_by_key(&cell.kind, |known| known.0) {
                patch.frames.insert(place, (cell.kind, kind.frame_at(self.time)));
            }
        }
        let sprite = self.sprite(&mut patch.sprites, grid, at, cell);
        patch.sprites.push(sprite);
    }

    fn sprite(&self, sprites: &mut RetainedSprites, grid: &Grid, at: IVec2, cell: Cell) -> RetainedSprite {
        let kind = &self.loaded.data.palette.kinds[cell.kind as usize];
        let (position, form, _) = Placement::in_cell(kind, cell.flips, grid, at).sprite();
        let (texture, source) = kind.frame_at(self.time);
        let color = tinted(self.tint, kind.tint).packed();
        sprites.sprite(texture, &self.loaded.textures[texture], position, color, &Form { source, ..form })
    }

    fn animate(&self, Patch { sprites, frames, animated }: &mut Patch, grid: &Grid) {
        let mut has_changed = false;
        for (kind, shown) in frames {
            let now = self.loaded.data.palette.kinds[*kind as usize].frame_at(self.time);
            has_changed |= std::mem::replace(shown, now) != now;
        }
        for &(index, at, cell) in if has_changed { &animated[..] } else { &[] } {
            let sprite = self.sprite(sprites, grid, at, cell);
            sprites.set(index, sprite);
        }
    }
}
