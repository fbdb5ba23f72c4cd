//! The methods that make or change a map in code.

use super::{
    Tile, TileMap,
    cells::MAX_COORDINATE,
    data::{Level, MapData},
    edited::Edited,
    grid::{Grid, Layout},
    tile::Flips,
    tileset::Palette,
};
use engine::{Error, Result, plugin::storage::Failures};
use engine_animation::sheets::SpriteSheet;
use glam::{IVec2, UVec2, Vec2};
use std::{path::Path, rc::Rc};

impl TileMap {
    /// An empty map of square cells, with no layer and no tileset yet.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// let sheet = SpriteSheet::from_grid(Texture::new(Image::new((32, 16), Color::GRAY)?), (16, 16))?;
    /// let mut map = TileMap::new((40, 30), (16, 16))?.with_tileset("cave", &sheet)?.with_layer("walls");
    /// let rock = map.find_tile("cave", 1)?;
    /// map.set_tile("walls", ivec2(3, 4), Some(&rock))?;
    /// assert_eq!(map.tile_at("walls", vec2(50.0, 70.0)), Some(rock));
    /// # Ok::<(), engine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side of a cell is not 1 to 16,384 pixels, or one of the map has more than 16,777,216 cells.
    pub fn new(size: impl Into<UVec2>, cell_size: impl Into<UVec2>) -> Result<Self> {
        let level = Level::new(String::new(), Grid::new(Layout::PLAIN, size.into(), cell_size.into(), Vec2::ZERO)?);
        Ok(Self::of(MapData::new(Path::new(""), vec![level], &[], Palette::default()), Vec::new()))
    }

    /// The same map with one more layer of tiles, on top and empty.
    #[must_use]
    pub fn with_layer(mut self, name: &str) -> Self {
        for level in self.shown().part.all {
            self.edited().add_layer(level, name);
        }
        self
    }

    /// The same map with a sheet's frames as one more tileset. A frame's number is its tile's id, and its name in an atlas
    /// is the class. A tile whose frame is the first of an animation that loops shows that animation.
    ///
    /// # Errors
    ///
    /// If the map has a tileset of that name.
    pub fn with_tileset(mut self, name: &str, sheet: &SpriteSheet) -> Result<Self> {
        self.edited().add_tileset(name, sheet).map(|()| self)
    }

    /// Finds a tile in one of the map's tilesets, for [`set_tile`](Self::set_tile). From a tileset that is a collection
    /// of images, only the tiles that the map uses or that have a class are loaded.
    ///
    /// # Errors
    ///
    /// If there is no such tileset, or no such tile in it.
    pub fn find_tile(&self, tileset: &str, id: u32) -> Result<Tile> {
        let shown = self.shown();
        let (data, palette) = (shown.data(), &shown.data().palette);
        let kind = palette.describe(data.tileset_named(tileset)?, id, shown.part.grid.cell);
        kind.map(|kind| kind.tile).ok_or_else(|| data.no_such_tile(tileset, id))
    }

    /// The first tile of its tilesets that has this class.
    ///
    /// # Errors
    ///
    /// If none has.
    pub fn find_tile_of_class(&self, class: &str) -> Result<Tile> {
        let shown = self.shown();
        let found = shown.data().palette.tilesets.iter().find_map(|set| {
            Some((&set.name, set.tiles.iter().filter(|(_, tile)| tile.about.class == class).map(|(&id, _)| id).min()?))
        });
        let missing = || Error::invalid(format!("{} has no tile of the class {class:?}", shown.data().name()));
        found.ok_or_else(missing).and_then(|(tileset, id)| self.find_tile(tileset, id))
    }

    /// Puts a tile in a cell of a layer, or with `None` empties the cell.
    ///
    /// Only this handle changes, and clones that are made of it later. So the change is part of a snapshot, and loading the
    /// map again gives it as it is in its file. Its shadows and sorted rows follow. Bodies and grids that were
    /// made from it stay as they are.
    ///
    /// # Errors
    ///
    /// If no layer of tiles with that name is at the cell, or the map's tilesets do not have the tile.
    pub fn set_tile(&mut self, layer: &str, cell: IVec2, tile: Option<&Tile>) -> Result {
        // Letting go of the last edit spares a copy of the layer for each of many edits in one step.
        if let Some(last) = self.last_edits.borrow_mut().get_mut(&self.view.part) {
            last.view = None;
        }
        let outcome = self.change_cell(layer, cell, tile);
        if let Some(last) = self.last_edits.borrow_mut().get_mut(&self.view.part) {
            last.view = Some(self.view.clone());
            last.count += 1;
        }
        outcome
    }

    fn change_cell(&mut self, layer: &str, cell: IVec2, tile: Option<&Tile>) -> Result {
        let shown = self.shown();
        let grid = shown.part.grid;
        let is_near = cell.as_vec2().abs().max_element() <= MAX_COORDINATE as f32;
        let Some(level) = shown.level_to_edit(layer, cell).filter(|_| is_near) else {
            self.check_layer(layer)?;
            let name = shown.data().name();
            return Err(Error::invalid(format!(
                "{name} has no layer of tiles {layer:?} at the cell {cell}; name one, not a group"
            )));
        };
        let height = shown.data().levels[level].stack(layer).count();
        drop(shown);
        let (edited, tile) = (self.edited(), tile.map(|tile| (&*tile.tileset, tile.id, tile.flips)));
        for number in 0..height {
            edited.set(level, layer, number, |tiles| tiles.own_cell(&grid, cell), tile.filter(|_| number == 0))?;
        }
        let (id, flips) = tile.map_or((u32::MAX, Flips::default()), |(_, id, flips)| (id, flips));
        let parts = [cell.x as u32, cell.y as u32, id, flips.x.into(), flips.y.into(), flips.diagonal.into()];
        edited.revision =
            parts.into_iter().fold(edited.revision, |sum, part| sum.wrapping_mul(1_000_003) ^ u64::from(part));
        Ok(())
    }

    fn edited(&mut self) -> &mut Edited {
        let file = self.file.get();
        let edited = Rc::make_mut(&mut self.view).edited.get_mut().get_or_insert_with(|| Edited::new(&file));
        edited.over(&file);
        edited
    }
}
