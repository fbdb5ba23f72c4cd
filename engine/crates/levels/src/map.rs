use super::{
    MapObject, Properties, Tile,
    cells::Cell,
    data::{Layer, Level, MapData, Tiles},
    edited::Edited,
    part::Part,
    retained::RetainedLayers,
    row_keeper::LastEdits,
    sorted::Rows,
};
use engine::{
    Error, Result,
    content::Shared,
    graphics::{Color, Rect, Texture},
    plugin::{Tracked, storage::Failures},
};
use glam::{IVec2, Vec2};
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
///     map.tile_at("ground", point).is_some_and(|tile| tile.class() == "wall")
/// }
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(super) file: Shared<Loaded>,
    pub(super) view: Rc<View>,
    /// By the name of the level.
    pub(super) spawned: Rc<Tracked<BTreeMap<String, Spawned>>>,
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

    /// Also those that lie over or under the others.
    pub fn all_levels(&self) -> &[Arc<Level>] {
        &self.data().levels[self.part.all.clone()]
    }

    /// Those that are drawn and collide.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = &Level> {
        self.part.shown.iter().map(|&level| &*self.data().levels[level])
    }

    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.all_levels().iter().flat_map(|level| &level.layers).map(|layer| &**layer)
    }

    /// Those of a layer or group, or all, bottom first.
    pub fn tile_layers(&self, name: Option<&str>) -> impl Iterator<Item = &Tiles> {
        self.levels().flat_map(move |level| level.tile_layers(name))
    }

    /// A level by itself has no edge.
    pub fn may_reach(&self, level: &Level, area: Rect) -> bool {
        self.part.shown.len() == 1 || level.bounds.grown(level.overhang).overlaps(area)
    }

    /// The topmost cell near a point that holds something. `locate` gives the place in each layer's own grid.
    fn cell(
        &self,
        layer: &str,
        point: Vec2,
        locate: impl Fn(&Tiles) -> Option<IVec2>,
    ) -> Option<(&Tiles, IVec2, Cell)> {
        let levels = self.levels().filter(|level| self.may_reach(level, Rect::from_center(point, Vec2::ONE)));
        levels.flat_map(|level| level.tile_layers(Some(layer))).rev().find_map(|tiles| {
            let at = locate(tiles)?;
            Some((tiles, at, tiles.cells.get(at)?))
        })
    }

    pub fn cell_in(&self, layer: &str, cell: IVec2) -> Option<(&Tiles, IVec2, Cell)> {
        let grid = &self.part.grid;
        self.cell(layer, grid.center(cell), |tiles| Some(tiles.own_cell(grid, cell)))
    }

    /// The number of the level that has this cell in a layer of tiles.
    pub fn level_to_edit(&self, layer: &str, cell: IVec2) -> Option<usize> {
        let levels = &self.data().levels;
        let center = self.part.grid.center(cell);
        let is_there = |level: &Level| self.part.shown.len() == 1 || level.bounds.contains(center);
        let candidates =
            self.part.shown.iter().copied().filter(|&at| is_there(&levels[at]) && levels[at].stack(layer).count() > 0);
        // The boxes around isometric maps overlap where their cells do not.
        candidates.max_by_key(|&level| levels[level].grid.has(levels[level].grid.cell_at(center)))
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
        let empty = || Part { all: 0..0, shown: Arc::default(), bounds: Rect::default(), grid: data.whole.grid };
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
    /// counted from its own corner. The name of a Tiled map is that of its file, with no ending. A name such as
    /// `"depth -1"` gives all of LDtk's levels at that depth.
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
        self.shown().all_levels().iter().map(|level| level.name.clone()).filter(|name| !name.is_empty()).collect()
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

    /// The cell of a layer that a point lies in, for [`tile`](Self::tile) and [`set_tile`](Self::set_tile). A Tiled
    /// layer's cells move with its offset, so this differs from [`cell_at`](Self::cell_at) by that.
    pub fn layer_cell_at(&self, layer: &str, point: Vec2) -> IVec2 {
        let shown = self.shown();
        // In a world, each map's layer has an offset of its own.
        let is_under_point = |tiles: &&Tiles| tiles.grid.has(tiles.grid.cell_at(point));
        let tiles = shown.tile_layers(Some(layer)).max_by_key(is_under_point);
        let offset = tiles.map_or(Vec2::ZERO, |tiles| tiles.offset);
        shown.part.grid.moved(offset).cell_at(point)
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
        self.shown().levels().next()?.background
    }

    /// The tile in a cell of a layer, visible or not. In a group, it is the topmost.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<Tile> {
        let shown = self.shown();
        shown.cell_in(layer, cell).map(|(.., cell)| shown.data().tile(cell))
    }

    /// The tile of a layer whose cell is drawn at a point, whatever the layer's offset and the size of its cells.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<Tile> {
        let shown = self.shown();
        shown.cell(layer, point, |tiles| tiles.cell_at(point)).map(|(.., cell)| shown.data().tile(cell))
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

    /// A copy of the objects of all its layers, in all its levels.
    pub fn objects(&self) -> Vec<MapObject> {
        self.shown().all_levels().iter().flat_map(|level| level.objects.iter().cloned()).collect()
    }

    /// A copy of the map's own properties, or of a level's fields. A map of several levels has none.
    pub fn properties(&self) -> Properties {
        if let [level] = self.shown().all_levels() { Properties::clone(&level.properties) } else { Properties::new() }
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
