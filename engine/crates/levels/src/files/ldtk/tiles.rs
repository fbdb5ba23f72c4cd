//! Tilesets, integer grids, and layers whose tiles are stacked.

use super::{Ldtk, color_of, schema};
use crate::{
    Property,
    cells::{Cell, MAX_COORDINATE},
    data::Tiles,
    grid::Grid,
    placement::Placement,
    tile::{About, Flips},
    tileset::{Described, Sheet, TileKind, Tileset},
};
use engine::{Error, Result, graphics::Rect, plugin::storage::Failures};
use glam::{IVec2, UVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

impl<'a> Ldtk<'a, '_> {
    pub(super) fn add_tilesets(&mut self, definitions: &'a schema::Definitions) -> Result {
        // One with no path has the editor's own icons, which are in no file.
        for (set, path) in definitions.tilesets.iter().filter_map(|set| Some((set, set.rel_path.as_ref()?))) {
            let (tile_size, margin, spacing) =
                (set.tile_grid_size.max(1) as f32, set.padding as f32, set.spacing as f32);
            let columns = Some(((set.px_wid as f32 - 2.0 * margin) / (tile_size + spacing)).ceil() as u32);
            let sheet =
                Sheet { texture: self.add_picture(path), tile_size: Vec2::splat(tile_size), margin, spacing, columns };
            let mut tiles = FxHashMap::<u32, Described>::default();
            for (tag, &id) in
                set.enum_tags.iter().rev().flat_map(|tag| tag.tile_ids.iter().map(|id| (&tag.enum_value_id, id)))
            {
                self.builder.budget.spend(2 * tag.len() + 1024)?;
                let about = Arc::make_mut(&mut tiles.entry(id).or_default().about);
                about.class.clone_from(tag);
                about.properties.insert(tag.clone(), Property::Bool(true));
            }
            for custom in &set.custom_data {
                let about = Arc::make_mut(&mut tiles.entry(custom.tile_id).or_default().about);
                about.properties.insert("data".into(), Property::Text(custom.data.clone()));
            }
            let tileset = Tileset {
                name: set.identifier[..].into(),
                identity: set.uid.to_string(),
                sheet: Some(sheet),
                tiles,
                ..Tileset::default()
            };
            self.tilesets.insert(set.uid, self.builder.palette.add_tileset(tileset));
        }
        for layer in &definitions.layers {
            let describe = |value: &schema::GridValue| {
                let about = Arc::new(About { class: value.identifier.clone().unwrap_or_default(), ..About::default() });
                let (picture, tint) = (Some((self.white, Rect::default())), Some(color_of(&value.color)?));
                Ok((value.value, Described { about, picture, tint, ..Described::default() }))
            };
            let tiles = layer.int_grid_values.iter().map(describe).collect::<Result<FxHashMap<_, _>>>()?;
            let tileset = Tileset {
                name: layer.identifier[..].into(),
                identity: layer.uid.to_string(),
                fills_cells: true,
                tiles,
                ..Tileset::default()
            };
            let values = (!tileset.tiles.is_empty()).then(|| self.builder.palette.add_tileset(tileset));
            self.layers.insert(layer.uid, (layer, values));
        }
        Ok(())
    }

    pub(super) fn integer_grid(&mut self, layer: &schema::Layer, values: Option<usize>, grid: Grid) -> Result<Tiles> {
        let (count, found) = (self.builder.budget.claim_cells(grid.size.as_uvec2())?, layer.int_grid_csv.len());
        if found != count {
            return Err(Error::invalid(format!("a grid of {count} cells has {found} values; save it again in LDtk")));
        }
        let mut tiles = Tiles::new(grid);
        for (index, &value) in (0..).zip(&layer.int_grid_csv).filter(|&(_, &value)| value != 0) {
            if let Some(kind) = values.map(|values| self.builder.kind(values, value, grid.cell)).transpose()?.flatten()
            {
                let (at, cell) =
                    (ivec2(index % grid.size.x, index / grid.size.x), Cell { kind, flips: Flips::default() });
                self.builder.budget.set_cell(&mut tiles.cells, at, cell)?;
            }
        }
        Ok(tiles)
    }

    /// Deals the tiles out to as few layers as keep them in their order where they overlap.
    pub(super) fn stack_tiles(&mut self, layer: &schema::Layer, pivot: Vec2, grid: Grid) -> Result<Vec<Tiles>> {
        let mut stack = vec![Tiles::new(grid)];
        // For each cell, the last tile that covers any of it: its layer, and the row and column of its own cell.
        let mut covered = FxHashMap::<IVec2, (usize, [i32; 2])>::default();
        let by_hand = layer.grid_tiles.iter().map(|tile| (tile, pivot));
        for (tile, pivot) in by_hand.chain(layer.auto_layer_tiles.iter().map(|tile| (tile, Vec2::ZERO))) {
            let Some(uid) = layer.tileset.filter(|uid| self.tilesets.contains_key(uid)) else {
                if self.bare_layers.insert(layer.layer_def_uid) {
                    let project = self.builder.file.path().display();
                    let name = &layer.name;
                    log::warn!(
                        "{project}: the layer {name:?} has no tileset with a picture, so its tiles are left out; choose one in LDtk"
                    );
                }
                break;
            };
            let Ok(pixel) = UVec2::try_from(IVec2::from(tile.src)) else { continue };
            let Some(plain) = self.kind_at(uid, pixel, grid.cell)? else { continue };
            let flips = Flips { x: tile.flips & 1 != 0, y: tile.flips & 2 != 0, ..Flips::default() };
            // LDtk flips a tile about the middle of its cell.
            let pivot = Vec2::select([flips.x, flips.y].into(), 1.0 - pivot, pivot);
            let (size, cell_size) = (self.builder.palette.kinds[plain as usize].size, grid.cell.as_ivec2());
            let corner = IVec2::from(tile.px).clamp(IVec2::splat(-MAX_COORDINATE), IVec2::splat(MAX_COORDINATE));
            let at = corner.div_euclid(cell_size);
            let inside = (corner - at * cell_size).as_vec2() + pivot * (grid.cell - size);
            let offset = inside + Vec2::Y * (size.y - grid.cell.y);
            let kind = self.variant(plain, size, offset, tile.alpha.unwrap_or(1.0), grid.cell)?;

            let reach =
                |pixels: Vec2| at + (pixels / grid.cell).floor().clamp(Vec2::splat(-8.0), Vec2::splat(8.0)).as_ivec2();
            let (first, last) = (reach(inside).min(at), reach(inside + size - 0.5).max(at));
            let touched = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
            let under = touched().filter_map(|cell| covered.get(&cell));
            let height = under.map(|&(height, own)| height + usize::from(own >= [at.y, at.x])).max().unwrap_or(0);
            covered.extend(touched().map(|cell| (cell, (height, [at.y, at.x]))));
            stack.resize_with(stack.len().max(height + 1), || Tiles::new(grid));
            self.builder.budget.spend(32 * (last - first + 1).element_product() as usize)?;
            self.builder.budget.set_cell(&mut stack[height].cells, at, Cell { kind, flips })?;
        }
        self.builder.budget.spend(stack.len() * layer.name.len())?;
        Ok(stack)
    }

    /// The editor shows no tile beyond its level. Most layers have none there, and are spared the cost of a clip.
    pub(super) fn cut_off(&self, tiles: Tiles, level: Rect) -> Tiles {
        let sticks_out = tiles.cells.all().any(|(at, Cell { kind, flips })| {
            let area = Placement::in_cell(&self.builder.palette.kinds[kind as usize], flips, &tiles.grid, at).area;
            level.union(area) != level
        });
        Tiles { clip: sticks_out.then_some(level), ..tiles }
    }

    /// The tile at a pixel of a tileset's picture.
    pub(super) fn kind_at(&mut self, uid: i64, pixel: UVec2, cell: Vec2) -> Result<Option<u32>> {
        let Some(&tileset) = self.tilesets.get(&uid) else { return Ok(None) };
        let Some(sheet) = &self.builder.palette.tilesets[tileset].sheet else { return Ok(None) };
        let place = ((pixel.as_vec2() - sheet.margin) / (sheet.tile_size + sheet.spacing)).as_uvec2();
        let id = place.y.saturating_mul(sheet.columns.unwrap_or(0)).saturating_add(place.x);
        self.builder.load_picture(sheet.texture)?;
        self.builder.kind(tileset, id, cell)
    }

    pub(super) fn variant(&mut self, plain: u32, size: Vec2, offset: Vec2, alpha: f32, cell: Vec2) -> Result<u32> {
        let (palette, key) =
            (&mut self.builder.palette, (plain, [size.x, size.y, offset.x, offset.y, alpha].map(f32::to_bits)));
        let original = &palette.kinds[plain as usize];
        if size == original.size && offset == Vec2::ZERO && alpha == 1.0 {
            return Ok(plain);
        }
        if let Some(&kind) = self.variants.get(&key) {
            return Ok(kind);
        }
        let (source, tint) = (Rect::from_top_left(original.source.top_left(), size), original.tint.with_alpha(alpha));
        let mut kind = TileKind { source, size, offset, tint, ..original.clone() };
        kind.tile.size = size;
        self.builder.budget.spend(2 * size_of::<TileKind>())?;
        Ok(*self.variants.entry(key).or_insert(palette.add_kind(kind, cell)))
    }
}
