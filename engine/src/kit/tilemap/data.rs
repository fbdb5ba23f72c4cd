//! A map, in the form that it is drawn from. Every format of file becomes this.

use super::{
    MapObject, Properties, Tile,
    cells::{Cell, Cells},
    grid::Grid,
    tileset::Palette,
};
use crate::graphics::{Blend, Color, Rect};
use glam::{BVec2, IVec2, Vec2};
use std::{collections::BTreeMap, ops::Range, path::Path, sync::Arc};

/// A clone shares all that has not been changed since.
#[derive(Clone)]
#[doc(hidden)]
pub struct MapData {
    /// Empty for one that was made in code.
    pub(super) path: Arc<Path>,
    pub(super) levels: Vec<Arc<Level>>,
    pub(super) whole: Part,
    /// The levels, and LDtk's worlds, by name.
    pub(super) parts: Arc<BTreeMap<String, Part>>,
    pub(super) palette: Arc<Palette>,
}

/// Some levels, and the grid by which a game names their cells.
#[derive(Clone)]
pub(super) struct Part {
    pub levels: Range<usize>,
    pub grid: Grid,
    pub bounds: Rect,
}

#[derive(Clone)]
pub(super) struct Level {
    /// Empty if the map is nothing but this.
    pub name: String,
    pub grid: Grid,
    pub bounds: Rect,
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    pub properties: Arc<Properties>,
    /// Bottom first, with what their groups add worked in.
    pub layers: Vec<Arc<Layer>>,
    pub objects: Arc<[MapObject]>,
}

#[derive(Clone)]
pub(super) struct Look {
    /// Those of its groups, then its own.
    pub names: Vec<Arc<str>>,
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub tint: Color,
    pub blend: Option<Blend>,
}

#[derive(Clone)]
pub(super) struct Layer {
    pub look: Look,
    pub properties: Properties,
    pub content: LayerContent,
}

#[derive(Clone)]
pub(super) enum LayerContent {
    Group,
    Tiles(Tiles),
    /// In drawing order.
    Objects(Vec<Stamp>),
    Image(Backdrop),
}

/// LDtk stacks tiles in a cell. Such a layer becomes several of these, which have the same name.
#[derive(Clone)]
pub(super) struct Tiles {
    pub grid: Grid,
    pub cells: Cells,
    /// They only dress an integer grid, whose values are what a game asks about.
    pub is_decoration: bool,
}

/// A tile object.
#[derive(Clone)]
pub(super) struct Stamp {
    pub object: usize,
    pub cell: Cell,
    pub area: Rect,
    pub opacity: f32,
}

#[derive(Clone)]
pub(super) struct Backdrop {
    pub texture: usize,
    pub source: Option<Rect>,
    pub area: Rect,
    pub repeat: BVec2,
    pub clip: Option<Rect>,
}

impl Look {
    pub const TOP: Self = Self {
        names: Vec::new(),
        visible: true,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Color::WHITE,
        blend: None,
    };

    pub fn named(name: &str) -> Self {
        Self { names: vec![name.into()], ..Self::TOP }
    }

    pub fn name(&self) -> &str {
        self.names.last().map_or("", |name| name)
    }
}

impl Layer {
    pub fn new(look: Look, content: LayerContent) -> Arc<Self> {
        Arc::new(Self { look, properties: Properties::new(), content })
    }

    pub fn is_in(&self, name: &str) -> bool {
        self.look.names.iter().any(|own| **own == *name)
    }

    pub fn tiles(&self) -> Option<&Tiles> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }
}

impl Tiles {
    pub fn new(grid: Grid) -> Self {
        Self { grid, cells: Cells::new(), is_decoration: false }
    }
}

impl Level {
    pub fn new(name: String, grid: Grid) -> Self {
        Self {
            name,
            grid,
            bounds: grid.bounds_of_all(IVec2::ZERO, grid.size - 1),
            background: None,
            parallax_origin: grid.position,
            properties: Arc::default(),
            layers: Vec::new(),
            objects: Arc::default(),
        }
    }

    /// Those that a game asks about, in a layer or group or in all, bottom first.
    pub fn tile_layers(&self, name: Option<&str>) -> impl DoubleEndedIterator<Item = (&Look, &Tiles)> {
        let layers = self.layers.iter().filter(move |layer| name.is_none_or(|name| layer.is_in(name)));
        layers.filter_map(|layer| Some((&layer.look, layer.tiles().filter(|tiles| !tiles.is_decoration)?)))
    }
}

impl Part {
    pub fn of(all: &[Arc<Level>], levels: Range<usize>) -> Self {
        let first = &all[levels.start];
        let bounds = all[levels.clone()].iter().map(|level| level.bounds).fold(first.bounds, Rect::union);
        Self { grid: if levels.len() == 1 { first.grid } else { first.grid.spread_over(bounds) }, bounds, levels }
    }
}

impl MapData {
    /// There must be a level. `worlds` names runs of them.
    pub(super) fn new(path: &Path, levels: Vec<Level>, worlds: Vec<(String, Range<usize>)>, palette: Palette) -> Self {
        let levels = Vec::from_iter(levels.into_iter().map(Arc::new));
        let singles = levels.iter().enumerate().map(|(index, level)| (level.name.clone(), index..index + 1));
        let named = worlds.into_iter().chain(singles).filter(|(name, range)| !name.is_empty() && !range.is_empty());
        let parts = Arc::new(named.map(|(name, range)| (name, Part::of(&levels, range))).collect());
        Self { path: path.into(), whole: Part::of(&levels, 0..levels.len()), levels, parts, palette: palette.into() }
    }

    pub(super) fn tile(&self, cell: Cell) -> Tile {
        Tile { flips: cell.flips, ..self.palette.kinds[cell.kind as usize].tile.clone() }
    }

    /// For a message.
    pub(super) fn name(&self) -> impl std::fmt::Display {
        let is_made = self.path.as_os_str().is_empty();
        std::fmt::from_fn(move |f| if is_made { f.write_str("the map") } else { write!(f, "{}", self.path.display()) })
    }
}
