//! Tiled's maps and their layers. Whatever a file has that is not known here is passed over, as Tiled does.

mod classes;
mod data;
mod objects;
mod project;
mod properties;
mod shapes;
#[cfg(feature = "text")]
mod text;
mod tilesets;

use super::{
    builder::Builder,
    element::{Element, Source},
};
use crate::{
    MapObject,
    data::{Backdrop, Layer, LayerBlend, LayerContent, Level, Look},
    draw::tinted,
    grid::{Grid, Layout},
};
use classes::{Classes, Usage};
use engine::{
    Result,
    graphics::{Blend, Color, Rect},
    plugin::graphics::Mix,
};
use glam::{BVec2, Vec2, ivec2};
use objects::Template;
use rustc_hash::FxHashMap;
use std::{path::PathBuf, rc::Rc, sync::Arc};
use tilesets::Gids;

/// The maps of a world share their tilesets and templates.
pub(super) struct Tiled<'a, 'f> {
    pub builder: &'a mut Builder<'f>,
    tilesets: FxHashMap<PathBuf, usize>,
    templates: FxHashMap<PathBuf, Rc<Template>>,
    /// Those of the project that the first map is in.
    classes: Classes,
}

/// What a layer has from itself and from its groups.
struct Setting {
    look: Look,
    offset: Vec2,
    /// This is part of the tint too, but text takes no tint.
    opacity: f32,
}

/// A map that is being read.
struct Draft {
    level: Level,
    objects: Vec<MapObject>,
    gids: Gids,
}

impl<'a, 'f> Tiled<'a, 'f> {
    pub fn new(builder: &'a mut Builder<'f>) -> Self {
        Self { builder, tilesets: FxHashMap::default(), templates: FxHashMap::default(), classes: Classes::default() }
    }

    pub fn add_map(&mut self, source: &Rc<Source>, name: &str, position: Vec2) -> Result {
        let map = source.parse("map", &mut self.builder.budget)?;
        if self.builder.levels.is_empty() {
            self.classes = project::read_classes(self.builder, &source.path)?;
        }
        let level = Level {
            background: map.color("backgroundcolor")?,
            parallax_origin: position + map.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
            properties: self.properties_with_defaults(&map, Usage::Map)?.into(),
            ..Level::new(self.builder.level_names.add(name).to_string(), grid_of(&map, position)?)
        };
        let mut draft = Draft { level, objects: Vec::new(), gids: self.gids_of(&map)? };
        self.add_layers(&map, &Setting { look: Look::TOP, offset: Vec2::ZERO, opacity: 1.0 }, &mut draft)?;
        let mut level = Level { objects: draft.objects.into(), ..draft.level };
        if map.flag("infinite", false)? {
            let filled = level.tile_layers(None).map(|tiles| &tiles.cells).filter(|it| it.min.cmple(it.max).all());
            let bounds = filled.map(|cells| level.grid.bounds_of_all(cells.min, cells.max)).reduce(Rect::union);
            level.bounds = bounds.unwrap_or(Rect::from_top_left(position, Vec2::ZERO));
        }
        self.builder.levels.push(level);
        Ok(())
    }

    fn add_layers(&mut self, parent: &Element, group: &Setting, draft: &mut Draft) -> Result {
        let is_layer = |child: &&Element| matches!(&*child.tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for layer in parent.children.iter().filter(is_layer) {
            let setting = setting_of(layer, group)?;
            self.builder.budget.spend(size_of_val(&*setting.look.names))?;
            let content = match &*layer.tag {
                "layer" => LayerContent::Tiles(self.tiles_of(layer, setting.offset, draft)?),
                "objectgroup" => LayerContent::Objects(self.add_objects(layer, &setting, draft)?),
                "imagelayer" => {
                    let mut position = draft.level.grid.position + setting.offset;
                    // Before Tiled 0.15 this was its offset.
                    if layer.get("offsetx").is_none() && layer.get("offsety").is_none() {
                        position += layer.pair("x", "y", Vec2::ZERO)?;
                    }
                    self.backdrop_of(layer, position)?.map_or(LayerContent::Group, LayerContent::Image)
                }
                _ => self.add_layers(layer, &setting, draft).map(|()| LayerContent::Group)?,
            };
            let properties = self.properties_with_defaults(layer, Usage::Layer)?;
            draft.level.layers.push(Arc::new(Layer { look: setting.look, properties, content }));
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
    let cell = map.size("tilewidth", "tileheight")?;
    let size = map.size("width", "height")?;
    let orientations = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"].map(|name| (name, name));
    let layout = match map.choice("orientation", &orientations)? {
        "isometric" => Layout::Isometric,
        kind @ ("staggered" | "hexagonal") => {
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

fn setting_of(layer: &Element, outer: &Setting) -> Result<Setting> {
    let group = &outer.look;
    let name = layer.get("name").unwrap_or_default();
    // Tiled ignores a tint that lacks its `#`.
    let has_tint = layer.get("tintcolor").is_some_and(|tint| tint.starts_with('#'));
    let tint = has_tint.then(|| layer.color("tintcolor")).transpose()?.flatten().unwrap_or(Color::WHITE);
    let opacity = layer.number("opacity", 1.0)?;
    let look = Look {
        names: group.names.iter().cloned().chain([name.into()]).collect(),
        id: Some(layer.whole("id")?.into()).filter(|&id| id != 0),
        visible: group.visible && layer.flag("visible", true)?,
        parallax: group.parallax * layer.pair("parallaxx", "parallaxy", Vec2::ONE)?,
        scale: None,
        tint: tinted(group.tint, tint.with_alpha(tint.a * opacity)),
        // As in Tiled, the mode of a group has no effect on its layers.
        blend: blend_of(layer).filter(|_| layer.tag != "group"),
    };
    let offset = outer.offset + layer.pair("offsetx", "offsety", Vec2::ZERO)?;
    Ok(Setting { look, offset, opacity: outer.opacity * opacity })
}

fn blend_of(layer: &Element) -> Option<LayerBlend> {
    Some(match &*layer.word("mode")? {
        "normal" => return None,
        "add" => LayerBlend::Plain(Blend::Add),
        "multiply" => LayerBlend::Plain(Blend::Multiply),
        "screen" => LayerBlend::Plain(Blend::Screen),
        "overlay" => LayerBlend::Mixed(Mix::Overlay),
        "darken" => LayerBlend::Mixed(Mix::Darken),
        "lighten" => LayerBlend::Mixed(Mix::Lighten),
        "colordodge" => LayerBlend::Mixed(Mix::ColorDodge),
        "colorburn" => LayerBlend::Mixed(Mix::ColorBurn),
        "hardlight" => LayerBlend::Mixed(Mix::HardLight),
        "softlight" => LayerBlend::Mixed(Mix::SoftLight),
        "difference" => LayerBlend::Mixed(Mix::Difference),
        "exclusion" => LayerBlend::Mixed(Mix::Exclusion),
        other => {
            let path = layer.place.source.path.display();
            let name = layer.get("name").unwrap_or_default();
            log::warn!("{path}: the layer {name:?} is drawn normally, since {other:?} is no mode of Tiled 1.12");
            return None;
        }
    })
}
