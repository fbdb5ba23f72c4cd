//! How a map that was changed in code differs from its file, kept so that it outlasts a reload and can be stored.

use super::{
    Tile,
    cells::{Cell, Cells, MAX_COORDINATE},
    data::{Layer, LayerContent, Level, Look, MapData, Tiles},
    map::Loaded,
    renames::{Identities, LayerId},
    tile::{About, Flips},
    tileset::{Described, Tileset},
};
use engine::{Error, Result, plugin::storage::Failures};
use engine_animation::{plugin::FrameNames, sheets::SpriteSheet};
use glam::{IVec2, vec2};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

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

/// How a map differs from its file, by names and ids that outlast a change of that.
#[derive(Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Changes {
    added: Added,
    tiles: Vec<(String, u32, Flips)>,
    layers: Vec<LayerChanges>,
    revision: u64,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "Identities::is_empty"))]
    identities: Identities,
}

#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct LayerChanges {
    level: String,
    layer: String,
    /// Among the layers of tiles with that name.
    number: usize,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "Option::is_none"))]
    id: Option<LayerId>,
    /// Cells side by side from the one given. Each is a place in `tiles`, or `None` for no tile.
    runs: Vec<(IVec2, Vec<Option<usize>>)>,
}

impl Level {
    /// The places of the layers of tiles with this very name.
    pub(super) fn stack(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.layers.len())
            .filter(move |&at| self.layers[at].look.name() == name && self.layers[at].tiles().is_some())
    }
}

impl MapData {
    pub(super) fn tileset_named(&self, name: &str) -> Result<usize> {
        self.find_tileset(name).ok_or_else(|| {
            let names = Vec::from_iter(self.palette.tilesets.iter().map(|set| &set.name));
            Error::invalid(format!("{} has no tileset {name:?}; use one of {names:?}", self.name()))
        })
    }

    pub(super) fn no_such_tile(&self, tileset: &str, id: u32) -> Error {
        Error::invalid(format!(
            "the tileset {tileset:?} of {} has no tile {id}; in a collection of images, give it a class",
            self.name()
        ))
    }
}

impl Edited {
    pub fn new(file: &Rc<Loaded>) -> Self {
        Self { original: file.clone(), now: file.clone(), added: Rc::default(), revision: 0 }
    }

    /// The map with its changes, which are made again if the file has been reloaded.
    pub fn over(&mut self, file: &Rc<Loaded>) -> Rc<Loaded> {
        if !Rc::ptr_eq(&self.original, file) {
            let (edited, outcome) = self.changes().apply_to(file);
            *self = edited;
            if let Err(error) = outcome {
                log::warn!("some of what the game changed in a map is left out: {error}");
            }
        }
        self.now.clone()
    }

    pub fn add_layer(&mut self, level: usize, name: &str) {
        let level = Arc::make_mut(&mut Rc::make_mut(&mut self.now).data.levels[level]);
        level.layers.push(Layer::new(Look::named(name), LayerContent::Tiles(Tiles::new(level.grid))));
        Rc::make_mut(&mut self.added).layers.push((level.name.clone(), name.into()));
    }

    pub fn add_tileset(&mut self, name: &str, sheet: &SpriteSheet) -> Result {
        if self.now.data.palette.names.number_of(name).is_some() {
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

    pub fn set(
        &mut self,
        level: usize,
        layer: &str,
        number: usize,
        locate: impl FnOnce(&Tiles) -> IVec2,
        tile: Option<(&str, u32, Flips)>,
    ) -> Result {
        let Loaded { data, rows, shadows, .. } = Rc::make_mut(&mut self.now);
        let place = data.levels[level].stack(layer).nth(number);
        let Some((place, tiles)) = place.and_then(|place| Some((place, data.levels[level].layers[place].tiles()?)))
        else {
            return Err(Error::invalid(format!("{} has no layer {layer:?}", data.name())));
        };
        let grid = tiles.grid;
        let at = locate(tiles);
        let to_cell = |(name, id, flips)| {
            let tileset = data.tileset_named(name)?;
            let known = data.palette.known_kind(tileset, id, grid.cell);
            let kind = known.or_else(|| Arc::make_mut(&mut data.palette).learn_kind(tileset, id, grid.cell));
            kind.map(|kind| Cell { kind, flips }).ok_or_else(|| data.no_such_tile(name, id))
        };
        let cell = tile.map(to_cell).transpose()?;
        let layer = Arc::make_mut(&mut Arc::make_mut(&mut data.levels[level]).layers[place]);
        if let LayerContent::Tiles(tiles) = &mut layer.content {
            tiles.cells.set(at.clamp(IVec2::splat(-MAX_COORDINATE), IVec2::splat(MAX_COORDINATE)), cell);
            // A game that builds beyond a level's edge means its tiles to show.
            if cell.is_some() {
                tiles.clip.take_if(|clip| !clip.overlaps(grid.bounds(at)));
            }
        }
        rows.get_mut().values_mut().for_each(|known| known.retain(|name, _| !layer.is_in(name)));
        shadows.get_mut().values_mut().for_each(|known| known.retain(|name, _| !layer.is_in(name)));
        Ok(())
    }

    pub fn changes(&self) -> Changes {
        let mut changes = Changes {
            added: Added::clone(&self.added),
            revision: self.revision,
            identities: Identities::new(&self.now.data),
            ..Changes::default()
        };
        let (mut places, empty) = (FxHashMap::default(), Cells::new());
        for (before, level) in self.original.data.levels.iter().zip(&self.now.data.levels) {
            for (place, layer) in level.layers.iter().enumerate().filter(|_| !Arc::ptr_eq(before, level)) {
                let Some(tiles) = layer.tiles() else { continue };
                changes.identities.note_level(&self.now.data, &level.name);
                let original = before.layers.get(place).and_then(|layer| layer.tiles()).map_or(&empty, |it| &it.cells);
                let mut runs = Vec::<(IVec2, Vec<_>)>::new();
                for (at, cell) in tiles.cells.changes_from(original) {
                    let tile = cell.map(|cell| {
                        *places.entry((cell.kind, cell.flips)).or_insert_with(|| {
                            let Tile { tileset, id, flips, .. } = self.now.data.tile(cell);
                            changes.identities.note_tileset(&self.now.data, &tileset);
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
                    changes.layers.push(LayerChanges {
                        level: level.name.clone(),
                        layer: layer.look.name().into(),
                        number: level.number_in_stack(place),
                        id: level.id_of_layer(place),
                        runs,
                    });
                }
            }
        }
        changes
    }
}

impl Changes {
    /// What the file no longer has a layer or a tile for is left out, and the error says so.
    pub fn apply_to(mut self, file: &Rc<Loaded>) -> (Edited, Result) {
        let mut edited = Edited { revision: self.revision, ..Edited::new(file) };
        let mut fault = Ok(());
        let identities = &self.identities;
        let level_named = |name: &str| {
            let name = identities.level(&file.data, name);
            let place = file.data.levels.iter().position(|level| level.name == name);
            place.ok_or_else(|| Error::invalid(format!("{} has no level {name:?}", file.data.name())))
        };
        for (name, sheet) in &self.added.tilesets {
            fault = fault.and(edited.add_tileset(&identities.tileset(&file.data, name), sheet));
        }
        for (level, name) in &self.added.layers {
            let name = identities.layer_name(&file.data, name);
            fault = fault.and(level_named(level).map(|level| edited.add_layer(level, &name)));
        }
        for (tileset, ..) in &mut self.tiles {
            *tileset = identities.tileset(&file.data, tileset);
        }
        for LayerChanges { level, layer, number, id, runs } in &self.layers {
            let Ok(level) = level_named(level).map_err(|error| fault = Err(error)) else { continue };
            let (layer, number) = identities.layer(&file.data, &edited.now.data.levels[level], layer, *number, *id);
            for (at, tile) in
                runs.iter().flat_map(|(start, run)| (0..).map(|x| start.saturating_add(IVec2::X * x)).zip(run))
            {
                let tile =
                    tile.and_then(|place| self.tiles.get(place)).map(|(tileset, id, flips)| (&**tileset, *id, *flips));
                fault = fault.and(edited.set(level, &layer, number, |_| at, tile));
            }
        }
        (edited, fault)
    }
}
