//! Turns objects into components.

use super::{MapObject, ObjectShape, Property, TileMap};
use crate::{AnyHandle, Context, Error, Result, base::type_name::TypeName, reflect::Field, scene::Transform};
use glam::Vec2;
use std::any::Any;

impl TileMap {
    /// Adds a component for each object whose class is the name of a `#[component]`, and stops drawing those objects.
    ///
    /// The component is built by its `new` hook or `Default`. Its `#[transform]` field gets the object's middle and
    /// rotation. Then these fields are filled, if it has them: `position`
    /// (the object's middle) and `size` as `Vec2`, `bounds` as `Rect`, `rotation` as `f32`, `name` as `String`, `points`
    /// as `Vec<Vec2>`, and each that has the name of a property. An object property fills a `Vec2` with that object's
    /// middle.
    ///
    /// A class or property that is nearly right, or a property of the wrong type, is an error that names the map and
    /// the object. Nothing stays added then.
    pub fn spawn(&self, cx: &Context) -> Result<Vec<AnyHandle>> {
        let (data, names, mut handles) = (&self.loaded.get().data, cx.component_names(), Vec::new());
        for object in data.objects.iter().filter(|object| !object.class.is_empty()) {
            let place = format!(
                "in {}, object {} {:?} on the layer {:?}",
                data.path.display(),
                object.id,
                object.name,
                object.layer
            );
            let spawned = match near_miss(&object.class, &names) {
                _ if names.contains(&&*object.class) => spawn_one(object, &data.objects, cx, &place),
                Some(name) => {
                    Err(Error::invalid(format!("no component is named `{}`; did you mean `{name}`?", object.class)))
                }
                None => continue,
            };
            match spawned {
                Ok(handle) => handles.push(handle),
                Err(error) => {
                    handles.into_iter().for_each(|handle| _ = cx.remove_component(handle));
                    return Err(error.context(place));
                }
            }
            self.spawned.borrow_mut().classes.insert(object.class.clone());
        }
        Ok(handles)
    }
}

fn near_miss<'a>(written: &str, names: &[&'a str]) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    // Short names are one slip apart by chance, such as "Bat" and "Cat".
    let slips = usize::from(written.len() >= 4) + usize::from(written.len() >= 9);
    names.iter().copied().find(|name| strsim::osa_distance(&fold(written), &fold(name)) <= slips)
}

fn spawn_one(object: &MapObject, all: &[MapObject], cx: &Context, place: &str) -> Result<AnyHandle> {
    cx.spawn(&object.class, |fields| {
        let names: Vec<_> = fields.iter().map(|field| field.name).collect();
        for name in object.properties.keys().filter(|name| !names.contains(&name.as_str())) {
            let unknown = format!("`{}` has no field for the property `{name}`", object.class);
            match near_miss(name, &names) {
                Some(field) => return Err(Error::invalid(format!("{unknown}; did you mean `{field}`?"))),
                None => log::warn!("{place}: {unknown}; it has {names:?}"),
            }
        }
        for field in fields {
            match object.properties.get(field.name) {
                Some(property) => fill(field, property, all)?,
                None => fill_from_shape(field, object),
            }
        }
        Ok(())
    })
}

/// False if the field is of another type, or there is no value.
fn set<T: Any>(field: &mut Field<'_>, value: impl Into<Option<T>>) -> bool {
    field.value.downcast_mut().zip(value.into()).map(|(field, value)| *field = value).is_some()
}

fn fill_from_shape(field: &mut Field<'_>, object: &MapObject) {
    match (field.name, &object.shape) {
        _ if field.is_transform => {
            let scale = field.value.downcast_ref::<Transform>().map_or(Vec2::ONE, |it| it.scale);
            set::<Transform>(
                field,
                Transform::at(object.bounds.center()).with_rotation(object.rotation).with_scale(scale),
            )
        }
        ("position", _) => set::<Vec2>(field, object.bounds.center()),
        ("size", _) => set::<Vec2>(field, object.bounds.size()),
        ("bounds", _) => set::<crate::graphics::Rect>(field, object.bounds),
        ("rotation", _) => set::<f32>(field, object.rotation),
        ("name", _) => set::<String>(field, object.name.clone()),
        ("points", ObjectShape::Polyline(points) | ObjectShape::Polygon(points)) => {
            set::<Vec<Vec2>>(field, points.clone())
        }
        _ => false,
    };
}

fn fill(field: &mut Field<'_>, property: &Property, all: &[MapObject]) -> Result {
    macro_rules! any_integer {
        ($value:ident: $($integer:ty),*) => { $(set::<$integer>(field, <$integer>::try_from(*$value).ok()))||* };
    }
    let filled = match property {
        Property::Bool(value) => set::<bool>(field, *value),
        Property::Int(value) => {
            any_integer!(value: i8, i16, i32, i64, u8, u16, u32, u64, usize)
                || set::<f32>(field, *value as f32)
                || set::<f64>(field, f64::from(*value))
        }
        Property::Float(value) => set::<f32>(field, *value) || set::<f64>(field, f64::from(*value)),
        Property::Text(text) => set::<String>(field, text.clone()),
        Property::Color(color) => set::<crate::graphics::Color>(field, *color),
        Property::File(path) => {
            set::<std::path::PathBuf>(field, path.clone()) || set::<String>(field, path.display().to_string())
        }
        Property::Object(id) => {
            set::<u32>(field, *id)
                || set::<Vec2>(field, all.iter().find(|other| other.id == *id).map(|other| other.bounds.center()))
        }
        Property::List(_) | Property::Class(_) => false,
    };
    if filled || set::<Property>(field, property.clone()) {
        return Ok(());
    }
    let (name, wanted) = (field.name, TypeName(field.type_name));
    Err(Error::invalid(format!(
        "the property `{name}` is {property:?}, which does not fit the field's type `{wanted}`; change it in Tiled"
    )))
}
