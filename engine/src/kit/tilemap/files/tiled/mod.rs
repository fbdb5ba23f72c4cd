//! Tiled's maps and their layers. Whatever a file has that is not known here is passed over, as Tiled does.

mod data;
mod objects;
mod properties;
mod tilesets;

use super::{
    builder::Builder,
    element::{Element, Source},
};
use crate::{
    Result,
    graphics::{Blend, Color, Rect},
    tilemap::{
        MapObject,
        data::{Backdrop, Layer, LayerContent, Level, Look},
        draw::tinted,
        grid::{Grid, Layout},
    },
};
use glam::{BVec2, Vec2, ivec2};
use objects::Template;
use properties::properties_of;
use rustc_hash::FxHashMap;
use std::{path::PathBuf, rc::Rc, sync::Arc};
use tilesets::Gids;

/// The maps of a world share their tilesets and templates.
pub(super) struct Tiled<'a, 'f> {
    pub builder: &'a mut Builder<'f>,
    tilesets: FxHashMap<PathBuf, usize>,
    templates: FxHashMap<PathBuf, Rc<Template>>,
}

/// A map that is being read.
struct Draft {
    level: Level,
    objects: Vec<MapObject>,
    gids: Gids,
}

impl<'a, 'f> Tiled<'a, 'f> {
    pub fn new(builder: &'a mut Builder<'f>) -> Self {
        Self { builder, tilesets: FxHashMap::default(), templates: FxHashMap::default() }
    }

    pub fn add_map(&mut self, source: &Rc<Source>, name: &str, position: Vec2) -> Result {
        let map = source.parse("map", &mut self.builder.budget)?;
        let level = Level {
            background: map.color("backgroundcolor")?,
            parallax_origin: position + map.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
            properties: properties_of(&map)?.into(),
            ..Level::new(self.builder.level_names.add(name).to_string(), grid_of(&map, position)?)
        };
        let mut draft = Draft { level, objects: Vec::new(), gids: self.gids_of(&map)? };
        self.add_layers(&map, &Look::TOP, &mut draft)?;
        let mut level = Level { objects: draft.objects.into(), ..draft.level };
        if map.flag("infinite", false)? {
            let filled = level.tile_layers(None).map(|(_, tiles)| &tiles.cells).filter(|it| it.min.cmple(it.max).all());
            let bounds = filled.map(|cells| level.grid.bounds_of_all(cells.min, cells.max)).reduce(Rect::union);
            level.bounds = bounds.unwrap_or(Rect::from_top_left(position, Vec2::ZERO));
        }
        self.builder.levels.push(level);
        Ok(())
    }

    fn add_layers(&mut self, parent: &Element, group: &Look, draft: &mut Draft) -> Result {
        let is_layer = |child: &&Element| matches!(&*child.tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for layer in parent.children.iter().filter(is_layer) {
            let mut look = look_of(layer, group)?;
            self.builder.budget.spend(size_of_val(&*look.names))?;
            let content = match &*layer.tag {
                "layer" => LayerContent::Tiles(self.tiles_of(layer, draft)?),
                "objectgroup" => LayerContent::Objects(self.add_objects(layer, &look, draft)?),
                "imagelayer" => {
                    // Before Tiled 0.15 this was its offset.
                    if layer.get("offsetx").is_none() && layer.get("offsety").is_none() {
                        look.offset += layer.pair("x", "y", Vec2::ZERO)?;
                    }
                    self.backdrop_of(layer, draft.level.grid.position)?.map_or(LayerContent::Group, LayerContent::Image)
                }
                _ => self.add_layers(layer, &look, draft).map(|()| LayerContent::Group)?,
            };
            draft.level.layers.push(Arc::new(Layer { look, properties: properties_of(layer)?, content }));
        }
        Ok(())
    }

    fn backdrop_of(&mut self, layer: &Element, position: Vec2) -> Result<Option<Backdrop>> {
        let Some(texture) = self.picture_of(layer)? else { return Ok(None) };
        let area = Rect::from_top_left(position, self.builder.load_picture(texture)?);
        let repeat = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
        Ok(Some(Backdrop { texture, source: None, area, repeat, clip: None }))
    }
}

fn grid_of(map: &Element, position: Vec2) -> Result<Grid> {
    if map.get("tilewidth").is_none() {
        return Err(map
            .place
            .fault("this is no map of Tiled's or LDtk's, for it has no `tilewidth`; check the file's name"));
    }
    let (mut cell, size) = (map.size("tilewidth", "tileheight")?, map.size("width", "height")?);
    let orientations = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"].map(|name| (name, name));
    let layout = match map.choice("orientation", &orientations)? {
        "isometric" => Layout::Isometric,
        kind @ ("staggered" | "hexagonal") => {
            // Tiled rounds the cells of these down to even sizes.
            cell &= !1;
            let hexagonal = kind == "hexagonal";
            Layout::Staggered {
                axis: map.choice("staggeraxis", &[("y", 1), ("x", 0)])?,
                even: map.choice("staggerindex", &[("odd", false), ("even", true)])?,
                side: if hexagonal { map.number("hexsidelength", 0.0)?.max(0.0) } else { 0.0 },
                hexagonal,
            }
        }
        kind => {
            let orders = [("right-down", (1, 1)), ("right-up", (1, -1)), ("left-down", (-1, 1)), ("left-up", (-1, -1))];
            let (x, y) = map.choice("renderorder", &orders)?;
            let skew = if kind == "oblique" { map.pair("skewx", "skewy", Vec2::ZERO)? } else { Vec2::ZERO };
            Layout::Square { skew, order: ivec2(x, y) }
        }
    };
    Grid::new(layout, size, cell, position).map_err(|error| map.place.locate(error))
}

fn look_of(layer: &Element, group: &Look) -> Result<Look> {
    let name = layer.get("name").unwrap_or_default();
    // Tiled ignores a tint that lacks its `#`.
    let has_tint = layer.get("tintcolor").is_some_and(|tint| tint.starts_with('#'));
    let tint = has_tint.then(|| layer.color("tintcolor")).transpose()?.flatten().unwrap_or(Color::WHITE);
    let blend = match layer.get("mode") {
        None | Some("normal") => group.blend,
        Some("add") => Some(Blend::Add),
        Some("multiply") => Some(Blend::Multiply),
        Some("screen") => Some(Blend::Screen),
        Some(other) => {
            let path = layer.place.source.path.display();
            log::warn!(
                "{path}: the layer {name:?} is drawn normally, and not by {other:?}; use add, multiply or screen"
            );
            group.blend
        }
    };
    Ok(Look {
        names: group.names.iter().cloned().chain([name.into()]).collect(),
        visible: group.visible && layer.flag("visible", true)?,
        offset: group.offset + layer.pair("offsetx", "offsety", Vec2::ZERO)?,
        parallax: group.parallax * layer.pair("parallaxx", "parallaxy", Vec2::ONE)?,
        tint: tinted(group.tint, tint.with_alpha(tint.a * layer.number("opacity", 1.0)?)),
        blend,
    })
}
