use super::{
    MapObject, Properties, convert,
    data::{Cell, Layer, LayerContent, Look, MapData, TileKind},
    grid::Layout,
    sorted::Rows,
};
use crate::{
    Error, Result,
    content::{Asset, AssetFile, Content, Shared},
    graphics::{Color, Image, Rect, Texture},
};
use glam::{Affine2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, collections::BTreeSet, fmt, rc::Rc, sync::Arc};

/// A map from a .tmx file. Clones are cheap.
///
/// Where a method takes the name of a layer, that of a group means all the layers in it.
///
/// ```
/// # use engine::prelude::*;
/// fn is_wall(map: &TileMap, point: Vec2) -> bool {
///     map.tile("ground", map.cell_at(point)).is_some_and(|tile| tile.class() == "wall")
/// }
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(super) loaded: Shared<Loaded>,
    pub(super) spawned: Rc<RefCell<Spawned>>,
}

/// What has become components, and so is no longer drawn by the map.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Spawned {
    pub classes: BTreeSet<String>,
    pub layers: BTreeSet<String>,
}

pub(super) struct Loaded {
    pub data: MapData,
    pub textures: Vec<Texture>,
    /// These two are by a layer's name, and are worked out when they are first needed.
    pub rows: RefCell<FxHashMap<String, Rc<Rows>>>,
    pub shadows: RefCell<FxHashMap<String, Rc<Vec<Vec<Vec2>>>>>,
}

/// What is in a cell.
#[derive(Clone, Debug)]
pub struct Tile(pub(super) Arc<TileKind>);

impl Tile {
    /// Its number in its tileset.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// The class that it has in its tileset.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// The properties that it has in its tileset.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }
}

impl Layer {
    pub(super) fn is_in(&self, name: &str) -> bool {
        self.look.names.iter().any(|own| own == name)
    }
}

impl MapData {
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        Tile(self.kinds[cell.kind as usize].clone())
    }

    /// Those of a layer or group, or of all, the bottom layer's first.
    pub(super) fn cells(&self, name: Option<&str>) -> impl Iterator<Item = (&Look, IVec2, Cell)> {
        let layers = self.layers.iter().filter(move |layer| name.is_none_or(|name| layer.is_in(name)));
        let tiles = layers
            .filter_map(|it| if let LayerContent::Tiles(cells) = &it.content { Some((&it.look, cells)) } else { None });
        tiles.flat_map(|(look, cells)| cells.all().map(move |(at, cell)| (look, at, cell)))
    }
}

impl TileMap {
    /// The area that its cells cover, in pixels. Of an infinite map, it is that of the cells with a tile.
    pub fn bounds(&self) -> Rect {
        self.loaded.get().data.bounds
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.loaded.get().data.grid.size
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.loaded.get().data.grid.cell
    }

    /// The cell that a point lies in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.loaded.get().data.grid.cell_at(point)
    }

    /// The box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.loaded.get().data.grid.bounds(cell)
    }

    /// The colour that Tiled shows behind it. The map does not draw this.
    pub fn background_color(&self) -> Option<Color> {
        self.loaded.get().data.background
    }

    /// The tile in a cell of a layer, visible or not. In a group, it is the topmost.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<Tile> {
        let data = &self.loaded.get().data;
        let found = data.layers.iter().rev().filter(|candidate| candidate.is_in(layer)).find_map(|layer| match &layer
            .content
        {
            LayerContent::Tiles(cells) => cells.get(cell),
            _ => None,
        });
        found.map(|cell| data.tile(cell))
    }

    /// The names of its layers, bottom first, each group after what is in it.
    pub fn layer_names(&self) -> Vec<String> {
        self.loaded.get().data.layers.iter().filter_map(|layer| layer.look.names.last().cloned()).collect()
    }

    /// A copy of the objects of all its layers.
    pub fn objects(&self) -> Vec<MapObject> {
        self.loaded.get().data.objects.clone()
    }

    /// A copy of the map's own properties.
    pub fn properties(&self) -> Properties {
        self.loaded.get().data.properties.clone()
    }

    /// A copy of a layer's or a group's own properties.
    pub fn layer_properties(&self, layer: &str) -> Option<Properties> {
        let data = &self.loaded.get().data;
        data.layers
            .iter()
            .find(|it| it.look.names.last().is_some_and(|name| name == layer))
            .map(|layer| layer.properties.clone())
    }

    pub(super) fn check_layer(&self, layer: &str) -> Result {
        let data = &self.loaded.get().data;
        if data.layers.iter().any(|it| it.is_in(layer)) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{} has no layer {layer:?}; use one of {:?}",
            data.path.display(),
            self.layer_names()
        )))
    }

    pub(crate) fn visit_tiles(&self, layer: Option<&str>, mut visit: impl FnMut(IVec2, Tile)) {
        let data = &self.loaded.get().data;
        data.cells(layer).for_each(|(_, at, cell)| visit(at, data.tile(cell)));
    }

    /// Where the cells lie as a regular grid that starts at the first of them, which cell that is, and how many there are.
    pub(crate) fn lattice(&self, layer: &str) -> Result<(Affine2, IVec2, IVec2)> {
        self.check_layer(layer)?;
        let data = &self.loaded.get().data;
        if matches!(data.grid.layout, Layout::Staggered { .. }) {
            let path = data.path.display();
            return Err(Error::invalid(format!(
                "{path} is staggered or hexagonal; lay a `NavGrid::new` over it, and `fill` that"
            )));
        }
        let filled = data.cells(None).map(|(_, at, _)| at);
        let (first, last) =
            filled.fold((IVec2::ZERO, data.grid.size - 1), |(first, last), at| (first.min(at), last.max(at)));
        let to_world = Affine2::from_mat2_translation(data.grid.axes(), data.grid.corners(first)[0]);
        Ok((to_world, first, last.saturating_sub(first).saturating_add(IVec2::ONE)))
    }
}

impl Asset for TileMap {
    #[doc(hidden)]
    type Data = (MapData, Vec<Image>);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        convert::load(file)
    }

    fn build((data, images): Self::Data, _: &Content) -> Result<Self> {
        let textures = Vec::from_iter(images.into_iter().map(Texture::new));
        data.normal_maps
            .iter()
            .for_each(|&(texture, normals)| textures[texture].set_normal_map(Some(&textures[normals])));
        Ok(Self {
            loaded: Shared::new(Loaded { data, textures, rows: RefCell::default(), shadows: RefCell::default() }),
            spawned: Rc::default(),
        })
    }

    fn is_shared(&self) -> bool {
        self.loaded.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.loaded.replace_with(&fresh.loaded);
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "TileMap({:?})", self.loaded.get().data.path)
    }
}
