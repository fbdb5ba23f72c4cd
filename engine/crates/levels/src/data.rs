//! A map, in the form that it is drawn from. Every format of file becomes this.

use super::{
    MapObject, Properties, Tile,
    cells::{Cell, Cells},
    grid::Grid,
    part::{self, Part},
    tileset::Palette,
};
use engine::{
    graphics::{Blend, Color, Rect},
    plugin::graphics::Mix,
};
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
    /// The levels, and LDtk's worlds and depths, by name.
    pub(super) parts: Arc<BTreeMap<String, Part>>,
    pub(super) palette: Arc<Palette>,
    /// What the game says it has renamed in the file, in order, as in `("layer=walls", "layer=rock")`.
    pub(super) renames: Arc<[(&'static str, &'static str)]>,
}

#[derive(Clone)]
pub(super) struct Level {
    /// Empty if the map is nothing but this.
    pub name: String,
    /// What outlasts a change of its name: its IID in LDtk. It may be empty.
    pub identity: String,
    /// Greater is higher up, as the floors of a house are.
    pub depth: i32,
    pub grid: Grid,
    pub bounds: Rect,
    /// How far its layers' offsets and its objects reach beyond its bounds.
    pub overhang: f32,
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
    /// The editor's number for the layer, which outlasts a change of its name.
    pub id: Option<i64>,
    pub visible: bool,
    pub parallax: Vec2,
    /// LDtk can shrink a distant layer towards its level's top left corner, where its parallax then starts.
    pub scale: Option<f32>,
    pub tint: Color,
    pub blend: Option<LayerBlend>,
}

#[derive(Clone, Copy)]
pub(super) enum LayerBlend {
    Plain(Blend),
    Mixed(Mix),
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
    /// Where its cells lie, with every offset worked in.
    pub grid: Grid,
    /// The offset of a Tiled layer. Its cells keep the numbers that they have without it.
    pub offset: Vec2,
    pub cells: Cells,
    /// They only dress an integer grid, whose values are what a game asks about.
    pub is_decoration: bool,
    /// Where it is cut off: the bounds of its LDtk level, if a tile reaches beyond them.
    pub clip: Option<Rect>,
}

/// An object that is drawn.
#[derive(Clone)]
pub(super) struct Stamp {
    pub object: usize,
    pub mark: Mark,
    pub area: Rect,
    pub opacity: f32,
}

#[derive(Clone)]
pub enum Mark {
    Tile(Cell),
    #[cfg(feature = "text")]
    Text(super::label::Label),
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
        id: None,
        visible: true,
        parallax: Vec2::ONE,
        scale: None,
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
        Self { grid, offset: Vec2::ZERO, cells: Cells::new(), is_decoration: false, clip: None }
    }

    /// The cells that hold something and are not wholly cut off, in no particular order.
    pub fn uncut_cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.cells.all().filter(|(at, _)| self.clip.is_none_or(|clip| clip.overlaps(self.grid.bounds(*at))))
    }

    /// The corners of what is not cut off of a cell.
    pub fn corners(&self, at: IVec2) -> Vec<Vec2> {
        let mut corners = self.grid.corners(at);
        if let Some(clip) = self.clip {
            for corner in &mut corners {
                *corner = clip.clamp_point(*corner);
            }
        }
        corners
    }

    /// The cell that is drawn at a point.
    pub fn cell_at(&self, point: Vec2) -> Option<IVec2> {
        self.clip.is_none_or(|clip| clip.contains(point)).then(|| self.grid.cell_at(point))
    }

    /// Its own cell that a game means by a cell of the map's grid.
    pub fn own_cell(&self, map: &Grid, cell: IVec2) -> IVec2 {
        self.grid.cell_of(&map.moved(self.offset), cell)
    }
}

impl Level {
    pub fn new(name: String, grid: Grid) -> Self {
        Self {
            name,
            identity: String::new(),
            depth: 0,
            grid,
            overhang: 0.0,
            bounds: grid.bounds_of_all(IVec2::ZERO, grid.size - 1),
            background: None,
            parallax_origin: grid.position,
            properties: Arc::default(),
            layers: Vec::new(),
            objects: Arc::default(),
        }
    }

    /// Those that a game asks about, in a layer or group or in all, bottom first.
    pub fn tile_layers(&self, name: Option<&str>) -> impl DoubleEndedIterator<Item = &Tiles> {
        let layers = self.layers.iter().filter(move |layer| name.is_none_or(|name| layer.is_in(name)));
        layers.filter_map(|layer| layer.tiles().filter(|tiles| !tiles.is_decoration))
    }

    fn measure_overhang(&mut self) {
        let mut reach = self.bounds;
        for layer in &self.layers {
            match &layer.content {
                LayerContent::Tiles(Tiles { grid, cells, .. }) => {
                    reach = reach.union(self.bounds.translated(grid.position - self.grid.position));
                    if cells.min.cmple(cells.max).all() {
                        reach = reach.union(grid.bounds_of_all(cells.min, cells.max));
                    }
                }
                LayerContent::Objects(stamps) => {
                    // An object may be turned.
                    let areas = stamps.iter().map(|stamp| stamp.area.grown(stamp.area.size().max_element() / 2.0));
                    reach = areas.fold(reach, Rect::union);
                }
                LayerContent::Image(image) => reach = reach.union(image.area),
                LayerContent::Group => {}
            }
        }
        let beyond = (self.bounds.top_left() - reach.top_left()).max(reach.bottom_right() - self.bounds.bottom_right());
        self.overhang = beyond.max_element();
    }
}

impl MapData {
    /// There must be a level. `worlds` names runs of them.
    pub(super) fn new(
        path: &Path,
        mut levels: Vec<Level>,
        worlds: &[(String, Range<usize>)],
        palette: Palette,
    ) -> Self {
        levels.iter_mut().for_each(Level::measure_overhang);
        let levels = Vec::from_iter(levels.into_iter().map(Arc::new));
        let (whole, parts) = part::divide(&levels, worlds);
        Self { path: path.into(), whole, levels, parts: parts.into(), palette: palette.into(), renames: Arc::default() }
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
