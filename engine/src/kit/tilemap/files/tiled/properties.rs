//! Custom properties.

use super::Element;
use crate::{
    Result,
    graphics::Color,
    tilemap::{Properties, Property},
};
use std::path::PathBuf;

pub(super) fn properties_of(owner: &Element) -> Result<Properties> {
    let all = owner.all("properties").flat_map(|list| list.all("property"));
    all.map(|property| Ok((property.get("name").unwrap_or_default().into(), value_of(property)?))).collect()
}

/// A value that is left empty is its type's default.
fn value_of(property: &Element) -> Result<Property> {
    // Text of several lines is inside the element.
    let text = property.get("value").unwrap_or(&property.text);
    Ok(match property.get("type").unwrap_or("string") {
        "bool" => Property::Bool(property.flag("value", false)?),
        "int" => match property.precise("value")?.unwrap_or_default() {
            number if f64::from(number as i32) == number => Property::Int(number as i32),
            _ => return Err(property.wrong("value", "write a whole number of 32 bits, or make it a float")),
        },
        "float" => Property::Float(property.number("value", 0.0)?),
        "color" => Property::Color(property.color("value")?.unwrap_or(Color::TRANSPARENT)),
        "file" if text.is_empty() => Property::File(PathBuf::new()),
        "file" => Property::File(property.place.path_of(text)),
        "object" => Property::Object(property.whole("value")?),
        "class" => Property::Class(properties_of(property)?),
        "list" => Property::List(property.all("item").map(value_of).collect::<Result<_>>()?),
        _ => Property::Text(text.into()),
    })
}
