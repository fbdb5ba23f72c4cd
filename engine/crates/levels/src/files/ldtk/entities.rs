//! Entities as objects, and fields as properties.

use super::{Ldtk, color_of, schema};
use crate::{
    MapObject, ObjectShape, Properties, Property, Tile,
    cells::Cell,
    data::{Mark, Stamp},
    fit::{Fit, FitMode},
    grid::Grid,
    tile::Flips,
};
use engine::{
    Error, Result,
    graphics::Rect,
    plugin::{json, storage::Failures},
};
use glam::{Vec2, ivec2, uvec2, vec2};
use serde::Deserialize;
use serde_json_lenient::value::RawValue;

impl Ldtk<'_, '_> {
    /// Gives what is drawn of them.
    pub(super) fn add_entities(
        &mut self,
        layer: &schema::Layer,
        grid: &Grid,
        level: &str,
        objects: &mut Vec<MapObject>,
    ) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        for entity in &layer.entity_instances {
            let (size, pivot) = (vec2(entity.width, entity.height), Vec2::from(entity.pivot));
            let bounds = Rect::from_top_left(grid.position + Vec2::from(entity.px) - pivot * size, size);
            let kind = entity.tile.as_ref().map(|rect| self.kind_of(rect, grid)).transpose()?.flatten();
            let definition = self.entities.get(&entity.def_uid);
            let fit = definition.and_then(|definition| fit_mode_of(definition)).map(|mode| Fit { mode, pivot });
            let tile = kind.map(|kind| Tile { fit, ..self.builder.palette.kinds[kind as usize].tile.clone() });
            if let Some(kind) = kind {
                stamps.push(Stamp {
                    object: objects.len(),
                    mark: Mark::Tile(Cell { kind, flips: Flips::default() }),
                    area: bounds,
                    opacity: definition.and_then(|it| it.tile_opacity).unwrap_or(1.0),
                });
            }
            let shape = match definition.map(|it| &*it.render_mode) {
                _ if tile.is_some() => ObjectShape::Tile,
                Some("Ellipse") => ObjectShape::Ellipse,
                _ => ObjectShape::Rect,
            };
            self.builder.budget.spend(layer.name.len() + level.len())?;
            self.entity_count += 1;
            objects.push(MapObject {
                id: self.entity_count,
                name: entity.iid.clone(),
                class: entity.class.clone(),
                layer: layer.name.clone(),
                bounds,
                rotation: 0.0,
                visible: true,
                shape,
                properties: self.properties_of(&entity.field_instances, grid)?,
                tile,
                level: level.into(),
            });
        }
        Ok(stamps)
    }

    fn kind_of(&mut self, rect: &schema::TileRect, grid: &Grid) -> Result<Option<u32>> {
        let Some(uid) = rect.tileset_uid else { return Ok(None) };
        let size = uvec2(rect.w, rect.h).as_vec2();
        let plain = self.kind_at(uid, uvec2(rect.x, rect.y), grid.cell)?.filter(|_| size.min_element() > 0.0);
        plain.map(|plain| self.variant(plain, size, Vec2::ZERO, 1.0, grid.cell)).transpose()
    }

    /// A field or an item that is null is left out.
    pub(super) fn properties_of(&mut self, fields: &[schema::Field], grid: &Grid) -> Result<Properties> {
        let mut properties = Properties::new();
        for (field, value) in fields.iter().filter_map(|field| Some((field, field.value.as_deref()?))) {
            let property = match field.kind.strip_prefix("Array<").map(|rest| rest.trim_end_matches('>')) {
                Some(kind) => parse::<Vec<Option<&RawValue>>>(value, &field.kind).and_then(|items| {
                    self.builder.budget.spend(items.len() * 2 * size_of::<Property>())?;
                    let items =
                        items.into_iter().flatten().filter_map(|item| self.value_of(kind, item, grid).transpose());
                    items.collect::<Result<_>>().map(|items| Some(Property::List(items)))
                }),
                None => self.value_of(&field.kind, value, grid),
            };
            let property = property.map_err(|error| error.context(format_args!("in the field `{}`", field.name)))?;
            properties.extend(property.map(|property| (field.name.clone(), property)));
        }
        Ok(properties)
    }

    fn value_of(&mut self, kind: &str, value: &RawValue, grid: &Grid) -> Result<Option<Property>> {
        Ok(Some(match kind {
            "Int" => Property::Int(parse(value, kind)?),
            "Float" => Property::Float(parse(value, kind)?),
            "Bool" => Property::Bool(parse(value, kind)?),
            "Color" => Property::Color(color_of(&parse::<String>(value, kind)?)?),
            "FilePath" => Property::File(self.project.path_of(&parse::<String>(value, kind)?)),
            "Point" => parse(value, kind)
                .map(|schema::GridPoint { cx, cy }| Property::Point(grid.bounds(ivec2(cx, cy)).center()))?,
            "EntityRef" => {
                let schema::EntityReference { entity_iid } = parse(value, kind)?;
                Property::Object(self.entity_ids.get(&*entity_iid).copied().unwrap_or(0))
            }
            "Tile" => match self.kind_of(&parse(value, kind)?, grid)? {
                Some(kind) => Property::Tile(self.builder.palette.kinds[kind as usize].tile.clone()),
                None => return Ok(None),
            },
            // Text, an enum, or a kind that a later version adds.
            _ => Property::Text(json::parse(value.get()).unwrap_or_else(|_| value.get().into())),
        }))
    }
}

/// `None` if its tile is stretched.
fn fit_mode_of(definition: &schema::EntityDefinition) -> Option<FitMode> {
    Some(match (&*definition.tile_render_mode, &*definition.nine_slice_borders) {
        ("FitInside", _) => FitMode::Inside,
        ("Cover", _) => FitMode::Cover,
        ("FullSizeCropped", _) => FitMode::Cropped,
        ("FullSizeUncropped", _) => FitMode::Uncropped,
        ("NineSlice", &[top, right, bottom, left]) => {
            FitMode::Repeat { top_left: vec2(left, top), bottom_right: vec2(right, bottom) }
        }
        ("Repeat" | "NineSlice", _) => FitMode::Repeat { top_left: Vec2::ZERO, bottom_right: Vec2::ZERO },
        _ => return None,
    })
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue, kind: &str) -> Result<T> {
    json::parse(value.get())
        .map_err(|_| Error::invalid(format!("{:.40} is no {kind:.40}; set it again in LDtk", value.get())))
}
