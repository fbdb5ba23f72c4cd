//! Lets tiles and tile objects sort among the components, as rows that are components themselves.

use super::{
    Property, TileMap,
    data::{Cell, LayerContent, MapData},
    draw::Painter,
};
use crate::{
    AnyHandle, Component, Context, GameTime, Result,
    graphics::Canvas,
    hooks::{ComponentHooks, Draw},
    scene::Transform,
    snapshots::{COMPONENT_KINDS, ComponentKind},
    world::MarkedField,
};
use glam::{IVec2, Vec2};
use std::{collections::BTreeMap, rc::Rc};

/// By the y at which they stand, each with its layer's index.
pub(super) type Rows = BTreeMap<i32, Vec<(usize, Piece)>>;

pub(super) enum Piece {
    Cell(IVec2, Cell),
    /// Its place in its layer.
    Object(usize),
}

/// All of a layer that stands at one y. It is no `#[component]`, which a map or the inspector could add by its name.
#[derive(Clone)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct MapRow {
    at: Transform,
    map: TileMap,
    layer: String,
    y: i32,
}

impl Component for MapRow {
    const __Y_SORT: bool = true;
    const __TRANSFORM: Option<MarkedField<Self, Transform>> =
        Some(MarkedField { get: |row| &row.at, get_mut: |row| &mut row.at });

    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.on(Draw, Self::draw);
        cfg_select! {
        feature = "storage" => hooks.state_by_serde(),
        _ => hooks.state_by_clone(),
        };
    }
}

crate::register!(COMPONENT_KINDS, name = "MapRow", value = ComponentKind::of::<MapRow>);

impl TileMap {
    /// Makes the tiles and tile objects of a layer or group sort by y among the components, so that a hero can walk behind
    /// a tree. It adds a component for each row, and gives their group. The map's own `draw` leaves the layer out from now on.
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
        for &y in self.rows(layer).keys() {
            cx.add_child(
                group,
                MapRow { at: Transform::at(Vec2::Y * y as f32), map: self.clone(), layer: layer.into(), y },
            );
        }
        self.spawned.borrow_mut().layers.insert(layer.into());
        Ok(group)
    }

    fn rows(&self, layer: &str) -> Rc<Rows> {
        let loaded = self.loaded.get();
        let known = loaded.rows.borrow().get(layer).cloned();
        known.unwrap_or_else(|| {
            loaded.rows.borrow_mut().entry(layer.into()).or_insert(Rc::new(rows_of(&loaded.data, layer))).clone()
        })
    }
}

fn rows_of(data: &MapData, name: &str) -> Rows {
    let mut rows = Rows::new();
    for (index, layer) in data.layers.iter().enumerate().filter(|(_, layer)| layer.look.visible && layer.is_in(name)) {
        let mut add = |bottom: f32, offset: Option<&Property>, piece| {
            let offset = match offset {
                Some(&Property::Int(offset)) => offset as f32,
                Some(&Property::Float(offset)) => offset,
                _ => 0.0,
            };
            rows.entry((bottom + offset).round() as i32).or_default().push((index, piece));
        };
        match &layer.content {
            LayerContent::Tiles(cells) => {
                let mut cells = Vec::from_iter(cells.all());
                cells.sort_unstable_by_key(|(at, _)| data.grid.draw_order(*at));
                for (at, cell) in cells {
                    let offset = data.kinds[cell.kind as usize].properties.get("sort_offset");
                    add(data.grid.bounds(at).bottom() + layer.look.offset.y, offset, Piece::Cell(at, cell));
                }
            }
            LayerContent::Objects(stamps) => {
                for (place, object) in stamps.iter().map(|stamp| &data.objects[stamp.object]).enumerate() {
                    add(object.bounds.bottom(), object.properties.get("sort_offset"), Piece::Object(place));
                }
            }
            LayerContent::Group | LayerContent::Image { .. } => {}
        }
    }
    rows
}

impl MapRow {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas.translate(Vec2::NEG_Y * self.y as f32);
        let (loaded, rows) = (self.map.loaded.get(), self.map.rows(&self.layer));
        let mut painter = Painter::new(canvas, &loaded, time);
        for (layer, piece) in rows.get(&self.y).into_iter().flatten() {
            let layer = &loaded.data.layers[*layer];
            painter.tint = layer.look.tint;
            match (piece, &layer.content) {
                (Piece::Cell(at, cell), _) => painter.cell(*at, Some(*cell), layer.look.offset),
                (Piece::Object(place), LayerContent::Objects(stamps)) => {
                    painter.object(&stamps[*place], &layer.look, Vec2::ZERO, &self.map.spawned.borrow());
                }
                _ => {}
            }
        }
    }
}
