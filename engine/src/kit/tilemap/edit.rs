//! Maps that are made or changed in code.

use super::{
    Tile, TileMap,
    cells::{Cell, Cells, MAX_COORDINATE},
    data::{Layer, LayerContent, Level, Look, MapData, Tiles},
    grid::{Grid, Layout},
    map::Loaded,
    tile::{About, Flips},
    tileset::{Described, Palette, TileKind, Tileset},
};
use crate::{Error, Result, sheets::SpriteSheet};
use glam::{IVec2, UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;
use std::{path::Path, rc::Rc, sync::Arc};

/// A handle's own version of a map.
#[derive(Clone)]
pub(super) struct Edited {
    original: Rc<Loaded>,
    now: Rc<Loaded>,
    added: Rc<Added>,
    /// Differs after different changes, and is the same on every system.
    pub revision: u64,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct Added {
    tilesets: Vec<(String, SpriteSheet)>,
    /// The names of a level and a layer.
    layers: Vec<(String, String)>,
}

/// How a map differs from its file, by names that outlast a change of that.
#[derive(Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Changes {
    added: Added,
    tiles: Vec<(String, u32, Flips)>,
    layers: Vec<LayerChanges>,
    revision: u64,
}

#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct LayerChanges {
    level: String,
    layer: String,
    /// Among the layers of tiles with that name.
    number: usize,
    /// Cells side by side from the one given. Each is a place in `tiles`, or `None` for no tile.
    runs: Vec<(IVec2, Vec<Option<usize>>)>,
}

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
        Ok(Self::of(MapData::new(Path::new(""), vec![level], Vec::new(), Palette::default()), Vec::new()))
    }

    /// The same map with one more layer of tiles, on top and empty.
    #[must_use]
    pub fn with_layer(mut self, name: &str) -> Self {
        for level in self.shown().part.levels {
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
        let is_there = |kind: &TileKind| kind.source.y < palette.texture_sizes[kind.texture].y;
        kind.filter(is_there).map(|kind| kind.tile).ok_or_else(|| data.no_such_tile(tileset, id))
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
    /// map again gives it as it is in its file. Bodies, grids and sorted rows that were made from it stay as they are.
    ///
    /// # Errors
    ///
    /// If no layer of tiles with that name is at the cell, or the map's tilesets do not have the tile.
    pub fn set_tile(&mut self, layer: &str, cell: IVec2, tile: Option<&Tile>) -> Result {
        let shown = self.shown();
        let (grid, has_layer) =
            (shown.part.grid, |level: &usize| shown.data().levels[*level].stack(layer).next().is_some());
        let is_near = cell.as_vec2().abs().max_element() <= MAX_COORDINATE as f32;
        let Some(level) = shown.levels_at(grid.bounds(cell).center()).rfind(has_layer).filter(|_| is_near) else {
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
            edited.set(level, layer, number, |own| own.cell_of(&grid, cell), tile.filter(|_| number == 0))?;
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

impl Level {
    /// The places of the layers of tiles with this very name.
    fn stack(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.layers.len())
            .filter(move |&at| self.layers[at].look.name() == name && self.layers[at].tiles().is_some())
    }
}

impl MapData {
    pub(super) fn tileset_named(&self, name: &str) -> Result<usize> {
        self.palette.names.number_of(name).ok_or_else(|| {
            let names = Vec::from_iter(self.palette.tilesets.iter().map(|set| &set.name));
            Error::invalid(format!("{} has no tileset {name:?}; use one of {names:?}", self.name()))
        })
    }

    fn no_such_tile(&self, tileset: &str, id: u32) -> Error {
        Error::invalid(format!(
            "the tileset {tileset:?} of {} has no tile {id}; in a collection of images, give it a class",
            self.name()
        ))
    }
}

impl Edited {
    fn new(file: &Rc<Loaded>) -> Self {
        Self { original: file.clone(), now: file.clone(), added: Rc::default(), revision: 0 }
    }

    /// The map with its changes, which are made again if the file has been reloaded.
    pub fn over(&mut self, file: &Rc<Loaded>) -> Rc<Loaded> {
        if !Rc::ptr_eq(&self.original, file) {
            *self = self.changes().apply_to(file);
        }
        self.now.clone()
    }

    fn add_layer(&mut self, level: usize, name: &str) {
        let level = Arc::make_mut(&mut Rc::make_mut(&mut self.now).data.levels[level]);
        level.layers.push(Layer::new(Look::named(name), LayerContent::Tiles(Tiles::new(level.grid))));
        Rc::make_mut(&mut self.added).layers.push((level.name.clone(), name.into()));
    }

    fn add_tileset(&mut self, name: &str, sheet: &SpriteSheet) -> Result {
        if self.now.data.tileset_named(name).is_ok() {
            return Err(Error::invalid(format!(
                "{} has a tileset {name:?} already; choose another name",
                self.now.data.name()
            )));
        }
        let Loaded { data, textures, .. } = Rc::make_mut(&mut self.now);
        let (palette, first_texture) = (Arc::make_mut(&mut data.palette), textures.len());
        for page in (0..).map_while(|page| sheet.page(page)) {
            palette.texture_sizes.push(page.size());
            Rc::make_mut(textures).push(page.clone());
        }
        let frames = (0..).map_while(|id| Some((id, sheet.frame(id as usize)?))).map(|(id, frame)| {
            let picture = Some((first_texture + frame.page, frame.source)).filter(|it| it.0 < textures.len());
            (
                id,
                Described {
                    picture,
                    offset: vec2(frame.trimmed_top_left.x, -frame.trimmed_bottom_right.y),
                    ..Described::default()
                },
            )
        });
        let mut tiles = FxHashMap::<u32, _>::from_iter(frames);
        for (class, id) in sheet.named_frames() {
            tiles.entry(id as u32).or_default().about = Arc::new(About { class, ..About::default() });
        }
        for animation in sheet.animations().into_iter().filter(|it| it.looped && it.frames.len() > 1) {
            let frames = Vec::from_iter(animation.frames.into_iter().map(|(frame, duration)| (frame as u32, duration)));
            let first = frames[0].0;
            tiles.entry(first).or_default().animation = frames;
        }
        palette.add_tileset(Tileset { name: name.into(), tiles, ..Tileset::default() });
        Rc::make_mut(&mut self.added).tilesets.push((name.into(), sheet.clone()));
        Ok(())
    }

    fn set(
        &mut self,
        level: usize,
        layer: &str,
        number: usize,
        locate: impl FnOnce(&Grid) -> IVec2,
        tile: Option<(&str, u32, Flips)>,
    ) -> Result {
        let Loaded { data, rows, shadows, .. } = Rc::make_mut(&mut self.now);
        let place = data.levels[level].stack(layer).nth(number);
        let Some((place, grid)) = place.and_then(|place| Some((place, data.levels[level].layers[place].tiles()?.grid)))
        else {
            return Err(Error::invalid(format!("{} has no layer {layer:?}", data.name())));
        };
        let to_cell = |(name, id, flips)| {
            let tileset = data.tileset_named(name)?;
            let known = data.palette.known_kind(tileset, id, grid.cell);
            let kind = known.or_else(|| Arc::make_mut(&mut data.palette).learn_kind(tileset, id, grid.cell));
            kind.map(|kind| Cell { kind, flips }).ok_or_else(|| data.no_such_tile(name, id))
        };
        let (cell, at) = (tile.map(to_cell).transpose()?, locate(&grid));
        let layer = Arc::make_mut(&mut Arc::make_mut(&mut data.levels[level]).layers[place]);
        if let LayerContent::Tiles(tiles) = &mut layer.content {
            tiles.cells.set(at.clamp(IVec2::splat(-MAX_COORDINATE), IVec2::splat(MAX_COORDINATE)), cell);
        }
        rows.get_mut().values_mut().for_each(|known| known.retain(|name, _| !layer.is_in(name)));
        shadows.get_mut().values_mut().for_each(|known| known.retain(|name, _| !layer.is_in(name)));
        Ok(())
    }

    pub fn changes(&self) -> Changes {
        let mut changes = Changes { added: Added::clone(&self.added), revision: self.revision, ..Changes::default() };
        let (mut places, empty) = (FxHashMap::default(), Cells::new());
        for (before, level) in self.original.data.levels.iter().zip(&self.now.data.levels) {
            for (place, layer) in level.layers.iter().enumerate().filter(|_| !Arc::ptr_eq(before, level)) {
                let Some(tiles) = layer.tiles() else { continue };
                let original = before.layers.get(place).and_then(|layer| layer.tiles()).map_or(&empty, |it| &it.cells);
                let mut runs = Vec::<(IVec2, Vec<_>)>::new();
                for (at, cell) in tiles.cells.changes_from(original) {
                    let tile = cell.map(|cell| {
                        *places.entry((cell.kind, cell.flips)).or_insert_with(|| {
                            let Tile { tileset, id, flips, .. } = self.now.data.tile(cell);
                            changes.tiles.push((tileset.to_string(), id, flips));
                            changes.tiles.len() - 1
                        })
                    });
                    match runs.last_mut() {
                        Some((start, run)) if *start + IVec2::X * run.len() as i32 == at => run.push(tile),
                        _ => runs.push((at, vec![tile])),
                    }
                }
                if !runs.is_empty() {
                    let name = layer.look.name();
                    let number = level.stack(name).take_while(|&other| other < place).count();
                    changes.layers.push(LayerChanges { level: level.name.clone(), layer: name.into(), number, runs });
                }
            }
        }
        changes
    }
}

impl Changes {
    /// What the file no longer has a layer or a tile for is left out, with a warning.
    pub fn apply_to(self, file: &Rc<Loaded>) -> Edited {
        let (mut edited, mut fault) = (Edited { revision: self.revision, ..Edited::new(file) }, Ok(()));
        let level_named = |name: &str| {
            let place = file.data.levels.iter().position(|level| level.name == name);
            place.ok_or_else(|| Error::invalid(format!("{} has no level {name:?}", file.data.name())))
        };
        for (name, sheet) in &self.added.tilesets {
            fault = fault.and(edited.add_tileset(name, sheet));
        }
        for (level, name) in &self.added.layers {
            fault = fault.and(level_named(level).map(|level| edited.add_layer(level, name)));
        }
        for LayerChanges { level, layer, number, runs } in &self.layers {
            let Ok(level) = level_named(level).map_err(|error| fault = Err(error)) else { continue };
            for (at, tile) in
                runs.iter().flat_map(|(start, run)| (0..).map(|x| start.saturating_add(IVec2::X * x)).zip(run))
            {
                let tile =
                    tile.and_then(|place| self.tiles.get(place)).map(|(tileset, id, flips)| (&**tileset, *id, *flips));
                fault = fault.and(edited.set(level, layer, *number, |_| at, tile));
            }
        }
        if let Err(error) = fault {
            log::warn!("some of what the game changed in a map is left out: {error}");
        }
        edited
    }
}
