//! Objects, and the templates that they take their values from.

use super::{Draft, Element, Setting, Tiled, classes::Usage, data::parse_gid, shapes};
use crate::{
    MapObject, ObjectShape, Properties, Property, Tile,
    cells::Cell,
    data::{Mark, Stamp},
    fit::{Fit, FitMode},
    grid::{Grid, Layout},
};
use engine::{Result, graphics::Rect};
use glam::{Affine2, Vec2, vec2};
use std::{cell::OnceCell, rc::Rc};

pub(super) struct Template {
    root: Element,
    /// Its tileset is read only for an object in a map, since a tileset's own shapes can have templates too.
    gids: OnceCell<super::Gids>,
}

/// An object over its template.
struct Instance<'a> {
    own: &'a Element,
    template: Option<&'a Element>,
}

impl<'a> Instance<'a> {
    fn new(own: &'a Element, template: Option<&'a Template>) -> Self {
        Self { own, template: template.and_then(|template| template.root.child("object")) }
    }

    /// The one of the two that says this.
    fn with(&self, has: impl Fn(&Element) -> bool) -> &'a Element {
        self.template.filter(|_| !has(self.own)).unwrap_or(self.own)
    }

    fn having(&self, name: &str) -> &'a Element {
        self.with(|it| it.get(name).is_some())
    }

    fn size(&self) -> Result<Vec2> {
        let inherited = self.template.map_or(Ok(Vec2::ZERO), |it| it.pair("width", "height", Vec2::ZERO))?;
        let own = self.own.pair("width", "height", Vec2::ZERO)?;
        Ok(Vec2::select(own.cmpeq(Vec2::ZERO), inherited, own))
    }

    fn form(&self) -> Option<&'a Element> {
        shapes::form_of(self.own).or(self.template.and_then(shapes::form_of))
    }

    /// It has no properties and no tile yet. It also gives the point that it is pinned and turned at.
    fn to_object(&self, projection: Affine2, has_tile: bool) -> Result<(MapObject, Vec2)> {
        let shape = if has_tile { ObjectShape::Tile } else { shapes::shape_of(self.form())? };
        let size = if shape == ObjectShape::Point { Vec2::ZERO } else { self.size()? };
        let mut object = MapObject {
            id: self.own.whole("id")?,
            name: self.having("name").get("name").unwrap_or_default().into(),
            class: self.with(|it| it.class().is_some()).class().unwrap_or_default().into(),
            layer: String::new(),
            bounds: Rect::from_top_left(Vec2::ZERO, size),
            rotation: 0.0,
            visible: self.having("visible").flag("visible", true)?,
            shape,
            properties: Properties::new(),
            tile: None,
            level: String::new(),
        };
        let anchor = projection.transform_point2(self.own.pair("x", "y", Vec2::ZERO)?);
        let rotation = self.having("rotation").number("rotation", 0.0)?.to_radians();
        shapes::place(&mut object, projection.matrix2, anchor, rotation);
        Ok((object, anchor))
    }

    /// What is drawn of an object that has no tile.
    fn text_mark(&self, object: &MapObject) -> Result<Option<Mark>> {
        let (ObjectShape::Text(text), Some(form)) = (&object.shape, self.form()) else { return Ok(None) };
        cfg_select! {
            feature = "text" => { Ok(Some(Mark::Text(super::text::label_of(form, text)?))) }
            _ => {
                let path = form.place.source.path.display();
                log::warn!("{path}: the text \"{text:.20}\" is not drawn; turn on the engine's feature `text`");
                Ok(None)
            }
        }
    }
}

/// About as many bytes as a copy takes.
fn weight_of(property: &Property) -> usize {
    let inside = match property {
        Property::Text(text) => text.len(),
        Property::File(path) => path.as_os_str().len(),
        Property::List(items) => items.iter().map(weight_of).sum(),
        Property::Class(members) => members.iter().map(|(name, member)| name.len() + weight_of(member)).sum(),
        _ => 0,
    };
    2 * size_of::<Property>() + inside
}

impl Tiled<'_, '_> {
    /// Gives what is drawn of them, in order.
    pub(super) fn add_objects(&mut self, layer: &Element, setting: &Setting, draft: &mut Draft) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        let grid = draft.level.grid.moved(setting.offset);
        let name = setting.look.name();
        for element in layer.all("object") {
            let template = self.template_of(element)?;
            let instance = Instance::new(element, template.as_deref());
            let tile = self.tile_of(&instance, template.as_deref(), draft)?;
            let (mut object, anchor) = instance.to_object(grid.projection(), tile.is_some())?;
            let mut opacity = instance.having("opacity").number("opacity", 1.0)?;
            let mut area = object.bounds;
            let mark = if let Some((tileset, cell)) = tile {
                area = self.dress(&mut object, anchor, tileset, cell, &grid)?;
                cell.map(Mark::Tile)
            } else {
                opacity *= setting.opacity;
                instance.text_mark(&object)?
            };
            if let Some(mark) = mark {
                stamps.push((anchor.y, Stamp { object: draft.objects.len(), mark, area, opacity }));
            }
            self.add_properties(&mut object, &instance)?;
            self.builder.budget.spend(name.len() + draft.level.name.len())?;
            draft.objects.push(MapObject { layer: name.into(), level: draft.level.name.clone(), ..object });
        }
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            stamps.sort_by(|one, other| one.0.total_cmp(&other.0));
        }
        Ok(stamps.into_iter().map(|(_, stamp)| stamp).collect())
    }

    pub(super) fn collision_shape(&mut self, element: &Element, projection: Affine2) -> Result<MapObject> {
        let template = self.template_of(element)?;
        let instance = Instance::new(element, template.as_deref());
        let (mut object, _) = instance.to_object(projection, false)?;
        self.add_properties(&mut object, &instance)?;
        Ok(object)
    }

    /// Its own go over its template's, those over its tile's, which it has already, and those over its class's.
    fn add_properties(&mut self, object: &mut MapObject, instance: &Instance) -> Result {
        let mut properties = self.defaults_of(&object.class, Usage::Object, instance.own)?;
        properties.append(&mut object.properties);
        for owner in instance.template.into_iter().chain([instance.own]) {
            properties.extend(self.own_properties(owner)?);
        }
        object.properties = properties;
        Ok(())
    }

    fn template_of(&mut self, object: &Element) -> Result<Option<Rc<Template>>> {
        let Some(path) = object.get("template").map(|name| object.place.path_of(name)) else { return Ok(None) };
        if !self.templates.contains_key(&path) {
            let source = self.builder.read(&path).map_err(|error| object.place.locate(error))?;
            let root = source.parse("template", &mut self.builder.budget)?;
            match root.child("object") {
                None => return Err(root.place.fault("the template has no object; save it again in Tiled")),
                Some(inner) if inner.get("template").is_some() => {
                    return Err(inner.place.fault("the template's object has a template itself; detach that one"));
                }
                Some(_) => self.templates.insert(path.clone(), Rc::new(Template { root, gids: OnceCell::new() })),
            };
        }
        let template = self.templates[&path].clone();
        self.builder.budget.spend(template.root.weight()).map_err(|error| object.place.locate(error))?;
        Ok(Some(template))
    }

    fn tile_of(
        &mut self,
        instance: &Instance,
        template: Option<&Template>,
        draft: &Draft,
    ) -> Result<Option<(usize, Option<Cell>)>> {
        let user = instance.with(|it| it.get("gid").is_some_and(|gid| gid != "0"));
        let Some(text) = user.get("gid") else { return Ok(None) };
        let gid = parse_gid(text.trim()).ok_or_else(|| user.wrong("gid", "write the number of a tile"))?;
        let gids = match template.filter(|_| !std::ptr::eq(user, instance.own)) {
            Some(Template { gids, .. }) if let Some(known) = gids.get() => known,
            Some(Template { gids, root }) => self.gids_of(root).map(|read| gids.get_or_init(|| read))?,
            None => &draft.gids,
        };
        self.cell_of(gid, gids, draft.level.grid.cell, user)
    }

    /// Makes it a tile object, and gives the area that the tile is drawn in. One whose tile is lost keeps its place.
    fn dress(
        &mut self,
        object: &mut MapObject,
        anchor: Vec2,
        tileset: usize,
        cell: Option<Cell>,
        grid: &Grid,
    ) -> Result<Rect> {
        let palette = &self.builder.palette;
        let set = &palette.tilesets[tileset];
        let pinned = set.alignment.unwrap_or(vec2(if grid.layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0));
        let facing = Vec2::from_angle(object.rotation);
        let size = object.bounds.size();
        let Some(cell) = cell else {
            object.shape = ObjectShape::Rect;
            object.bounds = Rect::from_center(anchor + facing.rotate((0.5 - pinned) * size), size);
            return Ok(object.bounds);
        };
        let fit = set.keeps_aspect.then_some(Fit { mode: FitMode::Inside, pivot: Vec2::splat(0.5) });
        let tile = Tile { fit, flips: cell.flips, ..palette.kinds[cell.kind as usize].tile.clone() };
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.size, size);
        let drawn = if set.keeps_aspect { tile.size * (size / tile.size).min_element() } else { size };
        let center = anchor + facing.rotate((0.5 - pinned) * size + set.offset * drawn / tile.size);
        if object.class.is_empty() {
            object.class = tile.class().into();
        }
        if object.class == tile.class() {
            object.properties = tile.properties().clone();
        } else if let Some(described) = set.tiles.get(&tile.id) {
            object.properties = described.own_properties.clone();
        }
        let weights = object.properties.iter().map(|(name, property)| name.len() + weight_of(property));
        self.builder.budget.spend(object.class.len() + weights.sum::<usize>())?;
        object.bounds = Rect::from_center(center, size);
        object.tile = Some(tile);
        Ok(Rect::from_center(center, drawn))
    }
}
