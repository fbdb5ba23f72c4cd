//! Objects and properties.

use super::Tile;
use engine::graphics::{Color, Rect};
use glam::Vec2;
use std::{collections::BTreeMap, path::PathBuf};

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Property {
    /// A bool.
    Bool(bool),
    /// An int.
    Int(i32),
    /// A float.
    Float(f32),
    /// A string, or the value of an enum.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file, as a path that `Content` can load.
    File(PathBuf),
    /// Another object's id, or 0 for none.
    Object(u32),
    /// A list.
    List(Vec<Property>),
    /// A class's members.
    Class(Properties),
    /// An LDtk point field: the middle of its cell.
    Point(Vec2),
    /// An LDtk tile field.
    Tile(Tile),
}

impl Property {
    pub(crate) fn as_number(&self) -> Option<f32> {
        match self {
            Self::Int(number) => Some(*number as f32),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f32| number.is_finite()),
            _ => None,
        }
    }
}

/// The form of an object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[derive(serde::Serialize, serde::Deserialize)]
pub enum ObjectShape {
    /// It fills its bounds.
    Rect,
    /// It touches the sides of its bounds.
    Ellipse,
    /// Its bounds, with round ends.
    Capsule,
    /// Its bounds have no size.
    Point,
    /// An open line through these points of the map.
    Polyline(Vec<Vec2>),
    /// A closed one. A rectangle or a capsule on an isometric or oblique map is one too.
    Polygon(Vec<Vec2>),
    /// Text, which the map draws unless the object has been spawned.
    Text(String),
    /// A tile, which the map draws unless the object has been spawned.
    Tile,
}

/// Something that was placed on an object layer. Positions are in the pixels that the map is drawn in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[derive(serde::Serialize, serde::Deserialize)]
pub struct MapObject {
    /// Its id in its Tiled map. The entities of an LDtk project are numbered from 1.
    pub id: u32,
    /// Its name. That of an LDtk entity is its IID.
    pub name: String,
    /// Its class, or else its tile's.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// Its box. A turned object is this box turned about its middle.
    pub bounds: Rect,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Whether it is shown in the editor.
    pub visible: bool,
    /// Its form.
    pub shape: ObjectShape,
    /// Its own properties, over those of its template, its tile and its class.
    pub properties: Properties,
    /// The tile that it shows.
    #[serde(default)]
    pub tile: Option<Tile>,
    /// The name of its level, in a world or a project.
    #[serde(default)]
    pub level: String,
}
