//! Gathers a map's levels, tiles and pictures from any format, and holds them to the limits.

use super::{
    budget::Budget,
    element::{Place, Source},
};
use crate::{
    TileMap,
    data::{Level, MapData},
    tileset::{Names, Palette, TileKind},
};
use engine::{
    Error, Result,
    content::{Asset, AssetFile},
    graphics::{Color, Image},
    plugin::{storage::Failures, text_file},
};
use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum PictureFile {
    Path(PathBuf),
    Embedded(Rc<[u8]>),
    #[cfg(feature = "ldtk")]
    White,
}

/// A picture is loaded when it is needed, since a collection can have hundreds that a map does not use.
struct Picture {
    file: PictureFile,
    transparent: Option<[u8; 4]>,
    named_at: Place,
    image: Option<Image>,
}

pub(super) struct Builder<'a> {
    pub file: &'a mut AssetFile,
    pub budget: Budget,
    pub palette: Palette,
    pub levels: Vec<Level>,
    pub level_names: Names,
    pub worlds: Vec<(String, Range<usize>)>,
    /// For a texture, the one that is its normal map.
    pub normal_maps: FxHashMap<usize, usize>,
    pictures: Vec<Picture>,
    known_pictures: FxHashMap<(PictureFile, Option<[u8; 4]>), usize>,
    /// The tilesets that have been said to lack a tile.
    incomplete: FxHashSet<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a mut AssetFile) -> Self {
        Self {
            file,
            budget: Budget::default(),
            palette: Palette::default(),
            levels: Vec::new(),
            level_names: Names::default(),
            worlds: Vec::new(),
            normal_maps: FxHashMap::default(),
            pictures: Vec::new(),
            known_pictures: FxHashMap::default(),
            incomplete: FxHashSet::default(),
        }
    }

    pub fn read_main_file(&mut self) -> Result<Rc<Source>> {
        let (bytes, path) = (self.file.bytes()?, self.file.path().to_owned());
        self.source(&bytes, &path, true)
    }

    pub fn read(&mut self, path: &Path) -> Result<Rc<Source>> {
        let bytes = self.file.read(path)?;
        self.source(&bytes, path, false)
    }

    fn source(&mut self, bytes: &[u8], path: &Path, is_main: bool) -> Result<Rc<Source>> {
        // Opening a file takes time, however small it is.
        self.budget.spend(bytes.len().max(16 << 10))?;
        let mut source = Source { path: path.into(), text: String::new(), is_main };
        let text = text_file::decode(bytes).map_err(|error| source.blame(error))?;
        source.text = text_file::with_line_feeds(text).into_owned();
        if source.is_json() {
            source.text = engine::plugin::json::without_trailing_commas(source.text).into_owned();
        }
        Ok(Rc::new(source))
    }

    /// Gives the number of its texture.
    pub fn add_picture(&mut self, file: PictureFile, transparent: Option<Color>, named_at: &Place) -> usize {
        let transparent = transparent.map(Color::to_rgba8);
        *self.known_pictures.entry((file.clone(), transparent)).or_insert_with(|| {
            self.pictures.push(Picture { file, transparent, named_at: named_at.clone(), image: None });
            self.palette.texture_sizes.push(Vec2::ZERO);
            self.pictures.len() - 1
        })
    }

    /// Gives its size.
    pub fn load_picture(&mut self, texture: usize) -> Result<Vec2> {
        self.load_spare_picture(texture).map_err(|error| self.pictures[texture].named_at.locate(error))
    }

    /// For one that the map may do without. Its error lacks the line, which takes a search of the file to find.
    pub fn load_spare_picture(&mut self, texture: usize) -> Result<Vec2> {
        if self.pictures[texture].image.is_none() {
            let image = self.decode_picture(texture)?;
            self.palette.texture_sizes[texture] = image.size().as_vec2();
            self.pictures[texture].image = Some(image);
            if let Some(&normals) = self.normal_maps.get(&texture) {
                self.load_spare_picture(normals)?;
            }
        }
        Ok(self.palette.texture_sizes[texture])
    }

    fn decode_picture(&mut self, texture: usize) -> Result<Image> {
        let Picture { file, transparent, .. } = &self.pictures[texture];
        self.budget.spend(16 << 10)?;
        let mut image = match file {
            PictureFile::Path(path) => {
                let bytes = self.file.read(path)?;
                self.budget.spend(bytes.len())?;
                engine::plugin::graphics::decode_asset(&bytes).map_err(|error| error.context(path.display()))?
            }
            PictureFile::Embedded(bytes) => engine::plugin::graphics::decode_asset(bytes)?,
            #[cfg(feature = "ldtk")]
            PictureFile::White => Image::new((1, 1), Color::WHITE)?,
        };
        self.budget.spend(image.rgba().len())?;
        if let Some(key) = transparent {
            let pixels = image.rgba_mut().as_chunks_mut::<4>().0.iter_mut();
            pixels.filter(|pixel| pixel[..3] == key[..3]).for_each(|pixel| pixel[3] = 0);
        }
        Ok(image)
    }

    /// `None` for a tile that its tileset no longer has. The editors open such a map too.
    pub fn kind(&mut self, tileset: usize, id: u32, cell: Vec2) -> Result<Option<u32>> {
        if let Some(kind) = self.palette.known_kind(tileset, id, cell) {
            return Ok(Some(kind));
        }
        let textures = self.palette.tilesets[tileset].textures_of(id);
        self.budget.spend(textures.len() * size_of::<TileKind>())?;
        textures.into_iter().try_for_each(|texture| self.load_picture(texture).map(drop))?;
        let kind = self.palette.learn_kind(tileset, id, cell);
        if kind.is_none() && self.incomplete.insert(tileset) {
            let (map, name) = (self.file.path().display(), &self.palette.tilesets[tileset].name);
            log::warn!(
                "{map}: the tileset {name:?} has no picture for tile {id}, so that is left out; erase it in the editor"
            );
        }
        Ok(kind)
    }

    pub fn finish(mut self) -> Result<<TileMap as Asset>::Data> {
        if self.levels.is_empty() {
            return Err(Error::invalid("it has no level or map; add one in the editor"));
        }
        // These are for `set_tile`, so a map that only lacks them is still of use.
        let mut spare = Vec::new();
        for set in &self.palette.tilesets {
            let classed = set.tiles.iter().filter(|(_, tile)| !tile.about.class.is_empty());
            spare.extend(
                set.sheet.iter().map(|sheet| sheet.texture).chain(classed.flat_map(|(&id, _)| set.textures_of(id))),
            );
        }
        spare.sort_unstable();
        spare.dedup();
        let mut first_fault = None;
        for texture in spare {
            if let Err(error) = self.load_spare_picture(texture) {
                first_fault.get_or_insert_with(|| self.pictures[texture].named_at.locate(error));
            }
        }
        if let Some(error) = first_fault {
            log::warn!("{}: a picture that the map does not show is left out: {error}", self.file.path().display());
        }
        let is_loaded = |texture: usize| self.pictures[texture].image.is_some();
        let normal_maps = self.normal_maps.into_iter().filter(|&(_, normals)| is_loaded(normals)).collect();
        let images =
            self.pictures.into_iter().map(|it| it.image.map_or_else(|| Image::new((1, 1), Color::TRANSPARENT), Ok));
        let data = MapData::new(self.file.path(), self.levels, &self.worlds, self.palette);
        Ok((data, images.collect::<Result<_>>()?, normal_maps))
    }
}
