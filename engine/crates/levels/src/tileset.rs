//! Tilesets, and what it takes to draw each of their tiles that a map uses.

use super::{
    Properties, Tile,
    tile::{About, Flips},
};
use engine::graphics::{Color, Rect};
use glam::{Vec2, Vec4, uvec2, vec2};
use rustc_hash::FxHashMap;
use std::{sync::Arc, time::Duration};

#[derive(Clone, Default)]
pub(super) struct Tileset {
    pub name: Arc<str>,
    /// What outlasts a change of its name: its uid in LDtk, or its file or picture in Tiled. It may be empty.
    pub identity: String,
    /// `None` for a collection of pictures.
    pub sheet: Option<Sheet>,
    pub offset: Vec2,
    /// Whether its tiles are drawn at the size of a cell.
    pub fills_cells: bool,
    pub keeps_aspect: bool,
    /// The point of a tile object that its position gives, as a fraction of its size.
    pub alignment: Option<Vec2>,
    pub tiles: FxHashMap<u32, Described>,
}

#[derive(Clone)]
pub(super) struct Sheet {
    pub texture: usize,
    pub tile_size: Vec2,
    pub margin: f32,
    pub spacing: f32,
    /// Otherwise the picture says, as in Tiled.
    pub columns: Option<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Described {
    pub about: Arc<About>,
    /// Its properties without the defaults of its class.
    pub own_properties: Properties,
    /// A texture of its own, and the part of it. A side of 0 is all of the texture's.
    pub picture: Option<(usize, Rect)>,
    pub offset: Vec2,
    pub tint: Option<Color>,
    pub animation: Vec<(u32, Duration)>,
}

/// A tile, in cells of one size.
#[derive(Clone)]
pub(super) struct TileKind {
    pub tile: Tile,
    pub texture: usize,
    pub source: Rect,
    pub size: Vec2,
    /// From standing on the bottom left corner of its cell.
    pub offset: Vec2,
    /// What it leaves free of a cell that it is fitted into.
    pub padding: Vec2,
    pub tint: Color,
    /// Each frame's texture and source, and how long it is shown.
    pub animation: Vec<((usize, Rect), Duration)>,
}

#[derive(Clone, Default)]
pub(super) struct Palette {
    pub tilesets: Vec<Arc<Tileset>>,
    /// It is 0 for one that has not been loaded.
    pub texture_sizes: Vec<Vec2>,
    pub kinds: Vec<TileKind>,
    /// By kind, for those that just fill their cell and never change: the texture, and the corners in it.
    pub plain: Vec<Option<(usize, Vec4)>>,
    /// How far any tile reaches from its cell.
    pub overhang: f32,
    /// By the tileset, the tile's id and the size of the cell.
    known: FxHashMap<(usize, u32, [u32; 2]), u32>,
    pub names: Names,
}

/// Numbers things, and makes their names differ.
#[derive(Clone, Default)]
pub(super) struct Names(FxHashMap<Arc<str>, usize>);

impl Names {
    pub fn add(&mut self, wanted: &str) -> Arc<str> {
        let (mut name, number) = (wanted.to_owned(), self.0.len());
        while self.0.contains_key(&*name) {
            name = format!("{name} {}", number + 1);
        }
        let name = Arc::<str>::from(name);
        self.0.insert(name.clone(), number);
        name
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }
}

impl Tileset {
    /// The textures that a tile is drawn from.
    pub fn textures_of(&self, id: u32) -> Vec<usize> {
        let frames = self.tiles.get(&id).into_iter().flat_map(|tile| &tile.animation).map(|frame| frame.0);
        let own = |id| Some(self.tiles.get(&id)?.picture?.0);
        frames.chain([id]).filter_map(|id| self.sheet.as_ref().map(|sheet| sheet.texture).or_else(|| own(id))).collect()
    }
}

impl Palette {
    pub fn add_tileset(&mut self, tileset: Tileset) -> usize {
        self.tilesets.push(Arc::new(Tileset { name: self.names.add(&tileset.name), ..tileset }));
        self.tilesets.len() - 1
    }

    pub fn picture(&self, set: &Tileset, id: u32) -> Option<(usize, Rect)> {
        let size_of = |texture: usize| Some(self.texture_sizes[texture]).filter(|size| size.x > 0.0);
        let Some(Sheet { texture, tile_size, margin, spacing, columns }) = set.sheet else {
            let (texture, part) = set.tiles.get(&id)?.picture?;
            let size = Vec2::select(part.size().cmpgt(Vec2::ZERO), part.size(), size_of(texture)?);
            return Some((texture, Rect::from_top_left(part.top_left(), size)));
        };
        let room = size_of(texture)?;
        let is_from_ldtk = columns.is_some();
        let columns = columns.unwrap_or(((room.x - margin + spacing) / (tile_size.x + spacing)) as u32);
        let place = uvec2(id.checked_rem(columns)?, id / columns).as_vec2();
        let source = Rect::from_top_left(margin + place * (tile_size + spacing), tile_size);
        // LDtk counts a tile that the picture's edge cuts, and Tiled does not.
        let needed = if is_from_ldtk { source.y + 1.0 } else { source.bottom() };
        (needed <= room.y).then_some((texture, source))
    }

    /// `None` if the tileset has no picture for it.
    pub fn describe(&self, tileset: usize, id: u32, cell: Vec2) -> Option<TileKind> {
        let set = &self.tilesets[tileset];
        let ((texture, source), described) = (self.picture(set, id)?, set.tiles.get(&id));
        let (mut size, mut offset) = (source.size(), set.offset + described.map_or(Vec2::ZERO, |it| it.offset));
        let mut padding = Vec2::ZERO;
        if set.fills_cells {
            size = if set.keeps_aspect { size * (cell / size).min_element() } else { cell };
            padding = cell - size;
            offset = offset * size / source.size() + padding * vec2(0.5, -0.5);
        }
        let frames = described.into_iter().flat_map(|it| &it.animation);
        let about = described.map_or_else(Arc::default, |it| it.about.clone());
        Some(TileKind {
            tile: Tile {
                tileset: set.name.clone(),
                id,
                size: source.size(),
                about,
                flips: Flips::default(),
                fit: None,
            },
            texture,
            source,
            size,
            offset,
            padding,
            tint: described.and_then(|it| it.tint).unwrap_or(Color::WHITE),
            animation: frames.filter_map(|&(frame, duration)| Some((self.picture(set, frame)?, duration))).collect(),
        })
    }

    pub fn known_kind(&self, tileset: usize, id: u32, cell: Vec2) -> Option<u32> {
        self.known.get(&(tileset, id, cell.to_array().map(f32::to_bits))).copied()
    }

    /// Adds a kind that is not known yet.
    pub fn learn_kind(&mut self, tileset: usize, id: u32, cell: Vec2) -> Option<u32> {
        let kind = self.add_kind(self.describe(tileset, id, cell)?, cell);
        self.known.insert((tileset, id, cell.to_array().map(f32::to_bits)), kind);
        Some(kind)
    }

    pub fn add_kind(&mut self, kind: TileKind, cell: Vec2) -> u32 {
        let TileKind { texture, source, size, offset, .. } = kind;
        let is_inside = source.top_left().min_element() >= 0.0
            && source.size().min_element() > 0.0
            && source.bottom_right().cmple(self.texture_sizes[texture]).all();
        let is_plain =
            is_inside && size == cell && offset == Vec2::ZERO && kind.tint == Color::WHITE && kind.animation.is_empty();
        self.plain.push(is_plain.then(|| (texture, (source.top_left(), source.bottom_right()).into())));
        // Flipped on its diagonal, a tile is as wide as it was high.
        self.overhang = self.overhang.max(size.max_element() - cell.min_element() + offset.abs().max_element());
        self.kinds.push(kind);
        self.kinds.len() as u32 - 1
    }
}
