//! Fills a component's fields from an object.

use super::{MapObject, ObjectShape, Property, Tile, data::MapData};
use engine::{
    Error, Result,
    graphics::{Color, Rect},
    plugin::{storage::Failures, type_name::TypeName},
    reflect::Field,
    scene::Transform,
};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::{any::Any, fmt::Display, path::PathBuf};

/// The middle of each object, by its level and its id.
pub(super) struct Places<'a>(FxHashMap<(Option<&'a str>, u32), Vec2>);

impl<'a> Places<'a> {
    pub fn of(data: &'a MapData) -> Self {
        // Ids repeat in the maps of a Tiled world, and an entity of LDtk can name one in another level.
        let objects = data.levels.iter().flat_map(|level| &*level.objects).rev();
        Self(
            objects.flat_map(|it| [Some(&*it.level), None].map(|level| ((level, it.id), it.bounds.center()))).collect(),
        )
    }

    fn find(&self, level: &str, id: u32) -> Option<Vec2> {
        self.0.get(&(Some(level), id)).or(self.0.get(&(None, id))).copied().filter(|_| id != 0)
    }
}

/// The name that was meant. Otherwise the one that is nearly it, if any.
pub(super) fn find_name<'a>(written: &str, names: &[&'a str]) -> Result<&'a str, Option<&'a str>> {
    let fold = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let find = |is_it: &dyn Fn(&str) -> bool| names.iter().copied().find(|name| is_it(name));
    // Short names are one slip apart by chance, such as "Bat" and "Cat".
    let slips = usize::from(written.len() >= 4) + usize::from(written.len() >= 9);
    (find(&|name| name == written).or_else(|| find(&|name| fold(name) == fold(written))))
        .ok_or_else(|| find(&|name| strsim::osa_distance(&fold(written), &fold(name)) <= slips))
}

pub(super) fn fill_fields(
    fields: &mut [Field<'_>],
    object: &MapObject,
    places: &Places,
    place: impl Display,
) -> Result {
    let names = Vec::from_iter(fields.iter().map(|field| field.name));
    fields.iter_mut().for_each(|field| fill_from_shape(field, object));
    for (name, property) in &object.properties {
        let unknown = format_args!("`{}` has no field for the property `{name}`", object.class);
        match find_name(name, &names) {
            Ok(wanted) => {
                let mut named = fields.iter_mut().filter(|field| field.name == wanted);
                named.try_for_each(|field| fill(field, property, &|id| places.find(&object.level, id)))?
            }
            Err(Some(field)) => return Err(Error::invalid(format!("{unknown}; did you mean `{field}`?"))),
            Err(None) => log::warn!("{place}: {unknown}; it has {names:?}"),
        }
    }
    Ok(())
}

/// False if the field is of another type, or there is no value.
fn set<T: Any>(field: &mut Field<'_>, value: impl FnOnce() -> Option<T>) -> bool {
    field.value.downcast_mut().and_then(|field| value().map(|value| *field = value)).is_some()
}

fn fill_from_shape(field: &mut Field<'_>, object: &MapObject) {
    match (field.name, &object.shape) {
        _ if field.is_transform() => {
            let scale = field.value.downcast_ref::<Transform>().map_or(Vec2::ONE, |it| it.scale);
            set(field, || Some(Transform::at(object.bounds.center()).with_rotation(object.rotation).with_scale(scale)))
        }
        ("position", _) => set(field, || Some(object.bounds.center())),
        ("size", _) => set(field, || Some(object.bounds.size())),
        ("bounds", _) => set::<Rect>(field, || Some(object.bounds)),
        ("rotation", _) => set(field, || Some(object.rotation)),
        ("name", _) => set(field, || Some(object.name.clone())),
        ("tile", _) => set(field, || Some(object.tile.clone())) || set(field, || object.tile.clone()),
        ("points", ObjectShape::Polyline(points) | ObjectShape::Polygon(points)) => set(field, || Some(points.clone())),
        _ => false,
    };
}

/// A float counts if it is a whole number.
fn whole<T: TryFrom<i64>>(number: &Property) -> Option<T> {
    match *number {
        Property::Int(value) => i64::from(value).try_into().ok(),
        Property::Float(value) if value as i64 as f32 == value => (value as i64).try_into().ok(),
        _ => None,
    }
}

fn fill(field: &mut Field<'_>, property: &Property, place_of: &dyn Fn(u32) -> Option<Vec2>) -> Result {
    /// Each type is also filled in an `Option`, and from a list in a `Vec`.
    macro_rules! try_each {
        ($($type:ty { $($pattern:pat => $value:expr),* })*) => {$({
            let read = |property: &Property| -> Option<$type> {
                match property { $($pattern => $value,)* _ => None }
            };
            set(field, || read(property))
                || set(field, || read(property).map(Some).or((*property == Property::Object(0)).then_some(None)))
                || set(field, || if let Property::List(items) = property { items.iter().map(read).collect::<Option<Vec<_>>>() } else { None })
        })||*};
    }
    use Property as P;
    // An object property that is not set has no place to give.
    let filled = (*property == P::Object(0) && field.value.is::<Vec2>())
        || set(field, || Some(property.clone()))
        || try_each! {
            bool { &P::Bool(value) => Some(value) }
            i8 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            i16 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            i32 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            i64 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            u8 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            u16 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            u32 { number @ (P::Int(_) | P::Float(_)) => whole(number), &P::Object(id) => Some(id) }
            u64 { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            usize { number @ (P::Int(_) | P::Float(_)) => whole(number) }
            f32 { &P::Int(value) => Some(value as f32), &P::Float(value) => Some(value) }
            f64 { &P::Int(value) => Some(value.into()), &P::Float(value) => Some(value.into()) }
            String { P::Text(text) => Some(text.clone()), P::File(path) => Some(path.display().to_string()) }
            PathBuf { P::File(path) => Some(path.clone()) }
            Color { &P::Color(color) => Some(color) }
            Vec2 { &P::Point(point) => Some(point), &P::Object(id) => place_of(id) }
            Tile { P::Tile(tile) => Some(tile.clone()) }
        };
    if filled {
        return Ok(());
    }
    let (name, wanted) = (field.name, TypeName(field.type_name));
    Err(Error::invalid(format!(
        "the property `{name}` is {property:?}, which does not fit the field's type `{wanted}`; change it in the editor"
    )))
}
