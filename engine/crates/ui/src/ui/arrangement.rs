//! What a widget asks of the layout.

use glam::{Vec2, vec2};
use std::hash::{Hash, Hasher};

/// A width or a height. A plain number is [`Units`](Self::Units).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub enum Length {
    /// The size that its content needs, or that its parent gives it.
    #[default]
    Auto,
    /// A fixed size in the UI's units.
    Units(f32),
    /// A fraction of the parent's inside, or of the screen: 1 is all of it.
    Fraction(f32),
}

impl Length {
    /// All of the parent's inside.
    pub const FULL: Self = Self::Fraction(1.0);

    pub(super) fn sane(self) -> Self {
        match self {
            Self::Auto => self,
            Self::Units(units) => Self::Units(sane(units)),
            Self::Fraction(fraction) => Self::Fraction(sane(fraction)),
        }
    }

    pub(super) fn of(self, parent: f32) -> Option<f32> {
        match self {
            Self::Auto => None,
            Self::Units(units) => Some(units),
            Self::Fraction(fraction) => Some(fraction * parent),
        }
    }
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// A size that the layout can work with, whatever the game's arithmetic gave.
pub(super) fn sane(size: f32) -> f32 {
    if size > 0.0 { size.min(1e6) } else { 0.0 }
}

/// How children are placed in a container's spare room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub enum Alignment {
    /// At the top, or at the left unless the layout is mirrored.
    Start,
    /// In the middle.
    Center,
    /// At the bottom, or at the right unless the layout is mirrored.
    End,
    /// They fill it: across the container they stretch, and along it they spread out.
    Fill,
}

/// A corner of a box, the middle of one of its sides, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    pub(super) fn fraction(self) -> Vec2 {
        vec2(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Flow {
    #[default]
    Column,
    Row,
    Grid(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Place {
    /// Among its siblings.
    #[default]
    InFlow,
    /// Against its parent or the screen.
    Anchored,
    /// In the canvas's coordinates.
    At(Vec2),
    InWorld(Vec2),
    /// Under another widget, or over it where there is no room.
    Beside(usize),
    /// One of the cells of a long list.
    Cell(usize),
    /// Over the spans of its parent's text from the first of these indices up to the second.
    Spans(u32, u32),
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Arrangement {
    pub size: [Length; 2],
    pub min_size: [Length; 2],
    pub max_size: [Length; 2],
    pub grow: Option<f32>,
    pub margin: f32,
    pub flow: Flow,
    pub wraps: bool,
    pub shrinks_text: bool,
    pub align: Option<Alignment>,
    pub align_self: Option<Alignment>,
    pub justify: Option<Alignment>,
    pub column_span: u16,
}

impl Hash for Arrangement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for length in [self.size, self.min_size, self.max_size].as_flattened() {
            state.write_u32(match *length {
                Length::Auto => u32::MAX,
                Length::Units(units) => units.to_bits(),
                Length::Fraction(fraction) => (-fraction).to_bits(),
            });
        }
        (self.grow.map(f32::to_bits), self.margin.to_bits(), self.flow, self.wraps, self.column_span).hash(state);
        (self.align, self.align_self, self.justify, self.shrinks_text).hash(state);
    }
}
