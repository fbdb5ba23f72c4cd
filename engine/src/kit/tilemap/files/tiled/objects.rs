//! Objects, and the templates that they take their values from.

use super::{Draft, Element, Tiled, data::parse_gid, properties::properties_of};
use crate::{
    Result,
    graphics::Rect,
    tilemap::{
        MapObject, ObjectShape, Property,
        cells::Cell,
        data::{Look, Stamp},
        grid::{Grid, Layout},
    },
};
use glam::{IVec2, Vec2, vec2};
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

    /// As if it had no tile. It also gives the point that it is pinned and turned at.
    fn to_object(&self, grid: &Grid, offset: Vec2) -> Result<(MapObject, Vec2)> {
        let (stored, mut size) = (self.own.pair("x", "y", Vec2::ZERO)?, self.size()?);
        let (anchor, mut rotation) =
            (grid.object_point(stored), self.having("rotation").number("rotation", 0.0)?.to_radians());
        let facing = Vec2::from_angle(rotation);
        let place = |relative: Vec2| offset + anchor + facing.rotate(grid.object_point(stored + relative) - anchor);
        let form_of = |object: &'a Element| object.children.iter().find(|child| SHAPES.contains(&&*child.tag));
        let shape = match form_of(self.own).or(self.template.and_then(form_of)).map(|form| (&*form.tag, form)) {
            Some(("ellipse", _)) => ObjectShape::Ellipse,
            Some(("capsule", _)) => ObjectShape::Capsule,
            Some(("point", _)) => ObjectShape::Point,
            Some(("polygon", form)) => ObjectShape::Polygon(points_of(form, place)?),
            Some(("polyline", form)) => ObjectShape::Polyline(points_of(form, place)?),
            Some((_, text)) => ObjectShape::Text(text.raw("text").unwrap_or(&text.text).into()),
            None => ObjectShape::Rect,
        };
        size *= f32::from(shape != ObjectShape::Point);
        let mut bounds = Rect::from_center(place(size / 2.0), size);
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &shape {
            bounds =
                points.iter().map(|&point| Rect::from_corners(point, point)).reduce(Rect::union).unwrap_or_default();
            rotation = 0.0;
        }
        let mut properties = self.template.map(properties_of).transpose()?.unwrap_or_default();
        properties.extend(properties_of(self.own)?);
        let object = MapObject {
            id: self.own.whole("id")?,
            name: self.having("name").get("name").unwrap_or_default().into(),
            class: self.with(|it| it.class().is_some()).class().unwrap_or_default().into(),
            layer: String::new(),
            bounds,
            rotation,
            visible: self.having("visible").flag("visible", true)?,
            shape,
            properties,
            tile: None,
            level: String::new(),
        };
        Ok((object, offset + anchor))
    }
}

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

fn points_of(form: &Element, place: impl Fn(Vec2) -> Vec2) -> Result<Vec<Vec2>> {
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite()).map(&place)
    };
    let points = form.get("points").unwrap_or_default().split_whitespace().map(parse).collect::<Option<_>>();
    points.ok_or_else(|| form.wrong("points", "write them as in 0,0 8,0.5"))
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
    pub(super) fn add_objects(&mut self, layer: &Element, look: &Look, draft: &mut Draft) -> Result<Vec<Stamp>> {
        let (mut stamps, grid) = (Vec::new(), draft.level.grid);
        for element in layer.all("object") {
            let template = self.template_of(element)?;
            let instance = Instance::new(element, template.as_deref());
            let (mut object, anchor) = instance.to_object(&grid, look.offset)?;
            if let Some((tileset, cell)) = self.tile_of(&instance, template.as_deref(), draft)? {
                let area = self.dress(&mut object, anchor, instance.size()?, (tileset, cell), &grid)?;
                let opacity = instance.having("opacity").number("opacity", 1.0)?;
                stamps.push((anchor.y, Stamp { object: draft.objects.len(), cell, area, opacity }));
            }
            self.builder.budget.spend(look.name().len() + draft.level.name.len())?;
            draft.objects.push(MapObject { layer: look.name().into(), level: draft.level.name.clone(), ..object });
        }
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            stamps.sort_by(|one, other| one.0.total_cmp(&other.0));
        }
        Ok(stamps.into_iter().map(|(_, stamp)| stamp).collect())
    }

    pub(super) fn collision_shape(&mut self, element: &Element) -> Result<MapObject> {
        let pixels = Grid { layout: Layout::PLAIN, cell: Vec2::ONE, size: IVec2::ONE, position: Vec2::ZERO };
        let template = self.template_of(element)?;
        Ok(Instance::new(element, template.as_deref()).to_object(&pixels, Vec2::ZERO)?.0)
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
    ) -> Result<Option<(usize, Cell)>> {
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

    /// Makes it a tile object, and gives the area that the tile is drawn in.
    fn dress(
        &mut self,
        object: &mut MapObject,
        anchor: Vec2,
        size: Vec2,
        (tileset, cell): (usize, Cell),
        grid: &Grid,
    ) -> Result<Rect> {
        let (palette, budget) = (&self.builder.palette, &mut self.builder.budget);
        let (set, mut tile) = (&palette.tilesets[tileset], palette.kinds[cell.kind as usize].tile.clone());
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.size, size);
        let drawn = if set.keeps_aspect { tile.size * (size / tile.size).min_element() } else { size };
        let pinned = set.alignment.unwrap_or(vec2(if grid.layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0));
        let center =
            anchor + Vec2::from_angle(object.rotation).rotate((0.5 - pinned) * size + set.offset * drawn / tile.size);
        for (name, property) in tile.properties() {
            budget.spend(name.len() + weight_of(property))?;
            object.properties.entry(name.clone()).or_insert_with(|| property.clone());
        }
        if object.class.is_empty() {
            budget.spend(tile.class().len())?;
            object.class = tile.class().into();
        }
        tile.flips = cell.flips;
        (object.shape, object.bounds, object.tile) = (ObjectShape::Tile, Rect::from_center(center, size), Some(tile));
        Ok(Rect::from_center(center, drawn))
    }
}
