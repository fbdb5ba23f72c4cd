//! Lets tiles and tile objects sort among the components, as rows that are components themselves.

use super::{Property, TileMap, cells::Cell, data::LayerContent, draw::Painter, map::Shown, row_keeper::RowSource};
use engine::{
    AnyHandle, Component, Context, GameTime, Result,
    graphics::Canvas,
    hooks::{ComponentHooks, Draw},
    plugin::{PartField, Stepping, part_field, state_by_serde_or_clone},
    scene::Transform,
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
use glam::{IVec2, Vec2};
use std::{collections::BTreeMap, rc::Rc};

/// By the y at which they stand, each with the numbers of its level and its layer.
pub(super) type Rows = BTreeMap<i32, Vec<([usize; 2], Piece)>>;

pub(super) enum Piece {
    Cell(IVec2, Cell),
    /// Its place in its layer.
    Object(usize),
}

/// All of a layer that stands at one y. It is no `#[component]`, which a map or the inspector could add by its name.
#[derive(Clone)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MapRow {
    at: Transform,
    pub map: TileMap,
    layer: String,
    pub y: i32,
}

impl Component for MapRow {
    const Y_SORT: bool = true;

    const PARTS: &[PartField] = &[part_field!(Self, at)];

    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Draw, Self::draw);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "MapRow", value = ComponentKind::of::<MapRow>, plugin = "engine");

impl TileMap {
    /// Makes the tiles and tile objects of a layer or group sort by y among the components, so that a hero can walk behind
    /// a tree. It adds a component for each row, and gives their group. The map's own `draw` leaves the layer out from now on.
    /// The rows follow [`set_tile`](Self::set_tile) on this map, or on whichever of its clones was edited last.
    ///
    /// Each stands at its lower edge. A tile's property `sort_offset` moves that down by so many pixels, which keeps the
    /// crown of a tree with its trunk.
    ///
    /// # Errors
    ///
    /// If the map has no layer of that name.
    pub fn spawn_sorted(&self, layer: &str, cx: &Context) -> Result<AnyHandle> {
        self.check_layer(layer)?;
        let group = cx.add_group();
        let source = RowSource::new(self, layer);
        source.update_rows(group, cx)?;
        cx.add_child(group, source);
        self.spawned.change(cx.tracked_values(), |spawned| {
            for level in self.shown().levels() {
                spawned.entry(level.name.clone()).or_default().layers.insert(layer.into());
            }
        });
        Ok(group)
    }

    pub(super) fn rows(&self, layer: &str) -> Result<Rc<Rows>> {
        let shown = self.shown();
        let layer = shown.data().present_layer_name(layer);
        self.cached(&shown.loaded.rows, layer, || Ok(rows_of(&shown, layer)))
    }
}

fn rows_of(shown: &Shown, name: &str) -> Rows {
    let (mut rows, data) = (Rows::new(), shown.data());
    let all = shown
        .part
        .shown
        .iter()
        .flat_map(|&level| (0..data.levels[level].layers.len()).map(move |layer| [level, layer]));
    for index in all {
        let (level, layer) = (&data.levels[index[0]], &data.levels[index[0]].layers[index[1]]);
        if !(layer.look.visible && layer.is_in(name)) {
            continue;
        }
        let mut add = |bottom: f32, offset: Option<&Property>, piece| {
            let offset = offset.and_then(Property::as_number).unwrap_or(0.0);
            rows.entry((bottom + offset).round() as i32).or_default().push((index, piece));
        };
        match &layer.content {
            LayerContent::Tiles(tiles) => {
                let mut cells = Vec::from_iter(tiles.cells.all());
                cells.sort_unstable_by_key(|(at, _)| tiles.grid.draw_order(*at));
                for (at, cell) in cells {
                    let offset = data.palette.kinds[cell.kind as usize].tile.properties().get("sort_offset");
                    add(tiles.grid.bounds(at).bottom(), offset, Piece::Cell(at, cell));
                }
            }
            LayerContent::Objects(stamps) => {
                for (place, object) in stamps.iter().map(|stamp| &level.objects[stamp.object]).enumerate() {
                    add(object.bounds.bottom(), object.properties.get("sort_offset"), Piece::Object(place));
                }
            }
            LayerContent::Group | LayerContent::Image(_) => {}
        }
    }
    rows
}

impl MapRow {
    pub fn new(map: &TileMap, layer: &str, y: i32) -> Self {
        Self { at: Transform::at(Vec2::Y * y as f32), map: map.clone(), layer: layer.into(), y }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) -> Result {
        canvas.translate(Vec2::NEG_Y * self.y as f32);
        let (loaded, rows, spawned) = (self.map.shown().loaded, self.map.rows(&self.layer)?, self.map.spawned.get());
        for pieces in rows.get(&self.y).into_iter().flat_map(|row| row.chunk_by(|one, other| one.0 == other.0)) {
            let level = &loaded.data.levels[pieces[0].0[0]];
            let layer = &level.layers[pieces[0].0[1]];
            Painter::for_layer(canvas, &loaded, time, layer, Vec2::ZERO, |painter| {
                for (_, piece) in pieces {
                    match (piece, &layer.content) {
                        (Piece::Cell(at, cell), LayerContent::Tiles(tiles)) => {
                            painter.cell(&tiles.grid, *at, Some(*cell), Vec2::ZERO)
                        }
                        (Piece::Object(place), LayerContent::Objects(stamps)) => {
                            painter.object(level, &stamps[*place], Vec2::ZERO, spawned.get(&level.name))
                        }
                        _ => {}
                    }
                }
            });
        }
        Ok(())
    }
}
