use super::{
    MapObject, Properties, Tile,
    cells::Cell,
    data::{Layer, Level, Look, MapData, Part, Tiles},
    edited::Edited,
    grid::{Grid, Layout},
    retained::RetainedLayers,
    row_keeper::LastEdits,
    sorted::Rows,
};
use crate::{
    Error, Result,
    content::Shared,
    graphics::{Color, Rect, Texture},
};
use glam::{Affine2, IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt,
    rc::Rc,
    sync::Arc,
};

/// A map from Tiled or LDtk, or one made in code. Clones are cheap.
///
/// Where a method takes the name of a layer, that of a group means all the layers in it. A world or a project is one map,
/// whose levels lie at their places; [`level`](Self::level) gives one of them.
///
/// ```
/// # use engine::prelude::*;
/// fn is_wall(map: &TileMap, point: Vec2) -> bool {
///     map.tile("ground", map.cell_at(point)).is_some_and(|tile| tile.class() == "wall")
/// }
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(super) file: Shared<Loaded>,
    pub(super) view: Rc<View>,
    /// By the name of the level.
    pub(super) spawned: Rc<RefCell<BTreeMap<String, Spawned>>>,
    pub(super) last_edits: Rc<RefCell<LastEdits>>,
}

/// What is one handle's own.
#[derive(Clone, Default)]
pub(super) struct View {
    pub part: Option<String>,
    pub edited: RefCell<Option<Edited>>,
}

/// What has become components, and so is no longer drawn by the map.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Spawned {
    pub classes: BTreeSet<String>,
    pub layers: BTreeSet<String>,
}

/// By the names of a part and a layer. Each is worked out when it is first needed.
pub(super) type Cache<T> = RefCell<FxHashMap<String, FxHashMap<String, Rc<T>>>>;

#[derive(Clone)]
pub(super) struct Loaded {
    pub data: MapData,
    pub textures: Rc<Vec<Texture>>,
    pub rows: Cache<Rows>,
    pub shadows: Cache<Vec<Vec<Vec2>>>,
    pub retained: Rc<RefCell<RetainedLayers>>,
}

/// The levels that a handle stands for, as they are now.
pub(super) struct Shown {
    pub loaded: Rc<Loaded>,
    pub part: Part,
}

impl Shown {
    pub fn data(&self) -> &MapData {
        &self.loaded.data
    }

    pub fn levels(&self) -> &[Arc<Level>] {
        &self.data().levels[self.part.levels.clone()]
    }

    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.levels().iter().flat_map(|level| &level.layers).map(|layer| &**layer)
    }

    /// The numbers of those that a point may be on. A level by itself has no edge.
    pub fn levels_at(&self, point: Vec2) -> impl DoubleEndedIterator<Item = usize> {
        let levels = self.part.levels.clone();
        levels.filter(move |&level| self.part.levels.len() == 1 || self.data().levels[level].bounds.contains(point))
    }

    /// The topmost that holds something. `locate` gives the place in each layer's own grid.
    pub fn cell(
        &self,
        layer: &str,
        point: Vec2,
        locate: impl Fn(&Grid) -> IVec2,
    ) -> Option<(&Look, &Tiles, IVec2, Cell)> {
        let layers = self.levels_at(point).flat_map(|level| self.data().levels[level].tile_layers(Some(layer)));
        layers.rev().find_map(|(look, tiles)| {
            let at = locate(&tiles.grid);
            Some((look, tiles, at, tiles.cells.get(at)?))
        })
    }

    pub fn cell_in(&self, layer: &str, cell: IVec2) -> Option<(&Look, &Tiles, IVec2, Cell)> {
        let grid = &self.part.grid;
        self.cell(layer, grid.bounds(cell).center(), |own| own.cell_of(grid, cell))
    }

    /// The grid of all the levels, with the cells of one layer.
    fn grid_of(&self, layer: &str) -> Grid {
        let own =
            self.levels().iter().flat_map(|level| level.tile_layers(Some(layer))).map(|(_, tiles)| tiles.grid).next();
        own.filter(|own| own.cell != self.part.grid.cell)
            .map_or(self.part.grid, |own| own.spread_over(self.part.bounds))
    }
}

impl TileMap {
    pub(super) fn of(data: MapData, textures: Vec<Texture>) -> Self {
        let loaded = Loaded {
            data,
            textures: textures.into(),
            rows: Cache::default(),
            shadows: Cache::default(),
            retained: Rc::default(),
        };
        Self::as_in_file(Shared::new(loaded))
    }

    /// With no edits, and nothing spawned.
    pub(super) fn as_in_file(file: Shared<Loaded>) -> Self {
        Self { file, view: Rc::default(), spawned: Rc::default(), last_edits: Rc::default() }
    }

    pub(super) fn shown(&self) -> Shown {
        let file = self.file.get();
        let loaded = self.view.edited.borrow_mut().as_mut().map_or_else(|| file.clone(), |edited| edited.over(&file));
        let (data, name) = (&loaded.data, self.view.part.as_ref());
        // A level can be gone after a reload.
        let empty = || Part { levels: 0..0, bounds: Rect::default(), grid: data.whole.grid };
        let part = name.map_or_else(|| data.whole.clone(), |name| data.parts.get(name).cloned().unwrap_or_else(empty));
        Shown { loaded, part }
    }

    pub(super) fn cached<T>(&self, cache: &Cache<T>, layer: &str, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        let part = self.view.part.as_deref().unwrap_or_default();
        if let Some(known) = cache.borrow().get(part).and_then(|layers| layers.get(layer)) {
            return Ok(known.clone());
        }
        let made = Rc::new(make()?);
        cache.borrow_mut().entry(part.into()).or_default().insert(layer.into(), made.clone());
        Ok(made)
    }

    /// One level of a Tiled world or an LDtk project, or one of LDtk's worlds. It stays at its place, and its cells are
    /// counted from its own corner. The name of a Tiled map is that of its file, with no ending.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn level(&self, name: &str) -> Result<Self> {
        let data = &self.file.get().data;
        if !data.parts.contains_key(name) {
            let some = Vec::from_iter(data.parts.keys().take(50));
            return Err(Error::invalid(format!("{} has no level {name:?}; use one of {some:?}", data.name())));
        }
        Ok(Self { view: Rc::new(View { part: Some(name.into()), edited: self.view.edited.clone() }), ..self.clone() })
    }

    /// The names of its levels. A map that is no world or project has none.
    pub fn level_names(&self) -> Vec<String> {
        self.shown().levels().iter().map(|level| level.name.clone()).filter(|name| !name.is_empty()).collect()
    }

    /// The area that its cells cover, in pixels. Of an infinite map, it is that of the cells with a tile.
    pub fn bounds(&self) -> Rect {
        self.shown().part.bounds
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.shown().part.grid.size
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.shown().part.grid.cell
    }

    /// The cell that a point lies in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.shown().part.grid.cell_at(point)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.cell_bounds(cell).center()
    }

    /// The box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.shown().part.grid.bounds(cell)
    }

    /// The colour that the editor shows behind it, or behind its first level. A Tiled map does not draw this.
    pub fn background_color(&self) -> Option<Color> {
        self.shown().levels().first()?.background
    }

    /// The tile in a cell of a layer, visible or not. In a group, it is the topmost.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<Tile> {
        let shown = self.shown();
        shown.cell_in(layer, cell).map(|(.., cell)| shown.data().tile(cell))
    }

    /// The tile of a layer at a point. This also tells apart the cells of an LDtk layer whose grid is finer than the map's.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<Tile> {
        let shown = self.shown();
        shown.cell(layer, point, |grid| grid.cell_at(point)).map(|(.., cell)| shown.data().tile(cell))
    }

    /// The names of its layers, bottom first, each group after what is in it.
    pub fn layer_names(&self) -> Vec<String> {
        let (shown, mut seen) = (self.shown(), FxHashSet::default());
        let is_plain = self.level_names().is_empty();
        shown
            .layers()
            .map(|layer| layer.look.name())
            .filter(|name| is_plain || seen.insert(*name))
            .map(String::from)
            .collect()
    }

    /// A copy of the objects of all its layers.
    pub fn objects(&self) -> Vec<MapObject> {
        self.shown().levels().iter().flat_map(|level| level.objects.iter().cloned()).collect()
    }

    /// A copy of the map's own properties, or of a level's fields. A map of several levels has none.
    pub fn properties(&self) -> Properties {
        if let [level] = self.shown().levels() { Properties::clone(&level.properties) } else { Properties::new() }
    }

    /// A copy of a layer's or a group's own properties.
    pub fn layer_properties(&self, layer: &str) -> Option<Properties> {
        self.shown().layers().find(|it| it.look.name() == layer).map(|layer| layer.properties.clone())
    }

    pub(super) fn check_layer(&self, layer: &str) -> Result {
        let shown = self.shown();
        if shown.layers().any(|it| it.is_in(layer)) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{} has no layer {layer:?}; use one of {:?}",
            shown.data().name(),
            self.layer_names()
        )))
    }

    /// The cells are those of the [`lattice`](Self::lattice) of the layer `grid`.
    pub(crate) fn visit_tiles(&self, grid: &str, layer: Option<&str>, mut visit: impl FnMut(IVec2, Tile)) {
        let shown = self.shown();
        let grid = shown.grid_of(grid);
        for (_, tiles) in shown.levels().iter().flat_map(|level| level.tile_layers(layer)) {
            tiles.cells.all().for_each(|(at, cell)| visit(grid.cell_of(&tiles.grid, at), shown.data().tile(cell)));
        }
    }

    /// Where the cells lie as a regular grid that starts at the first of them, which cell that is, and how many there are.
    pub(crate) fn lattice(&self, layer: &str) -> Result<(Affine2, IVec2, IVec2)> {
        self.check_layer(layer)?;
        let shown = self.shown();
        let grid = shown.grid_of(layer);
        if matches!(grid.layout, Layout::Staggered { .. }) {
            let name = shown.data().name();
            return Err(Error::invalid(format!(
                "{name} is staggered or hexagonal; lay a `NavGrid::new` over it, and `fill` that"
            )));
        }
        let (mut first, mut last) = (IVec2::ZERO, grid.size - 1);
        self.visit_tiles(layer, None, |at, _| (first, last) = (first.min(at), last.max(at)));
        let to_world = Affine2::from_mat2_translation(grid.axes(), grid.corners(first)[0]);
        Ok((to_world, first, last.saturating_sub(first).saturating_add(IVec2::ONE)))
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tuple = f.debug_tuple("TileMap");
        tuple.field(&self.file.get().data.path);
        self.view.part.iter().for_each(|name| _ = tuple.field(name));
        // A test of rewinding compares this text.
        self.view
            .edited
            .borrow()
            .iter()
            .for_each(|edited| _ = tuple.field(&format_args!("edit {:x}", edited.revision)));
        tuple.finish()
    }
}
