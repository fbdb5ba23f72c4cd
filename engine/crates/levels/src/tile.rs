//! A tile, as a game sees it.

use super::{MapObject, Properties, fit::Fit};
use engine::graphics::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Duration};

/// A tile of a tileset, in the way that it is flipped in a cell or an object. Clones are cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredTile", into = "StoredTile")]
pub struct Tile {
    pub(super) tileset: Arc<str>,
    pub(super) id: u32,
    pub(super) size: Vec2,
    pub(super) about: Arc<About>,
    pub(super) flips: Flips,
    /// How an object's tile fills an area, unless it is stretched.
    pub(super) fit: Option<Fit>,
}

/// An object's tile equals the same tile of its tileset.
impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.tileset == other.tileset
            && self.id == other.id
            && self.size == other.size
            && self.flips == other.flips
            && self.about == other.about
    }
}

/// What the editor says of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct About {
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Flips {
    pub x: bool,
    pub y: bool,
    /// It comes before the others. On hexagons it is a sixth of a turn.
    pub diagonal: bool,
    /// It counts only on hexagons.
    pub third_of_a_turn: bool,
}

impl Tile {
    /// The name of its tileset. A value of an integer grid has the name of that layer.
    pub fn tileset(&self) -> &str {
        &self.tileset
    }

    /// Its number in its tileset, or its value in an integer grid.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The class that it has in its tileset. From LDtk, it is the name of its value or its first enum tag.
    pub fn class(&self) -> &str {
        &self.about.class
    }

    /// The properties that it has in its tileset.
    pub fn properties(&self) -> &Properties {
        &self.about.properties
    }

    /// The size of its picture in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Its shapes from Tiled's collision editor, in pixels from the top left of the unflipped picture.
    /// [`TileMap::collision_shapes`](super::TileMap::collision_shapes) gives them where they lie in the map.
    pub fn shapes(&self) -> &[MapObject] {
        &self.about.shapes
    }

    /// Whether left and right are swapped.
    pub fn is_flipped_x(&self) -> bool {
        self.flips.x
    }

    /// Whether top and bottom are swapped.
    pub fn is_flipped_y(&self) -> bool {
        self.flips.y
    }

    /// Whether the x and y axes are swapped. This is applied before the other two flips.
    pub fn is_flipped_diagonally(&self) -> bool {
        self.flips.diagonal
    }

    /// Sets whether left and right are swapped.
    #[must_use]
    pub fn with_flip_x(self, x: bool) -> Self {
        Self { flips: Flips { x, ..self.flips }, ..self }
    }

    /// Sets whether top and bottom are swapped.
    #[must_use]
    pub fn with_flip_y(self, y: bool) -> Self {
        Self { flips: Flips { y, ..self.flips }, ..self }
    }

    /// Sets whether the x and y axes are swapped. Together with a flip in x, this is a quarter turn clockwise.
    #[must_use]
    pub fn with_flip_diagonal(self, diagonal: bool) -> Self {
        Self { flips: Flips { diagonal, ..self.flips }, ..self }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredTile {
    tileset: String,
    id: u32,
    size: Vec2,
    class: String,
    properties: Properties,
    collision: Vec<MapObject>,
    flips: Flips,
    #[serde(skip_serializing_if = "Option::is_none")]
    fit: Option<Fit>,
    // Older saves have these. No game could read them, and they are named so that they cause no warning.
    #[serde(skip_serializing, rename = "texture")]
    _texture: usize,
    #[serde(skip_serializing, rename = "source")]
    _source: Rect,
    #[serde(skip_serializing, rename = "offset")]
    _offset: Vec2,
    #[serde(skip_serializing, rename = "animation")]
    _animation: Vec<((usize, Rect), Duration)>,
    #[serde(skip_serializing, rename = "shapes")]
    _shapes: Vec<Vec<Vec2>>,
}

impl From<StoredTile> for Tile {
    fn from(StoredTile { tileset, id, size, class, properties, collision, flips, fit, .. }: StoredTile) -> Self {
        let about = Arc::new(About { class, properties, shapes: collision });
        Self { tileset: tileset.into(), id, size, about, flips, fit }
    }
}

impl From<Tile> for StoredTile {
    fn from(Tile { tileset, id, size, about, flips, fit }: Tile) -> Self {
        let About { class, properties, shapes: collision } = Arc::unwrap_or_clone(about);
        Self { tileset: tileset.to_string(), id, size, class, properties, collision, flips, fit, ..Self::default() }
    }
}
