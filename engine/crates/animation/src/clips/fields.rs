//! Finds the field that a track names, and gives it a value.

use super::track::{Track, Value};
use engine::{
    AnyHandle, Context,
    graphics::Color,
    plugin::{shortest_turn, type_name::TypeName},
    reflect::Field,
    scene::Transform,
};
use glam::{Vec2, Vec4Swizzles};
use std::any::Any;

/// Moves a field this share of the way to a value. What cannot be blended gets the value at once. A child that is
/// missing or in use is passed over.
pub(super) fn apply(track: &Track, value: Value, share: f32, root: AnyHandle, cx: &Context) -> Result<(), String> {
    let Some(owner) = find_owner(track, root, cx)? else { return Ok(()) };
    let outcome = cx.reflect().with_fields(owner, |fields| {
        let field = find_field(fields, &track.members[0])?;
        let type_name = TypeName(field.type_name);
        let mut place = &mut *field.value;
        for member in &track.members[1..] {
            place = find_member(place, member).ok_or_else(|| {
                format!("a track cannot reach `{member}` in a `{type_name}`, but only the parts of a `Transform`, a `Vec2` and a `Color`")
            })?;
        }
        let is_angle = matches!(&track.members[..], [_, member] if member == "rotation");
        let kind = value.kind();
        assign(place, value, share, is_angle).ok_or_else(|| format!("its keys have {kind}, which does not fit that part of a `{type_name}`"))
    });
    outcome.unwrap_or(Ok(()))
}

fn find_owner(track: &Track, root: AnyHandle, cx: &Context) -> Result<Option<AnyHandle>, String> {
    let mut owner = root;
    for wanted in &track.children {
        let is_wanted = |child: &AnyHandle| {
            let path = cx.reflect().type_of(*child).and_then(|kind| kind.type_name().split('<').next());
            path.and_then(|path| path.rsplit("::").next()) == Some(&wanted.type_name)
        };
        match cx.children(owner).into_iter().filter(is_wanted).nth(wanted.index) {
            Some(child) => owner = child,
            None if track.has_known_children.get() || cx.component_names().contains(&&*wanted.type_name) => {
                track.has_known_children.set(true);
                return Ok(None);
            }
            None => return Err(format!("no type of component is named `{}`", wanted.type_name)),
        }
    }
    track.has_known_children.set(true);
    Ok(Some(owner))
}

fn find_field<'a, 'f>(fields: &'a mut [Field<'f>], name: &str) -> Result<&'a mut Field<'f>, String> {
    match fields.iter().position(|field| field.name == name) {
        Some(place) => Ok(&mut fields[place]),
        None => {
            let names = Vec::from_iter(fields.iter().map(|field| field.name));
            Err(format!("the component has no field `{name}`; it has {names:?}"))
        }
    }
}

fn find_member<'a>(value: &'a mut dyn Any, name: &str) -> Option<&'a mut dyn Any> {
    Some(match name {
        "position" => &mut value.downcast_mut::<Transform>()?.position,
        "rotation" => &mut value.downcast_mut::<Transform>()?.rotation,
        "scale" => &mut value.downcast_mut::<Transform>()?.scale,
        "x" => &mut value.downcast_mut::<Vec2>()?.x,
        "y" => &mut value.downcast_mut::<Vec2>()?.y,
        "r" => &mut value.downcast_mut::<Color>()?.r,
        "g" => &mut value.downcast_mut::<Color>()?.g,
        "b" => &mut value.downcast_mut::<Color>()?.b,
        "a" => &mut value.downcast_mut::<Color>()?.a,
        _ => return None,
    })
}

/// `None` if the value does not fit.
fn assign(place: &mut dyn Any, value: Value, share: f32, is_angle: bool) -> Option<()> {
    fn blend<T: crate::Lerp>(field: &mut T, value: T, share: f32) {
        *field = if share < 1.0 { field.lerp(value, share) } else { value };
    }
    match value {
        Value::Switch(is_on) => *place.downcast_mut()? = is_on,
        Value::Text(text) => *place.downcast_mut()? = text,
        Value::Numbers(numbers, 1) if let Some(field) = place.downcast_mut::<f32>() => {
            let nearest = if is_angle && share < 1.0 { *field + shortest_turn(*field, numbers.x) } else { numbers.x };
            blend(field, nearest, share);
        }
        Value::Numbers(numbers, 1) if !place.is::<Vec2>() => assign_whole_number(place, numbers.x)?,
        Value::Numbers(numbers, 1 | 2) => blend(place.downcast_mut()?, numbers.xy(), share),
        Value::Numbers(parts, _) => {
            blend(place.downcast_mut()?, Color::rgba(parts.x, parts.y, parts.z, parts.w), share)
        }
    }
    Some(())
}

/// It is rounded down, so that each frame of a sheet shows equally long.
fn assign_whole_number(place: &mut dyn Any, number: f32) -> Option<()> {
    let whole = (number + 1e-3).floor();
    macro_rules! try_each {
        ($($type:ty),*) => {$(
            if let Some(field) = place.downcast_mut::<$type>() {
                *field = whole as $type;
                return Some(());
            }
        )*};
    }
    try_each!(usize, u8, u16, u32, u64, i8, i16, i32, i64);
    None
}
